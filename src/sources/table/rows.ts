import Papa from "papaparse";
import { isNumeric, kindOf } from "./cells.ts";

/** What can stand between cells. Where two fit a file equally well, the first wins. */
const SEPARATORS = { comma: ",", semicolon: ";", tab: "\t", space: " " } as const;
export type Separator = keyof typeof SEPARATORS;
export const CSV_SEPARATORS: readonly Separator[] = ["comma", "semicolon", "tab"];

/** A line of the file that is not blank, or several if a quoted cell runs on. */
export interface Row {
  /** Counted from 1, as an editor does. */
  readonly line: number;
  readonly cells: readonly string[];
  /** A quote in it was left open, or closed in the middle of a cell. */
  readonly broken: boolean;
  /** Its first cell is in quotes. */
  readonly quoted: boolean;
  readonly comment: boolean;
}

const SAMPLE_ROWS = 200;
const SAMPLE_CHARACTERS = 1 << 20;

/** Calls `visit` with each row in turn, until it returns false. Lines must end in "\n". */
export function eachRow(text: string, separator: Separator, visit: (row: Row) => boolean | void): void {
  let line = 1;
  let at = 0;
  Papa.parse<string[]>(text, {
    delimiter: SEPARATORS[separator],
    newline: "\n",
    // The fast mode splits the whole text into lines before it gives the first.
    fastMode: false,
    step({ data, errors, meta }, parser) {
      const cells = (separator === "space" ? data.filter(Boolean) : data).map(trim);
      const comment = isComment(cells, separator);
      const row = { line, cells, broken: errors.length > 0, quoted: text[at] === '"', comment };
      if (cells.some(Boolean) && visit(row) === false) parser.abort();
      for (; at < meta.cursor; line++) at = text.indexOf("\n", at) + 1 || text.length;
    },
  });
}

/** The parser leaves the quotes on a cell that has a space before them. */
const trim = (cell: string): string =>
  (cell[0] <= " " ? cell.replace(/^\s+"([^"]*)"\s*$/, "$1") : cell).trim();

/** A comment is a Markdown fence, or starts with #; but so may a row ("#ff0000, 1") or a header ("#, name"). */
function isComment(cells: readonly string[], separator: Separator): boolean {
  if (cells[0] === "#") return separator === "space";
  if (cells[0]?.startsWith("```")) return true;
  return cells[0]?.[0] === "#" && kindOf(cells[0]) === "word" && !cells.map(kindOf).some(isNumeric);
}

/** The first rows. */
export function sampleRows(text: string, separator: Separator): Row[] {
  const rows: Row[] = [];
  eachRow(text.slice(0, SAMPLE_CHARACTERS), separator, (row) => rows.push(row) < SAMPLE_ROWS);
  return rows;
}

/**
 * The separator that leaves the most lines made of numbers. The parser's own guess counts only cells,
 * so it takes the commas in "1,5;2,5" for separators.
 */
export function findSeparator(text: string): Separator {
  const fit = (separator: Separator): number => {
    const rows = sampleRows(text, separator).filter((row) => !row.broken);
    const shares = rows.map(({ cells }) => {
      const filled = cells.filter(Boolean);
      return cells.length > 1 ? filled.filter((cell) => isNumeric(kindOf(cell))).length / filled.length : 0;
    });
    const mixed = rows.filter(({ cells }) => cells.some((cell) => isUnsplit(cell, separator))).length;
    return mixed > rows.length / 2 ? 0 : shares.reduce((sum, share) => sum + share, 0);
  };
  const [best, score] = CSV_SEPARATORS.map((separator) => [separator, fit(separator)] as const).reduce(
    (most, next) => (next[1] > most[1] ? next : most),
  );
  return score < 1 && fit("space") > score ? "space" : best;
}

/** True if a cell still holds a separator that outranks the one it was split by, next to a digit. */
function isUnsplit(cell: string, separator: Separator): boolean {
  return (separator === "comma" || separator === "space") && /\d[;\t] ?[-+]?\d|\d\t|\t\d/.test(cell);
}
