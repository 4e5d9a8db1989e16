import { expect, test } from "vitest";
import { readColumns } from "../../src/media/import/folder/columns.ts";

test("a CSV file's rows are matched by file name, and its numbers and dates are standardized", () => {
  const csv =
    "Title,file,price,made,place\nSecond,B.JPG,30,2001-01-01,Oslo\nFirst,a.jpg,10,2003-01-01,Rome\n";
  expect(readColumns(csv, ["old/a.jpg", "b.jpg", "c.jpg"])).toEqual([
    { caption: "First", columns: [-1, 1] },
    { caption: "Second", columns: [1, -1] },
    { caption: undefined, columns: [null, null] },
  ]);
});

test("long embeddings are shortened, and like ones stay alike", () => {
  const row = (name, turn) => [name, ...Array.from({ length: 300 }, (_, i) => Math.sin(i + turn))].join();
  const csv = [row("file", 0), row("a.png", 0), row("b.png", 0.1), row("c.png", 3)].join("\n");
  const [a, b, c] = readColumns(csv, ["a.png", "b.png", "c.png"]).map(({ columns }) => columns);
  const distance = (from, to) => Math.hypot(...from.map((value, i) => value - to[i]));
  expect(a).toHaveLength(48);
  expect(distance(a, b)).toBeLessThan(distance(a, c) / 3);
});
