import type { Random } from "../../math/random.ts";
import { clamp } from "../../math/scalar.ts";
import type { Som } from "../../som/index.ts";
import { param } from "../params/param.ts";
import { mapsIn } from "../run/state.ts";

export const scatterParams = {
  scatter: param.trigger({ help: "Throws the nodes about, and lets the map find its order again." }),
};

/** How far a node is thrown, as a share of the lattice's long side. Further would leave twists that never heal. */
const REACH = 0.15;

/** Gives each node of every map in a piece's state the weights of a chance node nearby. */
export function scatter(state: unknown, random: Random): void {
  for (const som of mapsIn(state)) scatterMap(som, random);
}

function scatterMap(som: Som, random: Random): void {
  const { width, height, dimensions, wrap } = som;
  const reach = Math.ceil(REACH * Math.max(width, height));
  const near = (place: number, count: number): number => {
    const thrown = place + random.int(2 * reach + 1) - reach;
    return wrap ? ((thrown % count) + count) % count : clamp(thrown, 0, count - 1);
  };
  const [before, after] = [som.weights(), som.weights()];
  for (let node = 0; node < som.size; node++) {
    const from = dimensions * (near(node % width, width) + width * near(Math.floor(node / width), height));
    after.set(before.subarray(from, from + dimensions), dimensions * node);
  }
  som.setWeights(after);
}
