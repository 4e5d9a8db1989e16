import { log } from "../../math/portable.ts";
import { Random } from "../../math/random.ts";
import { clamp } from "../../math/scalar.ts";
import { checkKeys, checkNumber, checkWhole } from "../check.ts";
import { toConfig } from "../config.ts";
import { LIMITS } from "../options.ts";
import type { Data } from "../options.ts";
import { columnMeans } from "../pca.ts";
import { checkPrecision } from "../precision.ts";
import { toRows } from "../rows.ts";
import type { ArrangeOptions, Arrangement } from "./options.ts";
import { placeRows } from "./place.ts";
import { stepArrangement } from "./step.ts";

const KEYS: (keyof ArrangeOptions)[] = [
  "width",
  "height",
  "dimensions",
  "wrap",
  "seed",
  "mask",
  "pins",
  "targets",
  "likeness",
  "from",
  "radius",
  "steps",
  "swaps",
];
/** A grid of few values can afford more swaps: as many as read this many values in a step. */
const SMALL_GRID_WORK = 500_000;

function toValues(data: Data, dimensions: number): Float32Array {
  const rows = toRows(data, dimensions);
  checkPrecision(data, rows, dimensions);
  if (!rows.missing) return rows.values === data ? rows.values.slice() : rows.values;
  const means = columnMeans(rows, dimensions);
  return rows.values.map((value, i) => (Number.isNaN(value) ? means[i % dimensions] : value));
}

function toTargets({ targets, dimensions }: ArrangeOptions, size: number): Float32Array {
  if (targets === undefined) return new Float32Array();
  const { values, count } = toRows(targets, dimensions, "targets");
  if (count !== size) throw new RangeError(`targets holds ${count} rows, but the grid has ${size} nodes.`);
  return values.slice();
}

/** Puts rows on a grid, ready for `stepArrangement` to sort them. */
export function startArrangement(data: Data, options: ArrangeOptions): Arrangement {
  checkKeys("arrange()", options, KEYS);
  const { width, height, dimensions, wrap } = toConfig({
    width: options.width,
    height: options.height,
    dimensions: options.dimensions,
    wrap: options.wrap,
  });
  const size = width * height;
  const values = toValues(data, dimensions);
  const random = new Random(checkWhole("seed", options.seed ?? 1, Number.MIN_SAFE_INTEGER));
  const side = Math.max(width, height);
  const radius = checkNumber("radius", options.radius ?? Math.max(side / (wrap ? 4 : 2), 1), 1, LIMITS.nodes);
  return {
    ...placeRows(values.length / dimensions, options, random),
    step: 0,
    steps: checkWhole("steps", options.steps ?? Math.ceil(10 * log(1.5 * radius)), 0, 1e6),
    width,
    height,
    dimensions,
    wrap,
    seed: random.int(0x1_0000_0000),
    radius,
    swaps: checkWhole(
      "swaps",
      options.swaps ?? Math.round(clamp(SMALL_GRID_WORK / (size * dimensions), 8, 32)),
      1,
      1e4,
    ),
    likeness: checkNumber("likeness", options.likeness ?? 0.8, 0, 1),
    values,
    targets: toTargets(options, size),
  };
}

/** Gives each row a node of its own, with like rows side by side. */
export function arrange(data: Data, options: ArrangeOptions): Uint32Array {
  const arrangement = startArrangement(data, options);
  stepArrangement(arrangement, arrangement.steps);
  return arrangement.nodes;
}
