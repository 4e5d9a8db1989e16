import { expect, test } from "vitest";
import { sketches } from "../../sketches/index.ts";
import references from "../../src/doctor/references.json";
import { findFault, THUMBNAIL, thumbnailOf } from "../../src/doctor/thumbnail.ts";

const { width, height } = THUMBNAIL;
const thumbnails = Object.entries(references).map(([id, text]) => [id, [...Buffer.from(text, "base64")]]);
const chunks = (list, size) =>
  Array.from({ length: list.length / size }, (_, i) => list.slice(i * size, (i + 1) * size));

test("every built-in piece has a reference: draw them with npm run references", () =>
  expect(Object.keys(references)).toEqual([...sketches.keys()]));

test.each(thumbnails)(
  "%s passes with a renderer's noise, and fails if blank, flipped or wrongly colored",
  (_, right) => {
    const noisy = right.map((level, i) => level + ((i * 7) % 5) - 2);
    const faultOf = (levels) => findFault(levels.flat(), right);
    expect(faultOf(noisy)).toBeUndefined();
    expect(faultOf(right.map((_, i) => right[i % 3]))).toBe("blank");
    expect(faultOf(chunks(noisy, 3 * width).reverse())).toBe("upside down");
    expect(faultOf(chunks(noisy, 3).map((color) => color.reverse()))).toBe("wrongly colored");
    expect(faultOf(noisy.map((level) => 255 - level))).toBe("unlike its reference");
  },
);

test("a thumbnail has the mean of each cell", () => {
  const data = Array.from({ length: 4 * width * height }, (_, pixel) => [
    pixel % 2 ? 100 : 200,
    pixel >> 6,
    7,
    255,
  ]);
  const thumbnail = thumbnailOf({ width: 2 * width, height: 2 * height, data: data.flat() });
  expect([thumbnail.slice(0, 3), thumbnail.slice(-3)]).toEqual([
    [150, 0, 7],
    [150, height - 1, 7],
  ]);
});
