import { Random } from "../math/random.ts";
import { checkChoice, checkWhole } from "./check.ts";
import { toConfig } from "./config.ts";
import type { NetState } from "./net.ts";
import { STARTS } from "./options.ts";
import type { Neighborhood, SomOptions } from "./options.ts";
import { toWeights } from "./rows.ts";
import type { Snapshot } from "./saved.ts";
import { startWeights } from "./start.ts";

/** The state of a map that has these weights and no history. */
export function toState(weights: Float32Array, neighborhood: Neighborhood): NetState {
  const magnitude =
    neighborhood === "mexican-hat" ? weights.reduce((most, w) => Math.max(most, Math.abs(w)), 0) : 0;
  return { weights, wins: undefined, fairShare: 1, magnitude, age: 0 };
}

/** A new map, from its checked options. */
export function begin(options: SomOptions): Snapshot {
  const config = toConfig(options);
  const random = new Random(checkWhole("seed", options.seed ?? 1, Number.MIN_SAFE_INTEGER));
  if (options.weights && options.start) throw new RangeError("Give weights or a start, not both.");
  const weights = options.weights
    ? toWeights(options.weights, config.width * config.height, config.dimensions).slice()
    : startWeights(config, checkChoice("start", options.start ?? "random", STARTS), random);
  const fresh = !options.weights && !options.start;
  return {
    config,
    state: toState(weights, config.neighborhood),
    pins: [],
    labels: [],
    random: random.state,
    fresh,
  };
}
