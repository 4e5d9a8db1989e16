// The weights that a map begins with.

import { cos, sin } from "../math/portable.ts";
import type { Random } from "../math/random.ts";
import { clamp, lerp, TAU } from "../math/scalar.ts";
import type { Config } from "./config.ts";
import { position } from "./lattice.ts";
import { LIMITS } from "./options.ts";
import type { Start } from "./options.ts";
import { columnMeans, principalAxes } from "./pca.ts";
import { inOrder, shuffle } from "./plan.ts";
import type { Rows } from "./rows.ts";

/** Each column's least and greatest value: 0 and 1 where there are none. */
function columnRanges(dimensions: number, rows?: Rows): [low: number, high: number][] {
  const low = new Float64Array(dimensions).fill(Infinity);
  const high = new Float64Array(dimensions).fill(-Infinity);
  for (let i = 0; rows && i < rows.values.length; i += dimensions) {
    for (let d = 0; d < dimensions; d++) {
      const value = rows.values[i + d];
      if (value < low[d]) low[d] = value;
      if (value > high[d]) high[d] = value;
    }
  }
  return Array.from(low, (least, d) => (least === Infinity ? [0, 1] : [least, high[d]]));
}

/**
 * A node's coordinates from −1 to 1: one along each side of the lattice, or two where a side wraps into a circle.
 * Sides of one node have none.
 */
function coordinates(config: Config, node: number, longSideFirst: boolean): number[] {
  const { width, height, topology, wrap } = config;
  const x = position(config, node)[0];
  const y = Math.floor(node / width);
  const side = (at: number, length: number, last: number): number[] => {
    if (length === 1) return [];
    return wrap ? [cos((TAU * at) / length), sin((TAU * at) / length)] : [(2 * at) / last - 1];
  };
  const across = side(x, width, topology === "hex" && height > 1 ? width - 0.5 : width - 1);
  const down = side(y, height, height - 1);
  const [first, second] = longSideFirst && height > width ? [down, across] : [across, down];
  return [first[0], second[0], first[1], second[1]].filter((value) => value !== undefined);
}

/** Starting weights that span the rows, or the unit cube if there are none. */
export function startWeights(config: Config, start: Start, random: Random, rows?: Rows): Float32Array {
  const { dimensions } = config;
  const size = config.width * config.height;
  const weights = new Float32Array(size * dimensions);
  if (start === "random" || start === "grid") {
    const ranges = columnRanges(dimensions, rows);
    for (let node = 0; node < size; node++) {
      const place = start === "grid" ? coordinates(config, node, false) : undefined;
      for (let d = 0; d < dimensions; d++) {
        const share = place ? ((place[d] ?? 0) + 1) / 2 : random.next();
        weights[node * dimensions + d] = lerp(ranges[d][0], ranges[d][1], share);
      }
    }
    return weights;
  }

  if (!rows?.count)
    throw new RangeError(`The "${start}" start needs rows. Pass it to train() or initialize() with them.`);
  if (start === "sample") {
    const means = rows.missing ? columnMeans(rows, dimensions) : [];
    const order = inOrder(rows.count);
    for (let node = 0; node < size; node++) {
      // No row is drawn twice until all have been.
      if (node % rows.count === 0) shuffle(order, Math.min(rows.count, size - node), random);
      for (let d = 0; d < dimensions; d++) {
        const value = rows.values[order[node % rows.count] * dimensions + d];
        weights[node * dimensions + d] = Number.isNaN(value) ? means[d] : value;
      }
    }
    return weights;
  }

  const means = columnMeans(rows, dimensions);
  const axes = principalAxes(rows, means, coordinates(config, 0, true).length, config.featureWeights);
  for (let node = 0; node < size; node++) {
    const place = coordinates(config, node, true);
    for (let d = 0; d < dimensions; d++) {
      let value = means[d];
      for (let k = 0; k < axes.length; k++) value += place[k] * axes[k][d];
      weights[node * dimensions + d] = clamp(value, -LIMITS.magnitude, LIMITS.magnitude);
    }
  }
  return weights;
}
