import { clamp } from "../../math/scalar.ts";
import type { Table } from "./table.ts";

/** A column of numbers, with the range that is scaled to 0 … 1. */
export interface Column {
  readonly name: string;
  readonly min: number;
  readonly max: number;
}

/** How many ranges away a new value may lie before it is held: beyond, float32 cannot tell nodes apart. */
const FARTHEST = 1e4;

/** The range of each of a table's columns. */
export function measureColumns({ columns, values }: Table): Column[] {
  return columns.map((name, column) => {
    let [min, max] = [Infinity, -Infinity];
    for (let i = column; i < values.length; i += columns.length) {
      if (values[i] < min) min = values[i];
      if (values[i] > max) max = values[i];
    }
    return { name, min, max };
  });
}

/** Rows with each column scaled by its range. A constant column becomes 0, and a missing value stays NaN. */
export function scaleRows(values: ArrayLike<number>, columns: readonly Column[]): Float32Array {
  const scaled = new Float32Array(values.length);
  for (let i = 0; i < scaled.length; i++) {
    const { min, max } = columns[i % columns.length];
    scaled[i] = clamp((values[i] - min) / (max - min || Infinity), -FARTHEST, FARTHEST);
  }
  return scaled;
}

/** A scaled value in its column's own units. */
export const unscale = (value: number, { min, max }: Column): number => min + value * (max - min);
