import { encode } from "fast-png";
import fc from "fast-check";
import { Random, toHex, toLab } from "somscape";
import { expect, test } from "vitest";
import { sourceParams } from "../../src/sketch/source/source-params.ts";
import { Sources } from "../../src/sketch/source/sources.ts";
import { library, paintPicture } from "../helpers/library.js";

const gray = (level) => [level, level, level];
const pictures = [
  paintPicture("halves", 200, 100, (x) => gray(x < 100 ? 0 : 255)),
  paintPicture("faint", 200, 100, (x) => gray(x < 100 ? 120 : 130)),
  paintPicture("ramp", 256, 16, (x) => gray(x)),
  paintPicture("red", 1, 1, () => [255, 0, 0]),
  paintPicture("blue", 50, 100, () => [0, 0, 255]),
  paintPicture("speck", 900, 900, (x, y) => (x === 700 && y === 100 ? [255, 0, 0, 255] : [0, 255, 0, 0])),
  paintPicture("veiled", 100, 100, (x) => [0, 0, 0, x < 50 ? 255 : 85]),
  paintPicture("clear", 3, 3, () => [0, 0, 0, 0]),
  paintPicture("strip", 1600, 1, (x) => gray(x % 256)),
];
const media = new Map([...library, ...pictures.map((picture) => [picture.id, picture])]);
const sourceOf = (values) => new Sources(media).at(values, 0);

function pointsOf(values, count = 8000) {
  const rows = sourceOf(values).samples(new Random(1), count, { position: 1 });
  return Array.from({ length: count }, (_, i) => ({ x: rows[2 * i], y: rows[2 * i + 1] }));
}
const shareOf = (values, holds) => pointsOf(values).filter(holds).length / 8000;
const left = ({ x }) => x < 0.5;

function colorOf(source, x, y) {
  const lab = [0, 0, 0];
  source.colorAt(x, y, lab);
  return lab;
}

test("a picture is centered with its long side 1, and its height is its lightness", () => {
  const source = sourceOf({ source: "halves" });
  expect(source.bounds).toEqual({ left: 0, top: 0.25, width: 1, height: 0.5 });
  expect([toHex(colorOf(source, 0.2, 0.5)), toHex(colorOf(source, 7, -3))]).toEqual(["#000000", "#ffffff"]);
  expect(sourceOf({ source: "red" }).heightAt(0.5, 0.5)).toBeCloseTo(0.62796, 4);
});

test("a row holds position, height and color, each scaled by its number", () => {
  const source = sourceOf({ source: "astronaut" });
  const [x, y, height, ...color] = source.samples(new Random(3), 1, { position: 2, height: 3, color: 0.5 });
  expect(height / 3).toBeCloseTo(source.heightAt(x / 2, y / 2), 4);
  colorOf(source, x / 2, y / 2).forEach((channel, i) => expect(color[i] * 2).toBeCloseTo(channel, 2));
  expect(source.samples(new Random(3), 250, { color: 1 })).toHaveLength(750);
});

test("a crop cuts the picture about its center and never stretches it", () => {
  const source = sourceOf({ source: "ramp", "source.crop": "1:1" });
  expect(source.bounds).toEqual({ left: 0, top: 0, width: 1, height: 1 });
  expect(source.layers[0].bounds).toEqual({ left: -7.5, top: 0, width: 16, height: 1 });
  expect([-5, 1 / 32, 31 / 32].map((x) => toHex(colorOf(source, x, 0.5)))).toEqual([
    "#787878",
    "#787878",
    "#878787",
  ]);
});

test("samples gather on darkness, light, height or edges, or spread evenly", () => {
  const halves = (by, more) => ({ source: "halves", "sample.by": by, "sample.floor": 0, ...more });
  expect(shareOf(halves("even"), left)).toBeCloseTo(0.5, 1);
  expect(shareOf(halves("darkness"), left)).toBe(1);
  expect(shareOf(halves("light"), left)).toBe(0);
  expect(shareOf(halves("height"), left)).toBe(0);
  expect(shareOf(halves("edges"), ({ x }) => Math.abs(x - 0.5) < 0.02)).toBe(1);
  expect(shareOf(halves("darkness", { "sample.floor": 0.25 }), left)).toBeCloseTo(0.8, 1);
  expect(shareOf(halves("darkness", { source: "faint" }), left)).toBe(1);
});

test("levels and contrast shape the density as their formula says", () => {
  const ramp = { source: "ramp", "sample.by": "light", "sample.floor": 0 };
  // A density of xⁿ puts 1 / 2ⁿ⁺¹ of the samples on the left.
  expect(Math.abs(shareOf({ ...ramp, "sample.contrast": 1 }, left) - 1 / 4)).toBeLessThan(0.015);
  expect(Math.abs(shareOf({ ...ramp, "sample.contrast": 2 }, left) - 1 / 8)).toBeLessThan(0.015);
  expect(sourceOf(ramp).densityAt(0.5, 0.5)).toBeCloseTo(0.25, 1);
  expect(shareOf({ ...ramp, "sample.low": 0.51 }, left)).toBe(0);
  expect(shareOf({ ...ramp, "sample.low": 0.49, "sample.high": 0 }, left)).toBe(1);
});

test("local contrast brings out a faint line beside a strong edge", () => {
  const face = paintPicture("face", 400, 400, (x) => gray(x < 100 ? 0 : Math.abs(x - 300) < 3 ? 225 : 255));
  const lineAt = (local) =>
    new Sources(new Map([["face", face]]))
      .at({ source: "face", "sample.by": "darkness", "sample.local": local }, 0)
      .densityAt(0.75, 0.5);
  expect(lineAt(1)).toBeGreaterThan(3 * lineAt(0));
});

test("clear pixels are not data, and half-clear ones count by their alpha", () => {
  for (const by of sourceParams["sample.by"].options) {
    const rows = sourceOf({ source: "speck", "sample.by": by }).samples(new Random(1), 50, {
      position: 900,
      color: 1,
    });
    for (let at = 0; at < rows.length; at += 5) {
      expect(Math.hypot(rows[at] - 700.5, rows[at + 1] - 100.5)).toBeLessThan(0.71);
      expect(toHex([...rows.subarray(at + 2, at + 5)])).toBe("#ff0000");
    }
  }
  expect(shareOf({ source: "veiled" }, left)).toBeCloseTo(0.75, 1);
});

test("a crossfade blends colors in OKLab and bounds in proportion, and ends on each source", () => {
  const fade = (mix) => sourceOf({ source: "red", "source.second": "blue", "source.mix": mix });
  const [red, blue] = [toLab("#ff0000"), toLab("#0000ff")];
  colorOf(fade(0.25), 0.5, 0.5).forEach((value, i) =>
    expect(value).toBeCloseTo(0.75 * red[i] + 0.25 * blue[i], 6),
  );
  expect([0, 0.5, 1].map((mix) => fade(mix).bounds.width)).toEqual([1, 0.75, 0.5]);
  expect([0, 0.5, 1].map((mix) => fade(mix).layers.length)).toEqual([1, 2, 1]);
  const mixed = { source: "halves", "source.second": "red", "sample.by": "darkness", "sample.floor": 0 };
  expect(shareOf({ ...mixed, "source.mix": 0.4 }, left)).toBeCloseTo(0.6 + 0.4 / 2, 1);
});

test("the brush takes its share of the samples while it is down", () => {
  const brush = { source: "red", "brush.x": 0.2, "brush.y": 0.7, "brush.size": 0.05, "brush.strength": 0.4 };
  const under = ({ x, y }) => Math.hypot(x - 0.2, y - 0.7) <= 0.05;
  expect(shareOf({ ...brush, "brush.down": true }, under)).toBeCloseTo(0.4, 1);
  expect(shareOf(brush, under)).toBeLessThan(0.02);
});

const fromRange = ({ min, max }) => fc.double({ min, max, noNaN: true });
const ids = fc.constantFrom(...pictures.map(({ id }) => id).filter((id) => id !== "speck"), "fractal");
const anyValues = fc.record({
  source: ids,
  "source.second": fc.oneof(fc.constant("none"), ids),
  "brush.down": fc.boolean(),
  "fractal.detail": fc.constant(240),
  ...Object.fromEntries(
    Object.entries(sourceParams)
      .filter(([key, { kind }]) => !key.startsWith("text") && (kind === "number" || kind === "choice"))
      .map(([key, declared]) => [
        key,
        declared.options ? fc.constantFrom(...declared.options) : fromRange(declared),
      ]),
  ),
});

test("any values give finite samples inside the bounds, the same whatever was asked before", () => {
  const used = new Sources(media);
  const features = { position: 1, height: 1, color: 1 };
  fc.assert(
    fc.property(anyValues, fc.nat(100_000), (values, tick) => {
      const source = used.at(values, tick);
      const rows = source.samples(new Random(1), 100, features);
      expect(rows).toEqual(new Sources(media).at(values, tick).samples(new Random(1), 100, features));
      expect(rows.every(Number.isFinite)).toBe(true);
      for (let at = 0; at < rows.length; at += 6) {
        const [x, y, height] = rows.subarray(at);
        const { width, height: tall } = source.bounds;
        const excess = [Math.abs(x - 0.5) - width / 2, Math.abs(y - 0.5) - tall / 2];
        excess.push(Math.abs(height - 0.5) - 0.5, Math.abs(source.densityAt(x, y) - 0.5) - 0.5);
        expect(Math.max(...excess)).toBeLessThan(1e-6);
      }
    }),
    { seed: 1, numRuns: 80 },
  );
});

test("unchanged values give the same source, and a fader keeps its raster", () => {
  const sources = new Sources(media);
  const still = sources.at({ source: "fractal" }, 0);
  expect(sources.at({ source: "fractal", other: 1 }, 500)).toBe(still);
  expect(sources.at({ source: "fractal", "sample.low": 0.1 }, 0).layers[0].raster).toBe(
    still.layers[0].raster,
  );
});

test("missing, mistaken and damaged media are refused by name", () => {
  expect(() => sourceOf({ source: "lost" })).toThrow('There is no picture "lost"');
  expect(() => sourceOf({ source: "spartan" })).toThrow('"spartan.otf" is a font, where a picture is needed');
  const stored = (bytes) => () =>
    new Sources(new Map([["a", { name: "a.png", kind: "picture", bytes }]])).at({ source: "a" }, 0);
  expect(stored(new Uint8Array(99))).toThrow('"a.png" is unusable: it is not a PNG');
  expect(stored(library.get("camera").bytes.subarray(0, 999))).toThrow('"a.png" is unusable');
  expect(stored(encode({ width: 1601, height: 1, channels: 1, data: new Uint8Array(1601) }))).toThrow(
    "more than 1600",
  );
});
