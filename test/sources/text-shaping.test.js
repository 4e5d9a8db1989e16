import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { fontOf } from "../../src/sources/text/font.ts";
import { layOut, missingLetters } from "../../src/sources/text/layout.ts";
import { withoutWoff2 } from "../../src/sources/text/sfnt.ts";
import { loadShaper } from "../../src/sources/text/shaper.ts";

await loadShaper();
const read = (name) => readFileSync(new URL(`../fixtures/fonts/${name}`, import.meta.url));
const open = async (name, weight) => fontOf({ name, bytes: await withoutWoff2(read(name)) }, weight);
const scripts = await open("scripts.woff2");

function outlines(words, { font = scripts, spacing = 0.1, aspect = Infinity } = {}) {
  const contours = layOut({ words, font, align: "left", spacing }, aspect);
  return contours.map((contour) => contour.map((value) => Math.round(1e6 * value) + 0));
}
/** Characters in the order in which they must appear, held there by a left-to-right override. */
const leftToRight = (letters) => `\u202d${letters.join("")}\u202c`;

test("Hebrew runs from right to left", () => {
  expect(outlines("שלום")).toEqual(outlines(leftToRight(["ם", "ו", "ל", "ש"])));
});

test("Latin and digits keep their own order inside Hebrew, and brackets are mirrored", () => {
  expect(outlines("ש (ab cd) 12 ל!")).toEqual(outlines(leftToRight(["!", "ל", " 12 (ab cd) ", "ש"])));
});

test("a right-to-left paragraph wraps with its first word on top", () => {
  expect(outlines("שלום עולם", { aspect: 1 })).toEqual(outlines("שלום\nעולם"));
});

test("Arabic letters take their joined forms, and spacing does not part them", () => {
  // Unicode's presentation forms: an initial seen, a final lam-alef and an isolated meem.
  expect(outlines("سلام", { spacing: 0.3 })).toEqual(outlines("\ufeb3\ufefc\ufee1", { spacing: 0 }));
});

test("the Devanagari short i is written before its consonant, even straight after Latin", () => {
  const sizes = (words) => outlines(words).map((contour) => contour.length);
  const consonant = sizes("क");
  expect(sizes("कि").slice(-consonant.length)).toEqual(consonant);
  expect(sizes("aकि")).toEqual([...sizes("a"), ...sizes("कि")]);
});

test("only letters that cannot be drawn are missing", () => {
  expect(missingLetters("שלום a\u200c 山", scripts)).toEqual(["山"]);
});

test.each([
  ["bar.woff", "black", 0.4],
  ["bar.ttc", "default", 0.4],
  ["bar.ttc", "black", 0.7],
  ["bar-variable.ttf", "default", 0.1],
  ["bar-variable.ttf", "medium", 0.5],
])("%s is read at the %s weight", async (name, weight, width) => {
  const [bar] = layOut({ words: "I", font: await open(name, weight), align: "left", spacing: 0 }, 1);
  expect(Math.max(...bar.filter((_, i) => i % 2 === 0))).toBeCloseTo(width);
});

test.each(["bar.woff", "bar.ttc", "bar-variable.ttf"])("%s is refused when it is cut short", (name) => {
  for (const kept of [20, -30])
    expect(() => fontOf({ name, bytes: read(name).subarray(0, kept) })).toThrow(/cannot be read.*cut short/);
});
