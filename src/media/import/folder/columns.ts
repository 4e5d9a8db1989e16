// Reads the CSV file of a folder: a caption and numbers for each picture.

import { legacyHookDecode } from "@exodus/bytes/encoding-browser.js";
import { Random } from "../../../math/random.ts";
import { type CellKind, isNumeric, numberOf, textOf } from "../../../sources/table/cells.ts";
import { decode } from "../../../sources/table/decode.ts";
import { eachRow, type Row } from "../../../sources/table/rows.ts";
import { findDecimal, nameOf, survey, type Tallies } from "../../../sources/table/survey.ts";
import { readDates } from "./dates.ts";
import { matchRows } from "./match-rows.ts";

/** More columns than this, such as embeddings, are projected onto this many random directions. */
const MOST_COLUMNS = 48;

/** What a CSV file says of one picture. */
export interface FolderEntry {
  readonly caption?: string;
  readonly columns: (number | null)[];
}

/** A column with mean 0 and deviation 1, or nothing if it never varies. */
function standardize(values: Float64Array): Float64Array[] {
  const known = values.filter(Number.isFinite);
  if (known.every((value) => value === known[0])) return [];
  const mean = known.reduce((sum, value) => sum + value, 0) / known.length;
  const deviation = Math.sqrt(known.reduce((sum, value) => sum + (value - mean) ** 2, 0) / known.length);
  values.forEach((value, i) => (values[i] = (value - mean) / deviation));
  return [values];
}

function project(columns: readonly Float64Array[]): Float64Array[] {
  const random = new Random(1);
  return Array.from({ length: MOST_COLUMNS }, () => {
    const sums = new Float64Array(columns[0].length);
    for (const column of columns) {
      const weight = random.normal() / Math.sqrt(columns.length);
      for (let i = 0; i < sums.length; i++) if (Number.isFinite(column[i])) sums[i] += weight * column[i];
    }
    return sums;
  });
}

function isMostlyNumbers(tallies: Tallies): boolean {
  const kinds = Object.keys(tallies) as CellKind[];
  const numbers = kinds.filter(isNumeric).reduce((sum, kind) => sum + tallies[kind]!.count, 0);
  return numbers >= Math.max(tallies.word?.count ?? 0, 1);
}

/** Each picture's caption and numbers, or nothing if the file names none of the pictures. */
export function readColumns(file: Uint8Array, paths: readonly string[]): FolderEntry[] | undefined {
  const found = matchRows(decode(legacyHookDecode(file)), paths);
  if (!found) return undefined;
  // Only now is another encoding refused, so that a file about something else stops nothing.
  const text = decode(file);
  const { separator, layout, key, lines } = found;
  const { columns: tallies } = survey(text, separator, layout);
  const captions = layout.names.findIndex((name) => /^(caption|title)$/i.test(name));
  const data = [...layout.names.keys()].filter(
    (at) => at !== key && at !== captions && !(layout.header && /^(id)?$/i.test(layout.names[at])),
  );
  const numeric = data.filter((at) => isMostlyNumbers(tallies[at]));
  const decimal = findDecimal(
    numeric.map((at) => tallies[at]),
    separator,
    layout,
  );

  // Only a column with words can have dates. The cells of the others are not kept, since they may be millions.
  const cells = new Map(
    [captions, ...data.filter((at) => tallies[at].word)].map((at) => [at, paths.map(() => "")]),
  );
  const numbers = new Map(numeric.map((at) => [at, new Float64Array(paths.length).fill(NaN)]));
  const keep = (row: Row, picture: number): void => {
    for (const [at, column] of cells) column[picture] = row.cells[at] ?? "";
    for (const [at, column] of numbers) column[picture] = numberOf(row.cells[at] ?? "", decimal) ?? NaN;
  };
  eachRow(text, separator, (row) => lines.get(row.line)?.forEach((picture) => keep(row, picture)));

  const all = data.flatMap((at) => {
    const own = cells.get(at);
    const values = (own && readDates(own, nameOf(layout, at))) ?? numbers.get(at);
    return values ? standardize(values) : [];
  });
  const columns = all.length > MOST_COLUMNS ? project(all) : all;
  return paths.map((_, picture) => ({
    caption: textOf(cells.get(captions)![picture]) || undefined,
    columns: columns.map((column) => (Number.isFinite(column[picture]) ? column[picture] : null)),
  }));
}
