// Encoding leaves out a field that is undefined. Set later, it would come last in a restored state but in its old place
// in the live one, and the two would hash differently. So a snapshot lists the keys of each object that has one.

import { partsOf } from "./shared-parts.ts";
import { isRecord } from "./state.ts";

/** An object's place in a state, as in a `SharedPart`, and all its keys in order. */
export type KeyOrder = readonly [path: readonly number[], keys: readonly string[]];

/** The keys of every object in a state that has an undefined field. */
export function findEmptyFields(state: unknown, path: number[] = [], found: KeyOrder[] = []): KeyOrder[] {
  if (isRecord(state) && Object.values(state).includes(undefined)) found.push([path, Object.keys(state)]);
  partsOf(state).forEach((part, i) => typeof part === "object" && findEmptyFields(part, [...path, i], found));
  return found;
}

/** Gives a decoded state the undefined fields that `findEmptyFields` listed, each in its place. */
export function restoreEmptyFields(state: unknown, orders: readonly KeyOrder[]): void {
  for (const [path, keys] of orders) {
    const object = path.reduce((value, index) => partsOf(value)[index], state) as Record<string, unknown>;
    const fields = Object.fromEntries(keys.map((key) => [key, object[key]]));
    for (const key of keys) delete object[key];
    Object.assign(object, fields);
  }
}
