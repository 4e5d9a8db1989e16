import { readFileSync } from "node:fs";
import fc from "fast-check";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { workbookAsCsv } from "../../src/media/import/workbook.ts";
import { readRow } from "../../src/sources/table/one-row.ts";
import { readTable } from "../../src/sources/table/read.ts";
import { measureColumns, scaleRows } from "../../src/sources/table/scaling.ts";

const CLEAN = "length,mass,kind\n5.1,1065,moth\n-4.25,980,bee\n7,1200.5,moth\n";
const VALUES = [5.1, 1065, -4.25, 980, 7, 1200.5];
const SEMICOLONS = CLEAN.replaceAll(",", ";");

const labelsOf = ({ labels }) => labels && Array.from(labels.codes, (code) => labels.values[code]);
const valuesOf = (text, options) => [...readTable(text, options).values];

function thrownBy(attempt) {
  try {
    attempt();
  } catch (error) {
    return error;
  }
}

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
      "an index with decimals": ",length,mass,kind\n0.0,5.1,1065,moth\n1.0,-4.25,980,bee\n2.0,7,1200.5,moth",
      "negatives in brackets": CLEAN.replace("-4.25", "(4.25)"),
      "a trailing minus": CLEAN.replace("-4.25", "4.25-"),
      "a line of units": CLEAN.replace("\n", "\n,g,\n"),
      "a Markdown fence": `\`\`\`csv\n${CLEAN}\`\`\`\n`,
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

describe("what is ambiguous is asked, and an answer settles it", () => {
  test.each([
    ["a;b\n1.065;2\n980;3", /Line 2, column 1/, "It is 1065", [1065, 2, 980, 3]],
    ["a\tb\n1,065\t2", /thousands or a fraction/, "It has three decimals", [1.065, 2]],
    ["height\n1,5\n2,25", /splits into two/, "1,5 is one number", [1.5, 2.25]],
    ["a,b\ncm,kg\n1,2", /Lines 1 and 2/, "Line 1 names the columns", [1, 2]],
    ["town,2019,2020,2021\nAyr,5,6,8", /counts 2019/, "Line 1 names the columns", [5, 6, 8]],
    ["0,1,2\n7,8,5", /counts 0, 1, 2/, "It is a row", [0, 1, 2, 7, 8, 5]],
    ["x,room\n1,12\n2,lobby", /"lobby"/, "The column holds labels", [1, 2]],
    [Buffer.from("x,name\n1,Zoë", "latin1"), /Line 2 is not UTF-8/, '"Zoë" (windows-1252)', [1]],
  ])("%j", (text, message, answer, values) => {
    const question = thrownBy(() => readTable(text));
    expect(question.message).toMatch(message);
    expect(question.message).not.toContain("--");
    const { header, ...options } = question.answers.find(({ label }) => label === answer).values;
    expect(valuesOf(text, { ...options, header: Number(header) || header })).toEqual(values);
  });
});

describe("a table as other programs write it", () => {
  const NAMED = ["height", "share"];
  test.each([
    ["pandas, from an array", ",0,1\n0,1.5,20.0\n1,1.75,35.0\n", ["0", "1"]],
    ["pandas, saved twice", ",Unnamed: 0,height,share\n0,0,1.5,20\n1,1,1.75,35\n", NAMED],
    ["pandas, after reset_index", "index,height,share\n3,1.5,20\n0,1.75,35\n", NAMED],
    ["pandas, printed", "   height  share\n0    1.50     20\n1    1.75     35", NAMED],
    ["NumPy", "# height share\n1.500000000000000000e+00 2e+01\n1.75e+00 3.5e+01\n# the end\n", NAMED],
    ["NumPy, with commas", "# height,share\n1.5,20\n1.75,35\n", NAMED],
    ["NumPy, with a title", "# Trees measured in 2024\n1.5 20\n1.75 35\n", ["column 1", "column 2"]],
    ["R's write.table", '"height" "share"\n"1" 1.5 20\n"2" 1.75 35\n', NAMED],
    ["R's write.table, with row names", "height\tshare\nOld oak\t1.5\t20\nElm\t1.75\t35\n", NAMED],
    ["R's write.csv2", '"";"height";"share"\n"1";1,5;20\n"2";1,75;35\n', NAMED],
    ["SOM_PAK", "2\n#n height share\n1.5 20 old oak\n# a comment\n1.75 35\n", NAMED],
    ["a SOM_PAK codebook", "2 hexa 2 1 bubble\n1.5 20\n1.75 35 elm\n", ["column 1", "column 2"]],
    ["ESOM", "% 2\n% 3\n% 9\t1\t1\n% Key\theight\tshare\n1\t1.5\t20\n2\t1.75\t35\n", NAMED],
    [
      "SOMLib",
      "$TYPE vec\n$XDIM 2\n$YDIM 1\n$VEC_DIM 2\n1.5 20 oak\n1.75 35 elm\n",
      ["column 1", "column 2"],
    ],
    ["Excel, with percentages", "height,share\n1.5,20%\n1.75,35%\n", NAMED],
    ["a French Excel", "height;share\n1,50\u00a0€;20\u202f%\n1,75\u00a0€;35\u202f%\n", NAMED],
    ["a database", "height,customer_id,share\n1.5,907,20\n1.75,907,35\n", NAMED],
  ])("%s", (_, text, columns) => {
    const table = readTable(text);
    expect(table.columns).toEqual(columns);
    expect([...table.values]).toEqual([1.5, 20, 1.75, 35]);
  });

  test.each([
    ["0,1,2\n1.5,20.0,3.25", [1.5, 20, 3.25]],
    [",height\n0,1.5\n1,2.5", [1.5, 2.5]],
    ['"height"\n"1" 1.5\n"2" 2.5', [1.5, 2.5]],
    ['a,b\n"$1,200",($3.50)\n $-   ,-$2', [1200, -3.5, 0, -2]],
    ["a;b\nCHF 1'200.50;3 kr\nCHF 3;R$ 4", [1200.5, 3, 3, 4]],
    ['a,b\n"₹1,00,000",%20', [100_000, 20]],
    ["(1),(2)\n1,2\n3,4", [1, 2, 3, 4]],
    ["25%,50%\n1,2\n3,4", [1, 2, 3, 4]],
    ["a,b,c\nNone,<NA>,1\n#DIV/0!,#NV,2\n3,4,.", [NaN, NaN, 1, NaN, NaN, 2, 3, 4, NaN]],
    ["2\n1 x\n3 4", [1, NaN, 3, 4]],
    ["hex,r\n#ff0000,1\n#00ff00,2", [1, 2]],
  ])("%j", (text, values) => expect(valuesOf(text)).toEqual(values));

  test("a workbook gives its first sheet with numbers, on the lines that Excel shows", async () => {
    const table = readTable(
      await workbookAsCsv(readFileSync(new URL("../fixtures/trees.xlsx", import.meta.url))),
    );
    expect(table.columns).toEqual(NAMED);
    expect([...table.values]).toEqual([1.5, 0.2, 1.125, 1200]);
    expect([...table.lines]).toEqual([4, 5]);
    expect(labelsOf(table)).toEqual(["old oak", "Größe"]);
  });
});

describe("a column that identifies the rows is never learned silently", () => {
  const counted = (rows) => Array.from({ length: rows }, (_, i) => `${101 + i},${(i * i) % 7}`).join("\n");
  test.each([
    [counted(12), 1, /Left out column 1/],
    [counted(4), 2, /learns column 1, which may only identify/],
    ["customer,x\n1563460,1\n1564731,2\n1561930,4", 2, /learns column 1/],
    ["PassengerId,x\n7,1\n3,2", 1, /Left out column 1/],
    ["key,volcano\n7,1\n7,2", 2, /^$/],
  ])("%j", (text, columns, note) => {
    expect(readTable(text).columns).toHaveLength(columns);
    expect(readTable(text).notes.join()).toMatch(note);
    expect(readTable(text, { learnIds: true }).columns).toHaveLength(2);
  });
});

test("a line pasted from the file is read as the file was", () => {
  const { columns, format } = readTable('id,name,a,b\n1,F,2.5,980\n2,G,3,"3,100"');
  for (const line of ['2,G,3,"3,100"', 'G,3,"3,100"', "3; 3,100", "3, 3100"])
    expect(readRow(line, columns, format), line).toEqual([3, 3100]);
  const german = readTable("a;b\n2,5;1.200");
  expect(readRow("3;3.100", german.columns, german.format)).toEqual([3, 3100]);
  expect(readRow("3, 3.100", german.columns, german.format)).toEqual([3, 3.1]);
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
