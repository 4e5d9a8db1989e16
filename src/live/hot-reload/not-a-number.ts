import { Som } from "../../som/index.ts";
import { isRecord } from "../../sketch/run/state.ts";

/** The fields of a state that hold NaN, such as `state.walkers.x`. Items of a list count as one field. */
export function fieldsWithNaN(value: unknown, path = "state"): string[] {
  if (typeof value === "number") return Number.isNaN(value) ? [path] : [];
  if (value instanceof Float32Array || value instanceof Float64Array)
    return value.includes(NaN) ? [path] : [];
  if (value instanceof Som) return value.backend === "gpu" ? [] : fieldsWithNaN(value.weights(), path);
  if (isRecord(value))
    return Object.entries(value).flatMap(([key, part]) => fieldsWithNaN(part, `${path}.${key}`));
  if (!Array.isArray(value) && !(value instanceof Map)) return [];
  return [...new Set([...value.values()].flatMap((part) => fieldsWithNaN(part, path)))];
}
