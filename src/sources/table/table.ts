import type { Decimal } from "./cells.ts";
import type { Separator } from "./rows.ts";

/** Settles what a file leaves open. A column is given by its name, or by its number from 1. */
export interface TableOptions {
  /** By default UTF-8, or what a byte-order mark says. */
  readonly encoding?: string;
  readonly separator?: Separator;
  readonly decimal?: Decimal;
  /** The line that names the columns. */
  readonly header?: number | "none";
  /** The column of labels, even if it holds numbers. */
  readonly label?: string;
  readonly ignore?: readonly string[];
  /** Takes a column that identifies the rows, and a first line that counts 0, 1, 2, as data. */
  readonly learnIds?: boolean;
  /** For rows to place on a trained map, which may have no numbers. Under a header, only `columns` are numbers. */
  readonly placing?: { readonly columns?: readonly string[] };
}

/** How a file writes a row: its marks, its number of cells, and which of them are the numbers. */
export interface RowFormat {
  readonly separator: Separator;
  readonly decimal: Decimal;
  readonly width: number;
  readonly numbers: readonly number[];
}

/** A column of text, with each different value kept once. */
export interface TextColumn {
  readonly name: string;
  /** In the order they first appear. */
  readonly values: string[];
  /** Each row's place in `values`, or -1 for an empty cell. */
  readonly codes: Int32Array;
}

/** A table that has been read. */
export interface Table {
  readonly rows: number;
  /** The names of the columns of numbers. */
  readonly columns: string[];
  /** False if the file has no header, so that the names are only "column 1" and so on. */
  readonly named: boolean;
  /** The numbers, row after row. A missing one is NaN. */
  readonly values: Float64Array;
  /** Each row's line in the file. */
  readonly lines: Uint32Array;
  /** The columns of text, and those that identify the rows. */
  readonly texts: TextColumn[];
  /** The one of `texts` that labels the rows. */
  readonly labels?: TextColumn;
  readonly format: RowFormat;
  /** What was skipped or assumed, to tell the user. */
  readonly notes: string[];
}

/** The largest table that is read. */
export const TABLE_LIMITS = { bytes: 256_000_000, lines: 5_000_000, columns: 4096, cells: 50_000_000 };

/** Refuses a size past its limit. */
export function checkTableSize(measure: keyof typeof TABLE_LIMITS, size: number): void {
  const [has, limit] = [size, TABLE_LIMITS[measure]].map((n) => n.toLocaleString("en-US"));
  if (size > TABLE_LIMITS[measure]) {
    throw new Error(`The table has ${has} ${measure}, and the limit is ${limit}. Use a part of it.`);
  }
}
