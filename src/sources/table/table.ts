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
  readonly texts: TextColumn[];
  /** The one of `texts` that labels the rows. */
  readonly labels?: TextColumn;
  /** What was skipped or assumed, to tell the user. */
  readonly notes: string[];
}

/** A text's code among those seen so far, to which it is added if it is new. */
export function encodeText(seen: Map<string, number>, text: string): number {
  if (text && !seen.has(text)) seen.set(text, seen.size);
  return seen.get(text) ?? -1;
}

/** False for a row in which every number is missing. */
export function hasNumbers({ columns, values }: Table, row: number): boolean {
  for (let i = row * columns.length; i < (row + 1) * columns.length; i++)
    if (!Number.isNaN(values[i])) return true;
  return false;
}

/** The largest table that is read. */
export const TABLE_LIMITS = {
  bytes: 256_000_000,
  lines: 5_000_000,
  columns: 4096,
  cells: 50_000_000,
} as const;

/** Refuses a size past its limit. */
export function checkTableSize(measure: keyof typeof TABLE_LIMITS, size: number): void {
  const [has, limit] = [size, TABLE_LIMITS[measure]].map((n) => n.toLocaleString("en-US"));
  if (size > TABLE_LIMITS[measure]) {
    throw new Error(`The table has ${has} ${measure}, and the limit is ${limit}. Use a part of it.`);
  }
}
