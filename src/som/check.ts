// Checks of single arguments. They are written out, not a schema, because `step` runs them and must not allocate.

/** A value as a message quotes it. */
export function show(value: unknown): string {
  return typeof value === "string" ? JSON.stringify(value) : String(value);
}

export function checkNumber(name: string, value: unknown, low: number, high = Infinity): number {
  if (typeof value === "number" && Number.isFinite(value) && value >= low && value <= high) return value;
  const range = high === Infinity ? `of ${low} or more` : `from ${low} to ${high}`;
  throw new RangeError(`${name} must be a number ${range}, not ${show(value)}.`);
}

export function checkWhole(
  name: string,
  value: unknown,
  low: number,
  high = Number.MAX_SAFE_INTEGER,
): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= low && value <= high) return value;
  const range = high === Number.MAX_SAFE_INTEGER ? `of ${low} or more` : `from ${low} to ${high}`;
  throw new RangeError(`${name} must be a whole number ${range}, not ${show(value)}.`);
}

export function checkChoice<T>(name: string, value: unknown, choices: readonly T[]): T {
  if (choices.includes(value as T)) return value as T;
  throw new RangeError(`${name} must be one of ${choices.map(show).join(", ")}, not ${show(value)}.`);
}

/** Refuses a misspelled option, which would otherwise be ignored silently. */
export function checkKeys(call: string, options: object, keys: readonly string[]): void {
  if (typeof options !== "object" || options === null) {
    throw new TypeError(`${call} takes an object of options, not ${show(options)}.`);
  }
  for (const key in options) {
    if (!keys.includes(key))
      throw new TypeError(`${call} has no option "${key}". It takes ${keys.join(", ")}.`);
  }
}
