import type { Composition } from "../../composition/composition.ts";
import type { Replay } from "../../composition/replay.ts";
import { PROBE } from "../../render/flash-limiter.ts";
import { type Canvas, Screen } from "../../render/screen.ts";
import type { Shot } from "../../render/shot.ts";
import { tileOf } from "../../render/slice.ts";
import { Surface } from "../../render/surface.ts";
import { Film } from "../film.ts";
import { showsClips } from "./filmed-clips.ts";
import type { FrameDrawer } from "./frame-drawer.ts";
import { seekFilm, throttledProgress, type WorkOptions } from "./record.ts";

/** At this rate or below, no film can flash three times a second. */
const SAFE_FPS = 5;

/** Whether a clip, an LFO or keyframes drive the piece. Without those, a take or a soundtrack, a piece does not flash. */
export const isModulated = (composition: Composition): boolean =>
  showsClips(composition) ||
  Object.entries(composition.globals).some(
    ([key, value]) => /^(lfo\.\d+\.target|timeline\.keys)$/.test(key) && value,
  );

/** Says of each frame in turn whether the flash limiter holds it back, going by a small drawing of it. */
export async function* scanFlashes(
  origin: Replay,
  shot: Shot,
  signal?: AbortSignal,
): AsyncGenerator<boolean, void> {
  if (shot.fps <= SAFE_FPS) return;
  // The slices of a wall are judged as one picture, so that they all hold the same frames.
  const { width, height } = shot.slice ? tileOf(shot.slice, shot).of : shot;
  const scale = Math.min(1, PROBE.width / Math.max(width, height));
  const surface = await Surface.create({
    width: Math.ceil(width * scale),
    height: Math.ceil(height * scale),
  });
  const [film, screen] = [new Film(origin, shot), new Screen()];
  try {
    await seekFilm(film, 0, { signal });
    for (let frame = 0; frame < shot.frames && !signal?.aborted; frame++) {
      await film.load(frame);
      await surface.draw(film.moment(frame), { transparent: shot.transparent });
      yield !screen.present(surface.canvas, (1000 * frame) / shot.fps);
    }
  } finally {
    surface.dispose();
  }
}

/**
 * The frames before `to` that are held back. Each decision depends on every earlier frame, so they are all made in
 * one pass, before the film is shared out among browsers or machines.
 */
export async function findHeldFrames(
  origin: Replay,
  shot: Shot,
  to: number,
  options: WorkOptions,
): Promise<number[]> {
  const report = throttledProgress(options);
  const held: number[] = [];
  let frame = 0;
  for await (const isHeld of scanFlashes(origin, shot)) {
    if (isHeld) held.push(frame);
    if (++frame === to) break;
    await report(frame / to);
  }
  return held;
}

/** Gives, for each frame, the one whose picture it shows: itself, or the last before it that is not held back. */
export function shownFrames(held: readonly number[] = []): (frame: number) => number {
  const shown = new Map<number, number>();
  for (const frame of held) shown.set(frame, shown.get(frame - 1) ?? frame - 1);
  return (frame) => shown.get(frame) ?? frame;
}

/** A drawer that repeats the last picture for each frame that is held back. */
export function holdingFrames(draw: FrameDrawer, held?: readonly number[]): FrameDrawer {
  const shown = shownFrames(held);
  let last: { readonly frame: number; readonly canvas: Canvas } | undefined;
  return async (asked) => {
    const frame = shown(asked);
    if (last?.frame !== frame) last = { frame, canvas: await draw(frame) };
    return last.canvas;
  };
}
