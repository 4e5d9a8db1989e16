import { expect, test } from "vitest";
import { readColumns as readBytes } from "../../src/media/import/folder/columns.ts";

const readColumns = (file, paths) => readBytes(Buffer.from(file), paths);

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

const PATHS = ["poppies.jpg", "café.jpg", "sea.jpg"];
const CLEAN = `file,title,width,made
poppies.jpg,Poppies,12.5,1990-07-29
café.jpg,Café,1030.25,1988-09-16
sea.jpg,Sea,7.75,2001-01-04
`;
const european = CLEAN.replaceAll(",", ";").replace(/(\d)\.(\d)/g, "$1,$2");
const dated = (form) => CLEAN.replace(/(\d{4})-(\d\d)-(\d\d)/g, form);

test.each([
  ["semicolons and decimal commas", european],
  ["a thousands mark", european.replace("1030", "1.030")],
  ["tabs and Windows line ends", CLEAN.replaceAll(",", "\t").replaceAll("\n", "\r\n")],
  ["Excel's separator line", `sep=;\n${european}`],
  ["a title and an empty row above the header", `Works on loan, 2024\n,,,\n${CLEAN}`],
  ["an absent picture first", CLEAN.replace("\n", "\ngone.jpg,Title,3.5,1900-01-01\n")],
  ["UTF-16", Buffer.from(`\ufeff${CLEAN}`, "utf16le")],
  ["accents stored apart", CLEAN.normalize("NFD")],
  ["whole paths", CLEAN.replace(/^(?=.*jpg)/gm, "C:\\Works\\")],
  ["no extensions", CLEAN.replaceAll(".jpg", "")],
  ["a first column that counts the rows", CLEAN.replace(/^(?=.)/gm, (_, at) => `${at || ""},`)],
  ["German dates", dated("$3.$2.$1")],
  ["British dates", dated("$3/$2/$1")],
  ["American dates with a time", dated("$2/$3/$1 12:00 AM")],
  [
    "named months",
    CLEAN.replace("1990-07-29", "29-Jul-1990")
      .replace("1988-09-16", '"Sept. 16, 1988"')
      .replace("2001-01-04", "4 January 2001"),
  ],
])("a file with %s reads as the clean one does", (_, file) => {
  const clean = readColumns(CLEAN, PATHS);
  expect(clean.map(({ columns }) => columns.filter(Number.isFinite).length)).toEqual([2, 2, 2]);
  expect(readColumns(file, PATHS)).toEqual(clean);
});

test.each([
  ["days and months in doubt", dated("$2/03/$1"), /"07\/03\/1990" in column 4 \(made\).*day or/],
  ["days and months both ways", dated("$3/$2/$1").replace("16/09", "09/16"), /day or its month first/],
  ["years of two digits", dated("$3/$2/$1").replace(/\/(19|20)/g, "/"), /"29\/07\/90".*century/],
  ["both decimal marks", european.replace("7,75", "7.75"), /Line 2.*decimal comma.*line 4/],
  ["a comma in a title", CLEAN.replace("Sea", "Sea, calm"), /Line 4 has 5 cells/],
  ["another encoding", Buffer.from(CLEAN, "latin1"), /Line 3 is not UTF-8/],
])("a file with %s is refused", (_, file, cause) => {
  expect(() => readColumns(file, PATHS)).toThrow(cause);
});

test("bare years fall among dates, and catalog numbers are not dates", () => {
  const csv =
    "file,made,number\npoppies.jpg,1890-07-29,14.40.62\ncafé.jpg,1891,29.100.5\nsea.jpg,1890,1979.48.1";
  const [middle, late, early] = readColumns(csv, PATHS).map(({ columns }) => columns);
  expect(middle).toHaveLength(1);
  expect([early[0] < middle[0], middle[0] < late[0]]).toEqual([true, true]);
});

test("pictures of one name in two folders each take their own row", () => {
  const csv = "file,title\nworks/Old/a.jpg,Early\na.jpg,Plain\nnew\\a.jpg,Late";
  const captions = readColumns(csv, ["a.jpg", "new/a.jpg", "old/a.jpg"]).map(({ caption }) => caption);
  expect(captions).toEqual(["Plain", "Late", "Early"]);
});

test("a file that names no picture gives nothing", () => {
  expect(readColumns(Buffer.from("day,café\nMonday,12\n", "latin1"), PATHS)).toBeUndefined();
  expect(readColumns("", PATHS)).toBeUndefined();
});
