import { Question } from "../../math/question.ts";
import { isNumeric, type CellKind, kindOf, quote, signOf, textOf } from "./cells.ts";
import type { Row } from "./rows.ts";
import type { TableOptions } from "./table.ts";

/** Where a table's names and rows are among the lines of its file. */
export interface Layout {
  /** One name a column: "column 3" where the file gives none. */
  readonly names: readonly string[];
  readonly header?: Row;
  /** The first rows of data. */
  readonly body: readonly Row[];
  /** How many cells a row must have. It may leave out the unnamed ones at the end. */
  readonly needed: number;
  /** How many lines above the data are not the header, such as a title. */
  readonly skipped: number;
}

/** Finds the header and the first row of data in a file's first rows, or takes the line that is given. */
export function findLayout(sample: readonly Row[], { header: given, learnIds }: TableOptions): Layout {
  const numbered = sample.filter((row) => !row.comment && row.cells.map(kindOf).some(isNumeric));
  if (numbered.length === 0) throw noNumbers(sample);
  const widths = numbered.map((row) => row.cells.length);
  const times = (width: number): number => widths.filter((other) => other === width).length;
  const width = widths.reduce((best, next) => (times(next) > times(best) ? next : best));
  const rows = sample.flatMap((row) => align(row, width, numbered));
  const kinds = new Map(rows.map((row) => [row, row.cells.map(kindOf)]));
  const kindAt = (row: Row, column: number): CellKind => kinds.get(row)![column] ?? "missing";

  const numeric = [...Array(width).keys()].filter((column) => {
    const cells = numbered.map((row) => kindAt(row, column));
    return cells.filter(isNumeric).length >= Math.max(1, cells.filter((kind) => kind === "word").length);
  });
  const mostly = (test: (column: number) => boolean): boolean =>
    numeric.filter(test).length > numeric.length / 2;
  // "25%" or "(1)" is a name above plain numbers, and a number above others like it.
  const isMarked = ({ cells }: Row, at: number): boolean =>
    !!signOf(cells[at] ?? "") || cells[at]?.[0] === "(";
  const isName = (row: Row, at: number): boolean =>
    ["word", "measure"].includes(kindAt(row, at)) ||
    (at === 0 && !row.cells[0] && filled(row) === 2 && width === 2 && !numbered.includes(row)) ||
    (numbered.length > 1 &&
      numbered.every((other) => isMarked(other, at) === (other === row)) &&
      isMarked(row, at));
  const isTitle = (row: Row): boolean => width > 1 && filled(row) === 1 && !isNumeric(kindAt(row, 0));
  const solid =
    rows.find((row) => mostly((at) => isNumeric(kindAt(row, at)) && !isName(row, at))) ?? numbered[0];
  const above = rows.filter((row) => row.line < solid.line);

  // With one column of numbers, one slip makes a row all words. A label repeated below gives it away.
  const repeats = ({ cells, line }: Row, at: number): boolean =>
    !!cells[at] && numbered.some((row) => row.line > line && row.cells[at] === cells[at]);
  const isRow = (row: Row): boolean =>
    numeric.length === 1 && row.cells.some((_, at) => at !== numeric[0] && repeats(row, at));
  const candidates = above.filter((row) => !isTitle(row) && mostly((at) => isName(row, at)) && !isRow(row));
  const wordy = candidates.filter((row) => !numbered.includes(row));

  let header = rows.find((row) => row.line === given);
  if (given === undefined) header = findHeader(wordy.length > 0 ? wordy : candidates);
  if (!header && typeof given === "number")
    throw new Error(`Line ${given} cannot be the header: it is blank, or not near the top.`);
  if (!header && !given) {
    askAboutTitle(above.findLast(isTitle), solid);
    const [top, ...below] = rows.filter((row) => numbered.includes(row) && !isTitle(row));
    if (top && !learnIds && isNumberHeader(top, below)) header = top;
  }

  // Under a header, a line with words and no numbers is its second line, such as the units.
  const isUnits = (row: Row): boolean =>
    wordy.includes(row) ||
    (row.line < solid.line &&
      !numbered.includes(row) &&
      numeric.length > 1 &&
      numeric.some((at) => isName(row, at)));
  const first = rows.find((row) => (header ? row.line > header.line && !isUnits(row) : !isTitle(row)));
  if (!first) throw noNumbers(rows);
  const body = rows.filter((row) => row.line >= first.line);
  return {
    names: nameColumns(header?.cells ?? Array<string>(width).fill("")),
    header,
    body,
    needed: Math.max(...(header ? [header] : body.filter((row) => row.cells.length === width)).map(filled)),
    skipped: sample.filter(({ line }) => line < first.line && line !== header?.line).length,
  };
}

/** The number of cells up to the last one that is not empty. */
export const filled = (row: Row): number => row.cells.findLastIndex(Boolean) + 1;

/** Lines up a line of names with the rows below it. NumPy writes a # before it, and R no name above the row names. */
function align(row: Row, width: number, data: readonly Row[]): Row[] {
  if (row.line >= data[0].line) return row.comment ? [] : [row];
  if (row.comment) {
    const bare = row.cells[0] === "#" ? row.cells.slice(1) : row.cells.with(0, row.cells[0].slice(1).trim());
    const cells = [bare, row.cells].find(({ length }) => length === width);
    return cells ? [{ ...row, cells }] : [];
  }
  const isRowName = ({ cells: [name], quoted }: Row, i: number): boolean =>
    quoted ||
    (width > 2 && (kindOf(name) === "word" || Number(name) === i + Number(data[0].cells[0] === "1")));
  const isShort = row.cells.length === width - 1 && data.some((each) => filled(each) === width);
  const differ = new Set(data.map(({ cells }) => cells[0])).size === data.length;
  const named = isShort && row.line + 1 === data[0].line && differ && data.every(isRowName);
  return [named ? { ...row, cells: ["", ...row.cells] } : row];
}

/** The answer that makes a line the header. */
export const headerAt = ({ line }: Row) => ({
  label: `Line ${line} names the columns`,
  values: { header: String(line) },
});

function findHeader(candidates: readonly Row[]): Row | undefined {
  const [last, before] = candidates.toReversed();
  if (before?.line + 1 !== last?.line) return last;
  if (filled(before) < filled(last) || before.cells.length > last.cells.length) return last;
  const [a, b] = [before, last].map(({ cells }) => quote(cells.find(Boolean)!));
  const message = `Lines ${before.line} and ${last.line} both hold words (${a}, ${b}), and either could name the columns.`;
  throw new Question(message, [headerAt(before), headerAt(last)]);
}

/** One name above pairs such as 1,5 may be a title, or the name of one column with decimal commas. */
function askAboutTitle(title: Row | undefined, { line, cells }: Row): void {
  if (title?.line !== line - 1 || cells.length !== 2 || kindOf(cells.join()) === "word") return;
  const message = `Line ${title.line} names one column, but line ${line} splits into two (${cells.map(quote).join(" and ")}).`;
  throw new Question(message, [
    { label: `${cells.join()} is one number`, values: { separator: "semicolon" } },
    { label: `Line ${title.line} is a title`, values: { header: "none" } },
  ]);
}

/** Whether a line of numbers names the columns, as 0, 1, 2 does for pandas. It asks if that cannot be told. */
function isNumberHeader(row: Row, below: readonly Row[]): boolean {
  const places = [...row.cells.keys()].filter((at) => isNumeric(kindOf(row.cells[at])));
  const [values, next] = [row, below[0]].map((each) => places.map((at) => Number(each?.cells[at])));
  const step = values[1] - values[0];
  if (below.length === 0 || !values.every(Number.isInteger)) return false;
  const counts = values.every((value, i) => value === values[0] + i) && [0, 1].includes(values[0]);
  if (counts && places[0] === 1 && row.cells[0] === "" && below.every(({ cells }) => cells[0])) return true;
  const pandas = counts && values[0] === 0 && places.every((at) => kindOf(row.cells[at]) === "whole");
  const fractions = below.every(({ cells }) => places.every((at) => kindOf(cells[at] ?? "") !== "whole"));
  if (pandas && fractions && values.length > 2) return true;

  const even = values.length > 2 && step > 0 && values.every((value, i) => value === values[0] + i * step);
  const years = values[0] >= 1800 && values.at(-1)! <= 2200 && !(Math.abs(next[0] - values[0]) < 100);
  const scale = (values[0] === 0 || values[0] >= 100) && next.some((value) => value % 1);
  if (!(even && (years || scale || pandas)) && !(pandas && fractions && values.length === 2)) return false;
  const message = `Line ${row.line} counts ${values.slice(0, 3).join(", ")}…, which could be column names or a row.`;
  throw new Question(message, [headerAt(row), { label: "It is a row", values: { header: "none" } }]);
}

function nameColumns(cells: readonly string[]): string[] {
  const seen = new Map<string, number>();
  return cells.map((cell, column) => {
    const name = textOf(cell) || `column ${column + 1}`;
    seen.set(name, (seen.get(name) ?? 0) + 1);
    return seen.get(name) === 1 ? name : `${name} (${seen.get(name)})`;
  });
}

function noNumbers(rows: readonly Row[]): Error {
  if (rows.length === 0) return new Error("The table is empty.");
  rows.forEach(checkQuotes);
  const advice = "Put commas, semicolons or tabs between the numbers, one row a line.";
  return new Error(`The table has no rows of numbers, up to line ${rows.at(-1)!.line}. ${advice}`);
}

/** Refuses a row whose quotes do not pair up. Even in a title, an open quote swallows the rows after it. */
export function checkQuotes({ broken, line }: Row): void {
  const advice = 'Close it, and write a quote inside a cell twice ("").';
  if (broken)
    throw new Error(`Line ${line} has a quote (") that is not closed at the end of its cell. ${advice}`);
}
