import { isNumeric, type Kind, kindOf, quote, textOf } from "./cells.ts";
import type { Row } from "./rows.ts";

/** Where a table's names and rows are among the lines of its file. */
export interface Layout {
  /** One name a column: "column 3" where the file gives none. */
  readonly names: readonly string[];
  readonly header?: Row;
  /** The first line of data. */
  readonly start: number;
  /** How many cells a row must have. It may leave out the unnamed ones at the end. */
  readonly needed: number;
  /** Lines above the data that are neither data nor the header, such as a title. */
  readonly skipped: readonly number[];
}

/** Finds the header and the first row of data in a file's first rows, or takes the line that is given. */
export function findLayout(rows: readonly Row[], given?: number | "none"): Layout {
  const kinds = new Map(rows.map((row) => [row, row.cells.map(kindOf)]));
  const numbered = rows.filter((row) => kinds.get(row)!.some(isNumeric));
  if (numbered.length === 0) throw noNumbers(rows);

  const width = commonest(numbered.map((row) => row.cells.length));
  const numeric = Array.from({ length: width }, (_, column) => column).filter((column) => {
    const cells = numbered.map((row) => kinds.get(row)![column] ?? "missing");
    return cells.filter(isNumeric).length >= Math.max(1, cells.filter((kind) => kind === "word").length);
  });
  const share = (row: Row, test: (kind: Kind) => boolean): number =>
    numeric.filter((column) => test(kinds.get(row)![column] ?? "missing")).length / numeric.length;
  const isTitle = (row: Row): boolean => width > 1 && filled(row) === 1 && !isNumeric(kinds.get(row)![0]);
  const isNames = (row: Row): boolean =>
    !isTitle(row) && share(row, (kind) => kind === "word" || kind === "measure") > 0.5;
  const solid =
    rows.find((row) => share(row, (kind) => isNumeric(kind) && kind !== "measure") > 0.5) ?? numbered[0];
  const above = rows.filter((row) => row.line < solid.line);

  // With one column of numbers, one slip makes a row all words. A label repeated below gives it away.
  const isRow = ({ cells, line }: Row): boolean =>
    numeric.length === 1 &&
    cells.some(
      (cell, column) =>
        cell &&
        column !== numeric[0] &&
        numbered.some((row) => row.line > line && row.cells[column] === cell),
    );
  const candidates = above.filter((row) => isNames(row) && !isRow(row));
  const wordy = candidates.filter((row) => !numbered.includes(row));

  let header: Row | undefined;
  if (given === undefined) header = findHeader(wordy.length > 0 ? wordy : candidates);
  else if (given !== "none") header = rows.find((row) => row.line === given) ?? noHeaderAt(given);
  if (given === undefined && !header)
    refuseDoubt(above.findLast(isTitle), solid, rows[above.length + 1], numeric);

  // Under a header that was pointed out, a line of words is its second line, such as the units.
  const first = rows.find((row) => (header ? row.line > header.line && !wordy.includes(row) : !isTitle(row)));
  if (!first) throw noNumbers(rows);
  const body = rows.filter((row) => row.line >= first.line && row.cells.length === width);
  return {
    names: nameColumns(header?.cells ?? Array<string>(width).fill("")),
    header,
    start: first.line,
    needed: Math.max(...(header ? [header] : body).map(filled)),
    skipped: rows.filter((row) => row.line < first.line && row !== header).map((row) => row.line),
  };
}

/** The number of cells up to the last one that is not empty. */
export const filled = (row: Row): number => row.cells.findLastIndex(Boolean) + 1;

function findHeader(candidates: readonly Row[]): Row | undefined {
  const [last, before] = candidates.toReversed();
  if (
    before?.line + 1 !== last?.line ||
    filled(before) < filled(last) ||
    before.cells.length > last.cells.length
  )
    return last;
  throw new Error(
    `Lines ${before.line} and ${last.line} both hold words (${quote(before.cells[0])}, ${quote(last.cells[0])}), and either could name the columns. ` +
      `Delete the other, or give --header ${before.line} or --header ${last.line}.`,
  );
}

/** Refuses the two files that read as headerless tables but may well be something else. */
function refuseDoubt(
  title: Row | undefined,
  first: Row,
  second: Row | undefined,
  numeric: readonly number[],
): void {
  if (
    title &&
    first.cells.length === 2 &&
    kindOf(first.cells.join()) !== "word" &&
    title.line + 1 === first.line
  ) {
    throw new Error(
      `Line ${title.line} names one column, but line ${first.line} splits into two (${quote(first.cells[0])} and ${quote(first.cells[1])}). ` +
        "Name both columns. Or give --separator semicolon if they are one number, or --header none if the name is a title.",
    );
  }
  const [values, next] = [first, second].map((row) => numeric.map((column) => Number(row?.cells[column])));
  const step = values[1] - values[0];
  const even = values.length > 2 && step > 0 && values.every((value, i) => value === values[0] + i * step);
  const years = values[0] >= 1800 && values.at(-1)! <= 2200 && !(Math.abs(next[0] - values[0]) < 100);
  const counted = (values[0] === 0 || values[0] >= 100) && next.some((value) => value % 1);
  if (even && values.every(Number.isInteger) && (years || counted)) {
    throw new Error(
      `Line ${first.line} counts ${values.slice(0, 3).join(", ")}…, which could be column names or a row. ` +
        `Name the columns in words, or give --header ${first.line} or --header none.`,
    );
  }
}

function nameColumns(cells: readonly string[]): string[] {
  const seen = new Map<string, number>();
  return cells.map((cell, column) => {
    const name = textOf(cell) || `column ${column + 1}`;
    seen.set(name, (seen.get(name) ?? 0) + 1);
    return seen.get(name) === 1 ? name : `${name} (${seen.get(name)})`;
  });
}

/** The value that occurs most, and of those the first. */
function commonest(values: readonly number[]): number {
  const times = (value: number): number => values.filter((other) => other === value).length;
  return values.reduce((best, value) => (times(value) > times(best) ? value : best));
}

function noNumbers(rows: readonly Row[]): Error {
  if (rows.length === 0) return new Error("The table is empty.");
  const broken = rows.find((row) => row.broken);
  if (broken) return brokenQuote(broken);
  return new Error(
    `The table has no rows of numbers, up to line ${rows.at(-1)!.line}. ` +
      "Put commas, semicolons or tabs between the numbers, one row a line.",
  );
}

function noHeaderAt(line: number): never {
  throw new Error(`Line ${line} cannot be the header: it is blank, or not near the top.`);
}

/** The error for a row whose quotes do not pair up. */
export function brokenQuote(row: Row): Error {
  return new Error(
    `Line ${row.line} has a quote (") that is not closed at the end of its cell. Close it, and write a quote inside a cell twice ("").`,
  );
}
