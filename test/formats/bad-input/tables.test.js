import fc from "fast-check";
import { Som } from "somscape/som";
import { expect, test } from "vitest";
import { decodeTableMap, encodeTableMap } from "../../../src/formats/table-map.ts";
import { numberOf } from "../../../src/sources/table/cells.ts";
import { readRow } from "../../../src/sources/table/one-row.ts";
import { readTable } from "../../../src/sources/table/read.ts";
import { measureColumns, scaleRows } from "../../../src/sources/table/scaling.ts";
import { blows, check, damaged, expectResultOrCause, scratched, scratches } from "./damage.js";

const cell = fc.oneof(
  { weight: 6, arbitrary: fc.integer({ min: -20, max: 3000 }).map(String) },
  { weight: 3, arbitrary: fc.constantFrom("1.5", "1,5", "1.234", "", "NA", "a", "b", "Total", '"x, y"') },
  fc.constantFrom(
    '"',
    '""',
    "1e999",
    "1e300",
    "-1e300",
    "1e-320",
    "5 kg",
    "１２",
    "\0",
    "\ufeff",
    "__proto__",
    " ",
  ),
);
const separator = fc.constantFrom(",", ";", "\t", " ");
const text = fc
  .tuple(fc.integer({ min: 1, max: 4 }), separator, fc.constantFrom("\n", "\r\n", "\r"))
  .chain(([width, between, end]) => {
    const full = fc.array(cell, { minLength: width, maxLength: width });
    const row = fc.oneof({ weight: 12, arbitrary: full }, fc.array(cell, { maxLength: 5 }));
    return fc.array(row, { maxLength: 6 }).map((rows) => rows.map((cells) => cells.join(between)).join(end));
  });
const column = fc.constantFrom("1", "2", "9", "0", "a", "", "constructor");
const options = fc.record(
  {
    header: fc.constantFrom(1, 2, 9, "none"),
    separator: fc.constantFrom("comma", "semicolon", "tab", "space"),
    decimal: fc.constantFrom("point", "comma"),
    encoding: fc.constantFrom("utf-8", "windows-1252", "utf-16le", "klingon", "replacement", ""),
    label: column,
    ignore: fc.array(column, { maxLength: 2 }),
    placing: fc.record({ columns: fc.constantFrom(undefined, ["a"], ["a", "b"]) }),
  },
  { requiredKeys: [] },
);

test("any text is a table that a map can learn, or is refused with a cause", async () => {
  const few = fc
    .tuple(options, fc.nat(3))
    .map(([all, n]) => Object.fromEntries(Object.entries(all).slice(-n).slice(0, n)));
  await check(
    fc.asyncProperty(text, few, async (typed, flags) => {
      const table = await expectResultOrCause(() => readTable(Buffer.from(typed), flags));
      if (!table) return;
      expect(table.notes.join()).not.toMatch(/undefined|NaN/);
      expect(table.values).toHaveLength(table.rows * table.columns.length);
      if (flags.placing) return;
      const columns = measureColumns(table);
      const som = new Som({ width: 2, height: 2, dimensions: columns.length });
      som.train(scaleRows(table.values, columns), { epochs: 1 });
      expect(decodeTableMap(encodeTableMap({ som, columns, named: table.named })).som.weights()).toEqual(
        som.weights(),
      );
    }),
    500,
  );
});

test("a decimal of any length is read as the nearest number", async () => {
  await check(
    fc.property(fc.stringMatching(/^-?\d{1,10}(\.\d{1,10})?$/), (typed) => {
      expect(numberOf(typed, "point")).toBe(Number(typed));
      expect(numberOf(typed.replace(".", ","), "comma")).toBe(Number(typed));
    }),
  );
});

test("any typed row is a number or a gap for each column, or is refused with a cause", async () => {
  await check(
    fc.asyncProperty(fc.array(cell, { maxLength: 4 }), separator, async (cells, between) => {
      const row = await expectResultOrCause(() => readRow(cells.join(between), ["a", "b"]));
      expect(row ?? [0, 0]).toEqual([expect.any(Number), expect.any(Number)]);
    }),
  );
});

const som = new Som({ width: 3, height: 2, dimensions: 2, featureWeights: [1, 2] });
const ROWS = [0, 0, 1, 1, 0, 1];
som.train(ROWS, { epochs: 2, conscience: 0.5 });
som.label(ROWS, ["a", "b", "a"]);
som.pin([1]);

function expectUsable(map) {
  const rows = new Float32Array(2 * map.dimensions).fill(0.5);
  map.train(rows, { epochs: 1 });
  expect(map.map(rows)[0]).toBeLessThan(map.width * map.height);
  expect(map.weights().every(Number.isFinite)).toBe(true);
}

test("a map file with wrong contents or damaged bytes places rows, or is refused with a cause", async () => {
  const columns = ["a", "b"].map((name) => ({ name, min: 0, max: 9 }));
  const file = encodeTableMap({ som, columns, named: true });
  const json = JSON.parse(Buffer.from(file));
  const files = fc.oneof(
    blows.map((some) => Buffer.from(JSON.stringify(damaged(json, some)))),
    scratches.map((some) => scratched(file, some)),
  );
  await check(
    fc.asyncProperty(files, async (bytes) => {
      const map = await expectResultOrCause(() => decodeTableMap(bytes), /\bmap\b/);
      expect(map?.som.map(scaleRows([1, 2], map.columns))[0] ?? 0).toBeLessThan(6);
    }),
  );
});

/** A saved map with another header and other numbers, and the right checksum for them. */
function forged(header, numbers) {
  const json = Buffer.from(JSON.stringify(header));
  const start = Buffer.from(Uint32Array.of(0x534d4f53, 1, json.length).buffer);
  const padding = Buffer.alloc(-json.length & 3);
  const words = new Uint32Array(
    Uint8Array.from(Buffer.concat([start, json, padding, Buffer.from(numbers.buffer)])).buffer,
  );
  const mix = (hash) => hash ^ (hash >>> 15);
  const sum = words.reduce((hash, word) => mix(Math.imul(hash ^ word, 0x01000193)), 0x811c9dc5);
  return new Uint8Array(Uint32Array.of(...words, sum).buffer);
}

test("a saved map with wrong contents under a right checksum trains on, or is refused with a cause", async () => {
  const saved = Buffer.from(som.save());
  const length = saved.readUInt32LE(8);
  const header = JSON.parse(saved.subarray(12, 12 + length));
  const numbers = [...new Float32Array(Uint8Array.from(saved.subarray((15 + length) & ~3, -4)).buffer)];
  expect(Som.load(forged(header, Float32Array.from(numbers))).weights()).toEqual(som.weights());
  const files = fc.oneof(
    blows.map((some) => forged(damaged(header, some), Float32Array.from(numbers))),
    blows.map((some) => forged(header, Float32Array.from(damaged(numbers, some), Number))),
  );
  await check(
    fc.asyncProperty(files, async (bytes) => {
      const map = await expectResultOrCause(() => Som.load(bytes), "saved map");
      if (map) expectUsable(map);
    }),
  );
});
