import fc from "fast-check";
import { Som } from "somscape/som";
import { expect } from "vitest";
import { decodeState, encodeState, isRecord } from "../../../src/sketch/run/state.ts";

/** Checks a seeded property. `CASES=20000 npx vitest run bad-input --test-timeout 0` looks much harder. */
export const check = (property, cases = 150) =>
  fc.assert(property, { seed: 9, numRuns: Number(process.env.CASES ?? cases) });

/** The words of the runtime and of libraries, which tell an artist nothing. */
const RAW =
  /\bundefined\b|Cannot read prop|Cannot convert|is not (a function|iterable)|Invalid (typed )?array|out of bounds|Unrecognized|Unexpected|Extra \d+ of|"code":|\bE[A-Z]{4,}:/;

/** What `read` gives, or nothing if it refuses in a sentence of our own that has `naming` in it. */
export async function expectResultOrCause(read, naming = "") {
  try {
    return await read();
  } catch (error) {
    // What is in quotes came from the input.
    const words = String(error.message).replace(/"[^]*"(?!:)/, "");
    if (error.name !== "Error" || RAW.test(words) || !/[.…]$/.test(error.message)) throw error;
    expect(error.message).toMatch(naming);
    return undefined;
  }
}

const NUMBERS = [0, -1, 0.5, 1, 7, 1e9, 2 ** 32 - 1, 2 ** 53, -1e9, 1e308, NaN, Infinity];
const WORDS = ["", "x", "constructor", "__proto__", "toString", "none", "fractal", "text", "live", "{}"];
const OTHERS = [
  null,
  true,
  [],
  [[]],
  [null],
  {},
  { a: {} },
  new Uint8Array(3),
  new Float32Array(5).fill(NaN),
];

const junk = fc.constantFrom(...NUMBERS, ...WORDS, ...OTHERS);
const blow = fc.record({
  path: fc.array(fc.nat(999), { minLength: 1, maxLength: 7, size: "max" }),
  how: fc.constantFrom("replace", "replace", "drop", "rename", "copy", "resize"),
  junk,
});

/** A few changes to any tree of data, for `damaged`. */
export const blows = fc.array(fc.noBias(blow), { minLength: 1, maxLength: 2 });

function resized(value, size) {
  if (value instanceof Som) return new Som({ width: 2 + (size % 3), height: 1, dimensions: 1 + (size % 7) });
  if (typeof value === "number") return value * [-1, 1000, 1e9, 0.3][size % 4];
  return value?.slice?.(0, size % (value.length + 1)) ?? value;
}

/** The state in some bytes, if they are one: snapshots hold snapshots. */
function stateIn(value) {
  try {
    return value instanceof Uint8Array ? decodeState(value) : undefined;
  } catch {
    return undefined;
  }
}

const isBranch = (value) => (Array.isArray(value) || isRecord(value)) && Object.keys(value).length > 0;

function strike(tree, { path: [choice, ...path], how, junk }) {
  if (!isBranch(tree))
    return stateIn(tree) ? encodeState(strike(stateIn(tree), { path: [choice, ...path], how, junk })) : junk;
  const entries = Object.entries(tree);
  const at = choice % entries.length;
  const [key, value] = entries[at];
  const changes = {
    replace: () => [[key, junk]],
    drop: () => [],
    rename: () => [[String(junk), value]],
    copy: () => [[key, entries[(at + 1) % entries.length][1]]],
    resize: () => [[key, resized(value, choice)]],
  };
  const deeper = path.length > 0 && (isBranch(value) || isBranch(stateIn(value)));
  entries.splice(at, 1, ...(deeper ? [[key, strike(value, { path, how, junk })]] : changes[how]()));
  return Array.isArray(tree) ? entries.map(([, each]) => each) : Object.fromEntries(entries);
}

/** A copy of a tree with wrong types, sizes, keys or numbers in it. It still encodes, so it gets past any checksum. */
export const damaged = (tree, some) => some.reduce(strike, tree);

/** A few bytes to overwrite, and perhaps a length to cut to, for `scratched`. */
export const scratches = fc.noBias(
  fc.tuple(
    fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 3 }),
    fc.option(fc.nat(), { freq: 2 }),
  ),
);

/** A copy of some bytes as a failing disk might leave it. */
export function scratched(bytes, [writes, cut]) {
  const copy = Uint8Array.from(bytes);
  for (const [at, byte] of writes) copy[at % copy.length] = byte;
  return copy.subarray(0, cut === null ? undefined : cut % copy.length);
}
