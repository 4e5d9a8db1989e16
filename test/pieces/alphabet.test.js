import { expect, test } from "vitest";
import { countSorts, locate } from "../../sketches/alphabet/type.ts";
import { readPatch } from "../../src/index.ts";

const sourceOf = (color, alphaAt = () => 1) => ({
  alphaAt,
  colorAt: (x, y, out, at) => out.set(color(x, y), at),
});
/** The deviation of 8 evenly spaced points over a length of 1. */
const RAMP = Math.sqrt(63 / 768);

test("a ramp across a patch is one term, as large as its deviation", () => {
  const { form, color, contrast, cover } = readPatch(
    sourceOf((x) => [x, -0.1 * x, 0.2]),
    0,
    0,
    1,
  );
  form.forEach((term, k) => expect(term).toBeCloseTo(k === 1 ? RAMP : 0, 4));
  [0.5, -0.05, 0.2].forEach((mean, i) => expect(color[i]).toBeCloseTo(mean, 5));
  [RAMP, -0.1 * RAMP, 0].forEach((change, i) => expect(contrast[i]).toBeCloseTo(change, 5));
  expect(cover).toBeCloseTo(1);
});

test("the terms of a cubic patch account for all its variance", () => {
  const { form, contrast } = readPatch(
    sourceOf((x, y) => [x * x * x * y - y * y * y + x * x, 0, 0]),
    -1,
    -1,
    2,
  );
  expect(Math.hypot(...form)).toBeCloseTo(contrast[0], 4);
});

test("clear pixels add nothing to a patch", () => {
  const { form, color, cover } = readPatch(
    sourceOf(
      (x) => [x < 0.5 ? 0.8 : 0, 0, 0],
      (x) => +(x < 0.5),
    ),
    0,
    0,
    1,
  );
  expect(Math.hypot(...form)).toBeCloseTo(0, 5);
  expect(color[0]).toBeCloseTo(0.8, 5);
  expect(cover).toBeCloseTo(0.5);
});

test("every smaller sort lies inside its parent, which is twice its size", () => {
  expect(countSorts(3)).toBe(9 + 36 + 144);
  for (let sort = 9; sort < countSorts(3); sort++) {
    const own = locate(sort, 3);
    const parent = locate(own.parent, 3);
    expect(parent.side).toBeCloseTo(2 * own.side);
    for (const axis of ["x", "y"])
      expect([0, 1]).toContain(Math.round((own[axis] - parent[axis]) / own.side));
  }
});
