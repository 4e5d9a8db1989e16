import { show } from "./check.ts";
import { LIMITS } from "./options.ts";
import type { Data } from "./options.ts";

/** Checked data, flat. */
export interface Rows {
  readonly values: Float32Array;
  readonly count: number;
  readonly missing: boolean;
  /** The least and greatest value present. */
  readonly low: number;
  readonly high: number;
}

function refuseValue(name: string, value: unknown, row: number, column: number): never {
  throw new RangeError(
    `${name} holds ${show(value)} at row ${row}, column ${column} ` +
      `(counting from 0). Values must be numbers within ±${LIMITS.magnitude.toExponential()}; NaN marks a missing one.`,
  );
}

function isList(value: unknown): value is ArrayLike<unknown> {
  return typeof value === "object" && value !== null && "length" in value;
}

/** Checks one row and copies it to `to` at `at`. */
export function copyRow(
  name: string,
  row: unknown,
  index: number,
  dimensions: number,
  to: Float32Array,
  at: number,
): void {
  if (!isList(row) || row.length !== dimensions) {
    const found = isList(row) ? `has ${row.length} values` : "is not an array";
    throw new RangeError(`Row ${index} of ${name} ${found}, but the map has ${dimensions} dimensions.`);
  }
  for (let d = 0; d < dimensions; d++) {
    const value = row[d];
    if (typeof value !== "number" || Math.abs(value) > LIMITS.magnitude) refuseValue(name, value, index, d);
    to[at + d] = value;
  }
}

function flatten(name: string, data: Data, count: number, dimensions: number): Float32Array {
  if (data instanceof Float32Array) return data;
  const values = new Float32Array(count * dimensions);
  if (isList(data[0])) {
    for (let i = 0; i < count; i++) copyRow(name, data[i], i, dimensions, values, i * dimensions);
    return values;
  }
  for (let i = 0; i < values.length; i++) {
    const value = data[i];
    if (typeof value !== "number") refuseValue(name, value, Math.floor(i / dimensions), i % dimensions);
    values[i] = value;
  }
  return values;
}

function rangeOf(values: Float32Array): Pick<Rows, "low" | "high" | "missing"> {
  let low = Infinity;
  let high = -Infinity;
  let missing = false;
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (value >= low && value <= high) continue;
    if (value < low) low = value;
    if (value > high) high = value;
    if (Number.isNaN(value)) missing = true;
  }
  return { low, high, missing };
}

/** Checks all of the data before any of it is used, so that a refusal leaves the map as it was. */
export function toRows(data: Data, dimensions: number, name = "data"): Rows {
  if (!isList(data)) throw new TypeError(`${name} must be an array of rows or a flat Float32Array.`);
  const count = isList(data[0]) ? data.length : data.length / dimensions;
  if (!Number.isInteger(count)) {
    throw new RangeError(
      `${name} has ${data.length} values, which do not make rows of ${dimensions} dimensions.`,
    );
  }
  if (count * dimensions > LIMITS.values) {
    throw new RangeError(
      `${name} is past the limit of ${LIMITS.values} values (rows × dimensions). Pass it in parts.`,
    );
  }
  const values = flatten(name, data, count, dimensions);
  const { low, high, missing } = rangeOf(values);
  if (Math.max(-low, high) > LIMITS.magnitude) {
    const i = values.findIndex((value) => Math.abs(value) > LIMITS.magnitude);
    refuseValue(name, values[i], Math.floor(i / dimensions), i % dimensions);
  }
  return { values, count, missing, low, high };
}

/** Checks a full set of weights, in which nothing may be missing. */
export function toWeights(data: Data, size: number, dimensions: number): Float32Array {
  const { values, count, missing } = toRows(data, dimensions, "weights");
  if (count !== size) throw new RangeError(`weights holds ${count} nodes, but the map has ${size}.`);
  if (missing) throw new RangeError(`weights holds NaN at index ${values.findIndex(Number.isNaN)}.`);
  return values;
}

/** Copies `count` rows to `out`, taking them in `order` from its place `first`. */
export function gather(
  values: Float32Array,
  dimensions: number,
  order: Uint32Array,
  first: number,
  count: number,
  out: Float32Array,
): void {
  for (let i = 0; i < count; i++) {
    const from = order[first + i] * dimensions;
    // A view of the row costs about as much as copying 24 values.
    if (dimensions > 24) out.set(values.subarray(from, from + dimensions), i * dimensions);
    else for (let d = 0; d < dimensions; d++) out[i * dimensions + d] = values[from + d];
  }
}
