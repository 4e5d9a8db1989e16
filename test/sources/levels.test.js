import { meanColor, Random, toRgb } from "somscape";
import { expect, test } from "vitest";
import { Sources } from "../../src/sketch/source/sources.ts";
import { colorSpread, MONOCHROME_SPREAD } from "../../src/sources/monochrome.ts";
import { paintClip } from "../helpers/clips.js";
import { library, paintPicture } from "../helpers/library.js";

const gray = (level) => [level, level, level];
const random = new Random(1);
const pictures = [
  paintPicture("ramp", 256, 16, (x) => gray(x)),
  paintPicture("dim", 256, 16, (x) => gray(x >> 2)),
  paintPicture("pale", 256, 16, (x) => gray(192 + (x >> 2))),
  paintPicture("flat", 8, 8, () => [200, 40, 40]),
  paintPicture("cutout", 256, 16, (x) => [...gray(x), x < 128 ? 0 : 255]),
  // Two dark halves under a row of lamps, which take up the rest of the range.
  paintPicture("night", 200, 100, (x, y) => gray(y < 3 ? 255 : (x < 100 ? 10 : 40) + (y % 8))),
  paintPicture("speckled", 400, 200, (x) => gray((x < 200 ? 0 : 55) + random.int(200))),
];
const media = new Map([...library, ...pictures.map((picture) => [picture.id, picture])]);
const sourceOf = (values) => new Sources(media).at(values, 0);

/** The 8-bit color in a column of a picture 256 wide. */
function rgbAt(values, column) {
  const lab = [0, 0, 0];
  sourceOf(values).colorAt((column + 0.5) / 256, 0.5, lab);
  return toRgb(lab);
}

test("levels move black, white and the middle tones as an image editor's do, and heights follow", () => {
  const values = { source: "ramp", "source.black": 0.2, "source.white": 0.8, "source.gamma": 2 };
  // 255 × ((102 / 255 − 0.2) / 0.6) ^ (1 / 2) = 147.2
  expect([40, 102, 210].map((column) => rgbAt(values, column)[0])).toEqual([0, 147, 255]);
  const plain = sourceOf({ source: "ramp" });
  expect(sourceOf(values).heightAt(102.5 / 256, 0.5)).toBeCloseTo(plain.heightAt(147.5 / 256, 0.5), 2);
  expect(rgbAt({ source: "ramp", "source.black": 1, "source.white": 0 }, 55)).toEqual(gray(200));
});

test("auto levels give a dim and a pale picture a wide range, in the same order", () => {
  for (const source of ["dim", "pale"]) {
    const [dark, middle, light] = [2, 128, 253].map((x) => rgbAt({ source, "source.auto": 1 }, x)[0]);
    expect(light - dark).toBeGreaterThan(130);
    expect(middle).toBeGreaterThan(dark);
    expect(middle).toBeLessThan(light);
  }
});

test("auto levels leave a flat picture, clear pixels and a fractal alone", () => {
  const fitted = { "source.auto": 1, "source.toning": 1 };
  expect(rgbAt({ source: "flat", ...fitted }, 100)).toEqual([200, 40, 40]);
  const cutout = sourceOf({ source: "cutout", ...fitted, "source.gamma": 3 });
  expect([cutout.alphaAt(0.2, 0.5), cutout.heightAt(0.2, 0.5)]).toEqual([0, 0]);
  const fractal = { source: "fractal", "fractal.detail": 240 };
  expect(rgbAt({ ...fractal, ...fitted }, 90)).toEqual(rgbAt(fractal, 90));
});

test("toning makes a gray picture's shadows blue and its lights warm, and leaves a colored one", () => {
  const [shadow, light] = [45, 190].map((x) => rgbAt({ source: "ramp", "source.toning": 1 }, x));
  expect(shadow[2] - shadow[0]).toBeGreaterThan(30);
  expect(light[0] - light[2]).toBeGreaterThan(30);
  expect(rgbAt({ source: "panda", "source.toning": 1 }, 120)).toEqual(rgbAt({ source: "panda" }, 120));
});

test("a clip in color keeps its colors, however faint, and any other is toned", () => {
  const toned = (colored) => {
    const clip = paintClip(`white ${colored}`, [0], 1, () => [190, 186, 184], { colored });
    const values = { source: clip.id, "source.auto": 1, "source.toning": 1 };
    return toRgb(meanColor(new Sources(new Map([[clip.id, clip]])).at(values, 0, undefined, [], 0)));
  };
  expect(toned(true)).toEqual([190, 186, 184]);
  for (const [red, , blue] of [toned(false), toned(undefined)]) expect(red - blue).toBeGreaterThan(60);
});

test("gray and sepia count as monochrome, and two faint colors of one tone do not", () => {
  const spread = (colorOf) => colorSpread(Array.from({ length: 200 }, (_, i) => [...colorOf(i), 255]).flat());
  expect(spread(gray)).toBe(0);
  expect(spread((i) => [1.25 * i, i, 0.6 * i].map(Math.round))).toBeLessThan(MONOCHROME_SPREAD);
  expect(spread((i) => (i % 2 ? [i + 8, i + 2, i] : [i, i + 4, i + 8]))).toBeGreaterThan(MONOCHROME_SPREAD);
});

test("auto tones tell a night's shadows apart, and calm a speckled picture", () => {
  const densities = (source, auto, x) => {
    const sampled = sourceOf({ source, "sample.by": "darkness", "sample.auto": auto });
    return Array.from({ length: 100 }, (_, i) => sampled.densityAt(x, 0.3 + 0.004 * i));
  };
  const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
  const ratio = (source, auto) => mean(densities(source, auto, 0.25)) / mean(densities(source, auto, 0.75));
  expect(ratio("night", 0)).toBeLessThan(1.4);
  expect(ratio("night", 1)).toBeGreaterThan(2);
  expect(ratio("speckled", 1)).toBeGreaterThan(2 * ratio("speckled", 0));
});

test("a flat picture's mean color is its own", () => {
  expect(toRgb(meanColor(sourceOf({ source: "flat" })))).toEqual([200, 40, 40]);
});
