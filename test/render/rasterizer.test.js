import { expect, test, vi } from "vitest";
import { Random } from "../../src/math/random.ts";
import { dotBatch, lineBatch, meshBatch } from "../../src/render/geometry.ts";
import { Rasterizer } from "../../src/render/rasterizer.ts";
import { cellTriangles } from "../../src/toolkit/geometry/lattice.ts";
import { scratch, withScratch, withWeights } from "../../src/toolkit/scratch.ts";
import { Som } from "../../src/som/index.ts";

vi.stubGlobal("ImageData", function (data) {
  this.data = data;
});

// Wide enough to be drawn in three bands, with rows that are no whole number of vectors. A unit is a pixel.
const size = { width: 3001, height: 41 };
const frame = { ...size, scale: 1, turn: 0, left: 0, top: 0, seen: { ...size, left: 0, top: 0 } };

/** The pixels of some batches, each of which is made only as it is drawn. */
function drawn(makers, ground) {
  const rasterizer = new Rasterizer();
  rasterizer.begin(frame);
  for (const make of makers) rasterizer.add(make());
  return rasterizer.finish(undefined, ground).data;
}

test("a mesh of uneven triangles covers every pixel once, and a clear frame keeps its color", () => {
  const random = new Random(1);
  // Many corners lie exactly on pixels' centers, and the outer ones far outside the frame.
  const place = (at, last, step) => (at === 0 ? -900 : at === last ? 9000 : at * step + random.int(5) / 2);
  const points = Float32Array.from({ length: 2 * 100 * 6 }, (_, i) =>
    i % 2 ? place(Math.floor(i / 200), 5, 8) : place((i / 2) % 100, 99, 30),
  );
  const mesh = {
    points,
    triangles: cellTriangles({ width: 100, height: 6 }),
    color: "#ff0000",
    opacity: 0.4,
  };
  const pixels = new Uint32Array(drawn([() => meshBatch(mesh, frame)]).slice().buffer);
  expect(new Set(pixels)).toEqual(new Set([(102 * 2 ** 24 + 255) >>> 0]));
});

test("a line and a dot leave as much ink as their areas, where they were put, and broken points leave none", () => {
  const line = {
    points: Float32Array.of(100, 5, 130, 35, NaN, 3),
    width: 3,
    color: "#ffffff",
    paths: [
      [0, 1],
      [2, 0],
      [1, 7],
    ],
  };
  const dot = { points: Float32Array.of(2000, 14, Infinity, 9), size: 26, color: "#ffffff" };
  const pixels = drawn([() => lineBatch(line, frame), () => dotBatch(dot, frame)], "#000000");
  const [inks, heights] = [
    [0, 0],
    [0, 0],
  ];
  for (let i = 0; i < pixels.length / 4; i++) {
    const which = Number(i % size.width > 1000);
    inks[which] += pixels[4 * i] / 255;
    heights[which] += (pixels[4 * i] / 255) * (Math.floor(i / size.width) + 0.5);
  }
  expect(inks[0] / (3 * 30 * Math.SQRT2)).toBeCloseTo(1, 1);
  expect(inks[1] / (Math.PI * 13 ** 2)).toBeCloseTo(1, 2);
  expect(heights[1] / inks[1]).toBeCloseTo(14, 1);
});

test("scratch arrays start as asked and never overlap, and one made outside a drawing is the caller's to keep", () => {
  const kept = scratch(2).fill(7);
  for (const length of [3, 2, 9]) {
    withScratch(() => {
      const [zeros, copy] = [scratch(length), scratch(kept)];
      expect([...zeros]).toEqual(Array(length).fill(0));
      zeros.fill(1);
      expect([...copy]).toEqual([7, 7]);
      copy.fill(2);
    });
  }
  expect([...kept]).toEqual([7, 7]);
});

test("weights that are lent inside a drawing leave its scratch arrays alone", () => {
  const som = new Som({ width: 2, height: 1, dimensions: 1, weights: [3, 4] });
  withScratch(() => {
    const before = scratch(2).fill(1);
    withWeights(som, (weights) => som.setWeights(weights.reverse()));
    const after = scratch(2).fill(2);
    expect([...before, ...after, ...som.weights()]).toEqual([1, 1, 2, 2, 4, 3]);
  });
});
