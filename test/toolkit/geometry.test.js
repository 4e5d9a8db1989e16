import { describe, expect, test } from "vitest";
import {
  circleWeights,
  cutPanes,
  fanPanes,
  growRing,
  lightSheet,
  Outline,
  project,
  Random,
  smoothRing,
  Som,
  traceRing,
} from "../../src/index.ts";

const SQUARE = { left: 0, top: 0, width: 1, height: 1 };

describe("rings", () => {
  test("a ring doubles and halves to stay just above the wanted size", () => {
    let ring = new Som({ width: 8, height: 1, dimensions: 2, wrap: true, weights: circleWeights(8, SQUARE) });
    const sizes = [8, 9, 100, 120, 5000, 60].map((wanted) => (ring = growRing(ring, wanted, 1024)).size);
    expect(sizes).toEqual([8, 16, 128, 128, 1024, 64]);
  });

  test("a curve traced through points on a circle stays on it", () => {
    const traced = traceRing(circleWeights(24, SQUARE), 100);
    circleWeights(100, SQUARE).forEach((value, i) => expect(traced[i]).toBeCloseTo(value, 3));
  });

  test("smoothing spreads a value evenly both ways, across the ring's seam", () => {
    const values = new Float32Array(100);
    values[0] = 1;
    smoothRing(values, 2);
    expect(values.reduce((sum, value) => sum + value)).toBeCloseTo(1, 2);
    for (const i of [1, 2, 5]) expect(values[100 - i]).toBeCloseTo(values[i], 3);
  });
});

describe("panes", () => {
  const random = new Random(1);
  const sites = new Float32Array(1200).map(() => random.range(-0.1, 1.1));
  const squaredTo = (site, x, y) => (sites[2 * site] - x) ** 2 + (sites[2 * site + 1] - y) ** 2;

  test.each([
    [0, 1],
    [1, Math.PI / 4],
  ])("cover an outline rounded by %d just once", (round, area) => {
    const { points, triangles } = fanPanes(cutPanes(sites, new Outline(SQUARE, round)));
    let covered = 0;
    for (let i = 0; i < triangles.length; i += 3) {
      const [a, b, c] = [0, 1, 2].map((k) => points.subarray(2 * triangles[i + k]));
      covered += Math.abs((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2;
    }
    expect(covered).toBeCloseTo(area, 2);
  });

  test("each seam is drawn once, midway between its two sites, on an unbroken path", () => {
    const { seams, sides, paths } = cutPanes(sites, new Outline(SQUARE, 0));
    const pairs = new Set();
    for (const path of paths) {
      for (let i = 0; i < path.length; i += 2) {
        const end = path[i];
        const [x, y] = seams.subarray(2 * end);
        pairs.add([sides[end], sides[end + 1]].sort().join());
        expect(squaredTo(sides[end], x, y)).toBeCloseTo(squaredTo(sides[end + 1], x, y), 5);
        expect(i === 0 || (x === seams[2 * end - 2] && y === seams[2 * end - 1])).toBe(true);
      }
    }
    expect(pairs.size).toBe(sides.length / 2);
    // Three seams meet at every joint, so a path must end at each: no paths can average over 3 seams.
    expect(pairs.size).toBeGreaterThan(2.4 * paths.length);
  });
});

describe("space", () => {
  const orbit = { turn: 0, tilt: 90, distance: 2, height: 0, zoom: 1 };

  test("from straight above the ground is unchanged, and what is halfway to the eye looks twice as large", () => {
    const { points, depths } = project(Float32Array.of(0.7, 0.4, 0, 0.7, 0.4, 1), orbit);
    [0.7, 0.4, 0.9, 0.3].forEach((value, i) => expect(points[i]).toBeCloseTo(value, 5));
    expect(depths[1]).toBeLessThan(depths[0]);
  });

  test("the eye is on the line of sight through the middle of the frame", () => {
    const slanted = { ...orbit, turn: 70, tilt: 30 };
    const [x, y, z] = project(new Float32Array(), slanted).eye;
    const { points } = project(Float32Array.of((x + 0.5) / 2, (y + 0.5) / 2, z / 2), slanted);
    for (const value of points) expect(value).toBeCloseTo(0.5, 5);
  });

  test("a wall shades the level ground behind it, and not that in front or far beyond", () => {
    const side = 50;
    const space = new Float32Array(3 * side * side);
    for (let node = 0; node < side * side; node++) {
      space.set(
        [(node % side) / side, Math.floor(node / side) / side, node % side === 10 ? 0.15 : 0],
        3 * node,
      );
    }
    const row = lightSheet(space, { width: side, height: side }, [0.5, 2, 1]).sun.subarray(40 * side);
    expect(row[5]).toBeGreaterThan(0.4);
    expect(row[14]).toBe(0);
    expect(row[40]).toBeCloseTo(row[5], 2);
  });
});
