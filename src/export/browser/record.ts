import { type FrameEncoder, FrameWrap, nextTask } from "ccapture.js";
import type { Film } from "../film.ts";
import type { FrameDrawer } from "./frame-drawer.ts";

export interface WorkOptions {
  /** Ends the work early, without an error. */
  readonly signal?: AbortSignal;
  /** Called a few times a second with the share of a seek that is done, or with the number of frames recorded. */
  readonly onProgress?: (done: number) => void;
  /** The least time between two of those calls. */
  readonly reportMs?: number;
}

/** Reports progress and lets the page handle clicks, but not so often that it costs time. */
export function throttledProgress({
  onProgress,
  reportMs = 100,
}: WorkOptions): (done: number) => Promise<void> {
  let last = performance.now();
  return async (done) => {
    if (performance.now() - last < reportMs) return;
    onProgress?.(done);
    await nextTask();
    last = performance.now();
  };
}

/** Plays a film on to a frame, without drawing and without freezing the page. */
export async function seekFilm(film: Film, frame: number, options: WorkOptions = {}): Promise<void> {
  const report = throttledProgress(options);
  await film.approach(frame);
  for (const share of film.reach(frame)) {
    await report(share);
    if (options.signal?.aborted) return;
  }
  await film.load(frame);
}

/**
 * Hands an encoder each frame from `from` up to `to`, however long one takes, and gives their number.
 * The caller watches for a lost context, and then saves the encoder's file or disposes of it.
 */
export async function record(
  draw: FrameDrawer,
  from: number,
  to: number,
  encoder: FrameEncoder,
  options: WorkOptions = {},
): Promise<number> {
  const report = throttledProgress(options);
  const wrap = new FrameWrap({ ...encoder.params, encoder });
  // FrameWrap would otherwise only log a failure, and ignore the frames that follow.
  wrap.on("error", (error) => {
    throw error;
  });
  await wrap.start();
  for (let frame = from; frame < to && !options.signal?.aborted; frame++) {
    await wrap.capture(await draw(frame));
    await report(wrap.frameCount);
  }
  await wrap.stop();
  return wrap.frameCount;
}
