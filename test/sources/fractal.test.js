import { classicValley } from "somscape";
import { expect, test } from "vitest";
import { sourceParams } from "../../src/sketch/source/source-params.ts";
import { Sources } from "../../src/sketch/source/sources.ts";
import { kernel } from "../../src/sources/fractal/kernel.ts";

const SMALL = { source: "fractal", "fractal.detail": 320 };
const fractalOf = (values, tick = 0) => new Sources(new Map()).at({ ...SMALL, ...values }, tick);

function heightsOf(source) {
  const { left, top, width, height } = source.bounds;
  return Array.from({ length: 3600 }, (_, i) =>
    source.heightAt(left + (((i % 80) + 0.5) / 80) * width, top + ((Math.floor(i / 80) + 0.5) / 45) * height),
  );
}
const meanGap = (a, b) => a.reduce((sum, value, i) => sum + Math.abs(value - b[i]), 0) / a.length;

// These values were computed with numpy in float64.
test("the classic valley has the reference heights", () => {
  const heights = classicValley();
  const places = [100, 150, 200, 250, 300, 350];
  expect(places.map((row) => places.map((column) => heights[row * 500 + column]))).toEqual([
    [1, 1, 1, 1, 1, 0],
    [500, 500, 500, 500, 9, 0],
    [500, 500, 500, 500, 4, 0],
    [500, 500, 500, 500, 1, 0],
    [500, 500, 500, 500, 4, 0],
    [500, 500, 500, 500, 14, 0],
  ]);
  expect(heights.filter((height) => height === 0)).toHaveLength(140_430);
  expect(Math.abs(heights.filter((height) => height === 500).length - 58_693)).toBeLessThanOrEqual(25);
});

/** The textbook smooth escape count, in float64. */
function smoothCount(kind, power, [x, y], constant) {
  const [cx, cy] = kind === "julia" ? constant : [x, y];
  for (let step = 1; step <= 100; step++) {
    if (kind === "ship") [x, y] = [Math.abs(x), Math.abs(y)];
    const [length, angle] = [Math.hypot(x, y) ** power, Math.atan2(y, x) * power];
    [x, y] = [length * Math.cos(angle) + cx, length * Math.sin(angle) + cy];
    if (Math.hypot(x, y) > 16)
      return step - Math.log(Math.log(Math.hypot(x, y)) / Math.log(16)) / Math.log(power);
  }
  return 100;
}

test.each(["mandelbrot", "julia", "ship"])(
  "%s orbits agree with the textbook at whole and fractional powers",
  (kind) => {
    const constant = kind === "julia" ? [-0.2, 0.3] : [0, 0];
    for (const power of [1.5, 2, 3, 3.7, 5, 12]) {
      kernel.setOrbit(kind === "julia", kind === "ship", power, 100, ...constant, 1e-4);
      kernel.trace(400, -1.5, -0.9, 0.007, 0.004);
      const counts = new Float32Array(kernel.memory.buffer, kernel.counts.value, 400);
      const wrong = counts.filter(
        (count, i) =>
          !(
            Math.abs(count - smoothCount(kind, power, [-1.5 + 0.007 * i, -0.9 + 0.004 * i], constant)) < 0.05
          ),
      );
      // Near the edge of a set, orbits are chaotic and float32 goes its own way.
      expect(wrong.length, `power ${power}`).toBeLessThan(20);
    }
  },
);

test("z⁵ + c is a crater: a low floor, a high rim, and a plain that falls away without steps", () => {
  const source = fractalOf({});
  const across = Array.from({ length: 161 }, (_, i) => source.heightAt(0.5 + i / 320, 0.45));
  expect(source.bounds.height).toBe(9 / 16);
  expect(source.heightAt(0.5, 0.5)).toBeLessThan(0.15);
  expect(Math.max(...across)).toBeGreaterThan(0.85);
  const plain = across.slice(85);
  plain.slice(1).forEach((height, i) => expect(Math.abs(plain[i] - height - 0.005)).toBeLessThan(0.005));
});

test("every set fits its frame, wide or tall", () => {
  for (const kind of ["mandelbrot", "julia", "ship"]) {
    for (const power of [2, 3, 4, 5, 8]) {
      for (const crop of ["none", "9:16"]) {
        const { width, height, heights } = fractalOf({
          "fractal.kind": kind,
          "fractal.power": power,
          "source.crop": crop,
        }).layers[0].raster;
        const border = heights.filter(
          (_, i) => i < width || i >= width * (height - 1) || (i + 1) % width < 2,
        );
        expect(Math.max(...border), `${kind} ${power} ${crop}`).toBeLessThan(0.85);
        expect(heights.some((each) => each > 0.85)).toBe(true);
      }
    }
  }
});

test("pan and zoom move the view: the crater's floor, at 0, goes where they say", () => {
  const source = fractalOf({ "fractal.x": 0.2, "fractal.y": -0.1, "fractal.zoom": 2 });
  const { width, heights } = source.layers[0].raster;
  const middle = heights.map((each, i) => (Math.abs((i % width) - 160) < 60 ? each : 1));
  const lowest = middle.indexOf(middle.reduce((a, b) => Math.min(a, b)));
  const perUnit = (180 / 2.2) * 2;
  expect(
    Math.hypot((lowest % width) - (160 - 0.2 * perUnit), lowest / width - (90 + 0.1 * perUnit)),
  ).toBeLessThan(2);
});

test("each terrain seed and each palette gives its own picture", () => {
  const terrain = (seed) => heightsOf(fractalOf({ "fractal.kind": "terrain", "fractal.seed": seed }));
  expect(meanGap(terrain(1), terrain(2))).toBeGreaterThan(0.1);
  const { options } = sourceParams["fractal.palette"];
  const corners = options.map((palette) =>
    fractalOf({ "fractal.palette": palette }).layers[0].raster.rgba.slice(0, 3).join(),
  );
  expect(new Set(corners).size).toBe(options.length);
});

test.each(sourceParams["fractal.kind"].options)(
  "a drifting %s moves smoothly, loops, and can be sought",
  (kind) => {
    const values = { ...SMALL, "fractal.kind": kind, "fractal.drift": 1, "fractal.period": 20 };
    const sources = new Sources(new Map());
    const played = Array.from({ length: 30 }, (_, tick) => heightsOf(sources.at(values, tick)));
    const gaps = played.slice(1).map((heights, i) => meanGap(heights, played[i]));
    expect(Math.min(...gaps)).toBeGreaterThan(0);
    expect(Math.max(...gaps)).toBeLessThan(2 * Math.min(...gaps));
    expect(heightsOf(fractalOf(values, 29))).toEqual(played[29]);
    expect(heightsOf(fractalOf(values, 1200 + 29))).toEqual(played[29]);
  },
);
