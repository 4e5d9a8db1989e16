import type { Som } from "../som/index.ts";
import { TICK_RATE } from "../sketch/clock.ts";
import { showsCamera } from "../sketch/params/layers.ts";
import type { Run } from "../sketch/run/run.ts";
import { mapsIn } from "../sketch/run/state.ts";

/** A map narrower than this on every axis is a point: a fifth of a pixel at 1080p, for one in source units. */
const POINT = 1e-4;
/** A hot map draws together by design, and opens out as it cools. */
const HOT = 0.5;
const GRACE = 3 * TICK_RATE;

/** The furthest that any node is from the first along one axis. It is not finite if any weight is not. */
function spreadOf(som: Som): number {
  const weights = som.weights();
  let spread = 0;
  for (let i = 0; i < weights.length; i++)
    spread = Math.max(spread, Math.abs(weights[i] - weights[i % som.dimensions]));
  return spread;
}

/** Tells when a piece's map has shrunk to a point and stayed there, or is no longer made of numbers. */
export class CollapseWatch {
  #run?: Run;
  #since?: number;

  /** Throws if the map has collapsed. It gives false while that is in doubt. */
  check(run: Run): boolean {
    if (run !== this.#run) [this.#run, this.#since] = [run, undefined];
    // Checking would mean a read-back, which costs a large map many frames.
    if (run.onGpu) return true;
    const [spreads, ...upper] = [run, ...run.layers.values()].map(({ state }) =>
      mapsIn(state)
        .filter((som) => som.width * som.height > 1)
        .map(spreadOf),
    );
    if (![spreads, ...upper].flat().every(Number.isFinite))
      throw new Error("The map has collapsed: its weights are not numbers.");
    // A dark room, or a clip that has faded to black, gives one color, and a point is then the right map of it.
    const moves = showsCamera(run.values) || run.clipTime !== undefined;
    const isPoint = !moves && spreads.length > 0 && spreads.every((spread) => spread < POINT);
    const isHot = run.sketch.usesSource !== false && run.moment().heat > HOT;
    this.#since = isPoint && !isHot ? (this.#since ?? run.tick) : undefined;
    if (run.tick - (this.#since ?? run.tick) >= GRACE) throw new Error("The map has collapsed to a point.");
    return !isPoint;
  }
}
