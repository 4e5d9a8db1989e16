import fc from "fast-check";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { readRow } from "../../src/sources/table/one-row.ts";
import { readTable } from "../../src/sources/table/read.ts";
import { measureColumns, scaleRows } from "../../src/sources/table/scaling.ts";

const CLEAN = "length,mass,kind\n5.1,1065,moth\n-4.25,980,bee\n7,1200.5,moth\n";
const VALUES = [5.1, 1065, -4.25, 980, 7, 1200.5];
const SEMICOLONS = CLEAN.replaceAll(",", ";");

const labelsOf = ({ labels }) => labels && Array.from(labels.codes, (code) => labels.values[code]);
const valuesOf = (text, options) => [...readTable(text, options).values];

describe("a file as people save it gives what the clean one gives", () => {
  test.each(
    Object.entries({
      clean: CLEAN,
      semicolons: SEMICOLONS,
      tabs: CLEAN.replaceAll(",", "\t"),
      "aligned with spaces": CLEAN.replaceAll(",", "   "),
      "decimal commas": SEMICOLONS.replaceAll(".", ","),
      "decimal commas between tabs": CLEAN.replaceAll(",", "\t").replaceAll(".", ","),
      "quoted decimal commas": CLEAN.replace(/(-?\d+)\.(\d+)/g, '"$1,$2"'),
      "thousands commas": CLEAN.replace("1065", '"1,065"').replace("1200.5", '"1,200.5"'),
      "thousands points": SEMICOLONS.replaceAll(".", ",").replace("1065", "1.065").replace("1200", "1.200"),
      "thousands spaces": CLEAN.replace("1065", "1\u202f065"),
      "a byte-order mark": Buffer.from(`\ufeff${CLEAN}`),
      "UTF-16": Buffer.from(`\ufeff${CLEAN}`, "utf16le"),
      CRLF: CLEAN.replaceAll("\n", "\r\n"),
      "mixed line ends": CLEAN.replace("\n", "\r").replace("\n", "\r\n"),
      "blank rows": `\n${CLEAN.replaceAll("\n", "\n  \n,,\n")}`,
      "a title": `Insects of 2024\n\n${CLEAN}`,
      "a title with a comma": `Insects, weighed\n${CLEAN}`,
      "a title padded by a spreadsheet": `Insects;;\n;;\n${SEMICOLONS}`,
      "export details": `Exported,2024-03-01,\nRows,3,\n\n${CLEAN}`,
      "a separator hint": `sep=;\n${SEMICOLONS}`,
      "every cell quoted": CLEAN.replace(/[^,\n]+/g, '"$&"'),
      "spaces before quotes": CLEAN.replace(/,([a-z]+)/g, ', "$1" '),
      "trailing separators": CLEAN.replaceAll("\n", ",\n"),
      "a typographic minus": CLEAN.replace("-", "−"),
      "an index column": ",length,mass,kind\n0,5.1,1065,moth\n1,-4.25,980,bee\n2,7,1200.5,moth",
      "a total row": `${CLEAN}7.85,3245.5,Total\n`,
    }),
  )("%s", (_, file) => {
    const table = readTable(file);
    expect(table.columns).toEqual(["length", "mass"]);
    expect([...table.values]).toEqual(VALUES);
    expect(labelsOf(table)).toEqual(["moth", "bee", "moth"]);
    expect(table.labels.values).toEqual(["moth", "bee"]);
  });

  test("with no header, the first row is kept", () => {
    const table = readTable(CLEAN.slice(CLEAN.indexOf("\n")));
    expect(table).toMatchObject({ named: false, columns: ["column 1", "column 2"] });
    expect([...table.values]).toEqual(VALUES);
  });

  test.each([
    ["1\n2\n3", [1, 2, 3]],
    ["height\n1.5\n2", [1.5, 2]],
    ["0,0\n1,1", [0, 0, 1, 1]],
    ["1,5;2,5\n3,5;4", [1.5, 2.5, 3.5, 4]],
    ["255 128 200\n100 200 100", [255, 128, 200, 100, 200, 100]],
    ["1,2,3\n4,5,6", [1, 2, 3, 4, 5, 6]],
    ["a,b\n1.234,2\n3,4", [1.234, 2, 3, 4]],
    ["x,y,z\n,,3\n4,5,6", [NaN, NaN, 3, 4, 5, 6]],
    [",,3\n4,5,6", [NaN, NaN, 3, 4, 5, 6]],
    ["5cm,10cm\n1,2", [1, 2]],
    ["name,2019 sales,2020 sales\nAda,1,2", [1, 2]],
    ["a\tb\nNew York 1\t2\nOld Town 3\t4", [2, 4]],
  ])("a small table: %j", (text, values) => expect(valuesOf(text)).toEqual(values));

  test("any numbers and labels survive being written and read", () => {
    const number = fc.double({ min: -1e12, max: 1e12, noNaN: true }).map((value) => value + 0);
    const label = fc.stringMatching(/^[a-z]{5}[ ,;"'a-z]{0,8}[a-z]$/);
    const rows = fc.array(fc.tuple(number, label, number), { minLength: 1, maxLength: 12 });
    const survives = fc.property(
      rows,
      fc.constantFrom(",", ";", "\t"),
      fc.boolean(),
      (data, delimiter, header) => {
        const table = readTable(Papa.unparse(header ? [["x", "name", "y"], ...data] : data, { delimiter }));
        expect([...table.values]).toEqual(data.flatMap(([x, , y]) => [x, y]));
        expect(labelsOf(table)).toEqual(data.map(([, name]) => name));
      },
    );
    fc.assert(survives, { seed: 1, numRuns: 200 });
  });
});

describe("what cannot be read is named", () => {
  const long = (last) => `a,b\n${"1,2\n".repeat(1000)}${last}`;
  test.each([
    ["a workbook", Buffer.from("PK\x03\x04\x14\0"), /workbook.*CSV UTF-8/],
    ["a short row", "a,b,c\n1,2,3\n\n4,5\n", /Line 4 has 2 cells.*before column 3 \(c\)/],
    ["a long row", "1,2\n3,4\n5,6,7\n", /Line 3 has 3 cells.*column 3 \("7"\)/],
    ["a short first row", "1\n3,4,5\n6,7,8", /Line 1 has 1 cell/],
    ["a word among numbers", "a,b\n1,2\n3,oops\n5,6", /Line 3, column 2 \(b\) holds "oops"/],
    ["a word in the first row", "oops,2\n3,4\n5,6", /Line 1, column 1 holds "oops"/],
    ["words in the first row", "a,b,c\n1,bad,worse\n3,4,5\n5,6,7", /Line 2, column 2 \(b\)/],
    ["a word in the only number of the first row", "oops,bee\n1,bee\n2,moth", /Line 1, column 1/],
    ["an open quote in a title", '"Insects\n1,"bee"\n2,moth\n3,bee', /Line 1 has a quote/],
    ["as many words as numbers", "a,b\n1,x\n3,4", /Line 2, column 2 \(b\) holds "x"/],
    ["a word far down", long("3,oops"), /Line 1002, column 2/],
    ["a word after a quoted line break", 'a,b\n1,"two\nlines"\nx,y\n3,z', /Line 4, column 1/],
    ["a repeated header", "a,b\n1,2\na,b\n3,4", /Line 3, column 1/],
    ["units in every cell", "a,b\n1,5 kg\n2,7 kg", /Line 2, column 2 \(b\) holds "5 kg"/],
    ["infinity", "a,b\n1,2\n1e999,3", /Line 3, column 1.*finite/],
    ["an open quote", 'a,b\n1,x\n2,"y\n3,z', /Line 3 has a quote/],
    ["two decimal marks", "a;b\n1,5;2\n3;4.5", /Line 2, column 1.*line 3, column 2/],
    ["no rows", "a,b\n", /no rows of numbers/],
    ["nothing", " \n", /empty/],
    ["too many columns", "1,".repeat(5000), /limit is 4,096/],
    ["too many lines", "1\n".repeat(5_000_001), /limit is 5,000,000/],
    ["too many cells", `${"1,".repeat(999)}1\n${"\n".repeat(60_000)}`, /limit is 50,000,000/],
  ])("%s", (_, text, message) => expect(() => readTable(text)).toThrow(message));
});

describe("what is ambiguous asks for an option, which settles it", () => {
  test.each([
    ["a;b\n1.065;2\n980;3", /Line 2, column 1.*--decimal/, { decimal: "comma" }, [1065, 2, 980, 3]],
    ["a\tb\n1,065\t2", /--decimal/, { decimal: "point" }, [1065, 2]],
    ["height\n1,5\n2,25", /--separator semicolon/, { separator: "semicolon" }, [1.5, 2.25]],
    ["a,b\ncm,kg\n1,2", /--header 1 or --header 2/, { header: 1 }, [1, 2]],
    ["town,2019,2020,2021\nAyr,5,6,8", /--header 1 or --header none/, { header: 1 }, [5, 6, 8]],
    ["x,room\n1,12\n2,lobby", /--label 2/, { label: "2" }, [1, 2]],
    [Buffer.from("x,name\n1,Zoë", "latin1"), /Line 2 is not UTF-8/, { encoding: "latin1" }, [1]],
  ])("%j", (text, message, options, values) => {
    expect(() => readTable(text)).toThrow(message);
    expect(valuesOf(text, options)).toEqual(values);
  });
});

test("empty cells are missing values, and are reported", () => {
  const table = readTable("a,b,kind\n1,,NA\nn/a,4,\n,,lost\n5,6,x");
  expect([...table.values]).toEqual([1, NaN, NaN, 4, 5, 6]);
  expect(labelsOf(table)).toEqual(["NA", undefined, "x"]);
  expect(table.notes.join()).toMatch(/1 row with no numbers, starting at line 4.*2 missing values.*line 2/);
});

test("of several text columns, the one most like a class gives the labels", () => {
  const text = "id,x,color\nA-1,1,red\nA-2,2,blue\nA-3,3,red";
  expect(readTable(text).labels.name).toBe("color");
  expect(readTable(text, { label: "ID" }).labels.name).toBe("id");
});

test("columns are scaled by their ranges, and a constant one becomes 0", () => {
  const columns = measureColumns(readTable("1700000000001,5\n1700000000005,5"));
  expect([...scaleRows([1700000000002, 9, NaN, NaN], columns)]).toEqual([0.25, 0, NaN, NaN]);
});

test("a typed row takes any separator, gaps and a label", () => {
  const names = ["a", "b", "c"];
  for (const text of ["1.5, ?, 3", "1,5; ; 3", "1.5 ? 3", "1,5 ? 3", "1.5,,3,moth", "moth\t1.5\t\t3"]) {
    expect(readRow(text, names), text).toEqual([1.5, NaN, 3]);
  }
  expect(() => readRow("1, 2", names)).toThrow(/2 values, and needs 3/);
  expect(() => readRow("1, x, 3", names)).toThrow(/Value 2 \(b\)/);
});
