import { Random, toHex } from "somscape";
import { expect, test } from "vitest";
import { Sources } from "../../src/sketch/source/sources.ts";
import { fill } from "../../src/sources/text/fill.ts";
import { library } from "../helpers/library.js";

const sources = new Sources(library);
const textOf = (words, more) => sources.at({ source: "text", "text.words": words, ...more }, 0);
const pixelsOf = (words) => Buffer.from(textOf(words).layers[0].raster.rgba);

function hexAt(source, x, y) {
  const lab = [0, 0, 0];
  source.colorAt(x, y, lab);
  return toHex(lab);
}

/** How many bands of rows have ink in them. */
function linesOf(words, more) {
  const { width, height, rgba } = textOf(words, { "text.clear": true, ...more }).layers[0].raster;
  const inked = Array.from({ length: height }, (_, y) =>
    rgba.subarray(4 * y * width, 4 * (y + 1) * width).some((level, i) => i % 4 === 3 && level > 0),
  );
  return inked.filter((ink, y) => ink && !inked[y - 1]).length;
}

test("filling covers a shape's exact area, joins overlaps and leaves holes", () => {
  const area = (...contours) => fill(contours, 12, 12).reduce((sum, each) => sum + each);
  const square = [1.25, 1.5, 9.25, 1.5, 9.25, 9.5, 1.25, 9.5];
  expect(area([1, 1, 11, 1, 4.3, 9])).toBeCloseTo(40, 4);
  expect(area(square, [3, 3, 5, 3, 5, 5, 3, 5])).toBeCloseTo(64, 4);
  expect(area(square, [3, 3, 3, 5, 5, 5, 5, 3])).toBeCloseTo(60, 4);
});

test("a letter is raised ink on the ground, with its hole left open", () => {
  const source = textOf("O", { "text.from": "#112233", "text.to": "#112233", "text.ground": "#ffeedd" });
  const [hole, stroke] = [0.5, 0.5 - 0.18];
  expect([hexAt(source, 0.5, hole), hexAt(source, 0.5, stroke)]).toEqual(["#ffeedd", "#112233"]);
  expect(source.heightAt(0.5, stroke)).toBeGreaterThan(0.8);
  expect(source.heightAt(0.5, hole)).toBeLessThan(0.2);
});

test("words wrap to suit the frame, unless their lines are given", () => {
  expect(linesOf("ONE TEN TON", { "source.crop": "9:16" })).toBe(3);
  expect(linesOf("A B")).toBe(1);
  expect(linesOf("ONE TEN TON\\nNOON", { "source.crop": "9:16" })).toBe(2);
});

test("spacing parts the letters", () => {
  const between = (spacing) =>
    textOf("II", { "text.spacing": spacing, "text.clear": true }).alphaAt(0.58, 0.5);
  expect([between(0), between(0.5)]).toEqual([1, 0]);
});

test("text gives the same pixels however its accents, spaces and line ends were typed", () => {
  const clean = pixelsOf("café\nau lait");
  for (const typed of ["cafe\u0301\r\nau lait", "\ufeff café \\n au\u00a0\tlait\n", "café\rau la\u200bit"])
    expect(pixelsOf(typed).equals(clean), JSON.stringify(typed)).toBe(true);
});

test("on a clear ground, samples fall only on the letters", () => {
  const source = textOf("hi", { "text.clear": true });
  const rows = source.samples(new Random(1), 500, { position: 1 });
  for (let at = 0; at < rows.length; at += 2)
    expect(source.alphaAt(rows[at], rows[at + 1])).toBeGreaterThan(0);
});

test("no words leave the bare ground, and the longest text still fits", () => {
  expect([linesOf(""), linesOf(" \n ")]).toEqual([0, 0]);
  expect(linesOf("NOON ".repeat(400), { "text.size": 1 })).toBeGreaterThan(15);
});

test("letters that the font lacks show as boxes and are reported", () => {
  expect(linesOf("山")).toBe(1);
  expect(sources.warnings({ source: "text", "text.words": "a 山 b 山🙂" })).toEqual([
    'The font "spartan.otf" has no 山 🙂. Add a font that does.',
  ]);
  expect(sources.warnings({ source: "text", "text.words": "Größe, año\n" })).toEqual([]);
});
