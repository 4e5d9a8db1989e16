import { nextTask } from "ccapture.js";
import { Composition } from "../../composition/composition.ts";
import { persistentGlobals } from "../../composition/globals.ts";
import { readTracks } from "../../composition/modulators/keyframes.ts";
import { Replay } from "../../composition/replay.ts";
import { captureScene } from "../../formats/scene/capture.ts";
import type { SavedScene } from "../../formats/scene/scene-file.ts";
import { Random } from "../../math/random.ts";
import { clamp } from "../../math/scalar.ts";
import { shrink } from "../../media/import/decode.ts";
import type { Size } from "../../render/shot.ts";
import { Surface } from "../../render/surface.ts";
import { ticksOf, TICK_RATE } from "../../sketch/clock.ts";
import { showsCamera } from "../../sketch/params/layers.ts";
import { paramsOf } from "../../sketch/params/settings.ts";
import { STILL_SECONDS } from "../../sketch/plain/program.ts";
import { Run } from "../../sketch/run/run.ts";
import { createScene } from "../../sketch/run/scene.ts";
import { gpuInUse } from "../../som/backend.ts";
import { secondsToCool } from "../film.ts";
import { breed, isLocked, variedKeys } from "./breed.ts";
import { contrastOf, distanceBetween, isBlank, type TileFeatures, LOOK_SIDE, lookOf } from "./looks.ts";

/** Which relatives to find. The same request of the same work gives the same ones. */
export interface Breeding {
  readonly count: number;
  /** How far they stray, from 0 to 1. */
  readonly stray: number;
  /** Keys, groups of keys, "seed" and "moment". */
  readonly locks: readonly string[];
  readonly seed: number;
  /** The size of a tile. */
  readonly size: Size;
  /** Makes them quickly, for a sheet that somebody is waiting for. Otherwise each is played from the top. */
  readonly quick?: boolean;
  /** The seconds around which those from the top are shown. */
  readonly at?: number;
}

/** A relative at one moment, and its picture. */
export interface Relative {
  readonly saved: SavedScene;
  readonly tile: ImageBitmap;
  readonly look: TileFeatures;
}

/** How many are tried for each that is wanted. */
const TRIES = 3;
/** On a quick sheet: the share that go on from the present state, and how much faster the others cool. */
const [CLOSE_SHARE, HASTE] = [2 / 3, 3];
/** A series of a work that has played for longer than this shows it as it first forms. */
const OLDEST_SECONDS = 120;
/** The shortest and the longest that the page is held up, in milliseconds. */
const [LEAST_HOLD, MOST_HOLD] = [6, 50];

/** The keys that may vary in a composition. One that has keyframes follows those. */
export function lockableKeys({ run, globals }: Composition): string[] {
  const tracks = readTracks(globals["timeline.keys"]);
  return variedKeys(run.sketch, run.values).filter((key) => !Object.hasOwn(tracks, key));
}

const secondsPlayed = ({ tick, values }: Run): number => tick / TICK_RATE / Number(values["time.speed"]);

const secondsToForm = ({ sketch, values }: Run): number =>
  secondsToCool(values, 0, "heat.level" in values && !sketch.plain ? 0 : STILL_SECONDS);

/** The latest moment of its parent's that a relative is played to from the top. */
const oldestFor = (run: Run, { quick }: Breeding): number => (quick ? secondsToForm(run) : OLDEST_SECONDS);

/** Plays on for some seconds. It takes about as much of the page's time as it leaves to the live piece. */
async function playOn(composition: Composition, seconds: number, signal?: AbortSignal): Promise<void> {
  const replay = new Replay(composition);
  const end = replay.tick + ticksOf(seconds);
  while (replay.tick < end && !signal?.aborted) {
    const left = performance.now();
    await (composition.onGpu ? gpuInUse()?.done() : nextTask());
    const back = performance.now();
    const until = back + clamp(back - left, LEAST_HOLD, MOST_HOLD);
    do replay.step();
    while (replay.tick < end && performance.now() < until);
  }
}

/** A relative that goes on from the parent's state. The first ones go on the least, and so come soonest. */
async function growClose(
  parent: Composition,
  keys: string[],
  breeding: Breeding,
  random: Random,
  made: number,
  signal?: AbortSignal,
) {
  const { sketch, values, sketches, library } = parent.run;
  // These share their parent's map, so their settings must stray further to differ as much.
  const [stray, locks] = [Math.min(1, breeding.stray * random.range(1, 2.5)), breeding.locks];
  const moves = !isLocked("moment", locks);
  const child = Composition.restore(parent.snapshot(), sketches, library);
  const changes = breed(
    sketch,
    values,
    keys.filter((key) => !paramsOf(sketch)[key].restart),
    stray,
    random,
  );
  const reheats = moves && made > 1 && "reheat" in values && random.next() < 0.5 * stray;
  child.set({ ...changes, ...(reheats && { reheat: true }) });
  const seconds = 0.3 + stray * (reheats ? random.range(1, 4) : made * random.range(0.2, 0.6));
  await playOn(child, moves ? seconds : 0, signal);
  return child;
}

/** A relative that is played from the top, to about the parent's age or to when it has formed. */
async function growAfresh(
  parent: Composition,
  keys: string[],
  breeding: Breeding,
  random: Random,
  signal?: AbortSignal,
) {
  const { run } = parent;
  const { sketch, values, sketches, library } = run;
  const { stray, locks, quick } = breeding;
  const played = secondsPlayed(run);
  const age = breeding.at ?? (played > 0 && played <= oldestFor(run, breeding) ? played : secondsToForm(run));
  const seconds = isLocked("moment", locks) ? age : age * clamp(1 + 0.25 * stray * random.normal(), 0.6, 1.4);
  // A seed of at most six digits is easy to write down.
  const seed = isLocked("seed", locks) ? run.seed : 1 + random.int(999_999);
  const hurries = quick && !sketch.plain && "heat.cooling" in values && !isLocked("moment", locks);
  const cooling = hurries && { "heat.cooling": Math.max(1, Number(values["heat.cooling"]) / HASTE) };
  const scene = createScene(
    sketches,
    { ...breed(sketch, values, keys, stray, random), seed, ...cooling },
    run.top(),
  );
  const child = new Composition(new Run(scene, sketches, library), persistentGlobals(parent.globals));
  await playOn(child, hurries ? seconds / HASTE : seconds, signal);
  if (hurries) child.set({ "heat.cooling": values["heat.cooling"] });
  return child;
}

/**
 * Finds relatives of a composition, which it leaves as it is. Blank ones and near copies are thrown out, so there may
 * be fewer than were asked for.
 */
export async function* findRelatives(
  parent: Composition,
  breeding: Breeding,
  signal?: AbortSignal,
): AsyncGenerator<Relative> {
  const { count, stray, locks, quick } = breeding;
  const keys = lockableKeys(parent).filter((key) => !isLocked(key, locks));
  const [random, looks] = [new Random(breeding.seed), [] as TileFeatures[]];
  const isTooLate = isLocked("moment", locks) && secondsPlayed(parent.run) > oldestFor(parent.run, breeding);
  const staysClose = isLocked("seed", locks) || isTooLate || showsCamera(parent.run.values);
  const surface = await Surface.create(breeding.size);
  surface.plain.onProgress = () => signal?.throwIfAborted();
  try {
    for (let tries = 0, misses = 0; tries < TRIES * count && looks.length < count; tries++) {
      const isClose =
        quick && (staysClose || (looks.length < CLOSE_SHARE * count && tries < (TRIES * count) / 2));
      const child = await (isClose
        ? growClose(parent, keys, breeding, random, Math.min(tries, count), signal)
        : growAfresh(parent, keys, breeding, random, signal));
      await nextTask();
      if (signal?.aborted) return;
      await surface.draw(child.moment());
      const tile = await createImageBitmap(surface.canvas);
      const look = lookOf(shrink(tile, LOOK_SIDE, LOOK_SIDE).getImageData(0, 0, LOOK_SIDE, LOOK_SIDE).data);
      // A close relative is cheap, so it is held to more at first, and to less with each that is thrown out.
      const wanted = isClose ? 0.7 * stray * contrastOf(look) * 0.6 ** misses : 0;
      const least = Math.max(0.01 + 0.04 * stray, wanted);
      if (isBlank(look) || looks.some((other) => distanceBetween(look, other) < least)) {
        tile.close();
        misses++;
      } else {
        misses = 0;
        looks.push(look);
        yield { saved: captureScene(child, { camera: quick }), tile, look };
      }
    }
  } finally {
    surface.dispose();
  }
}
