// Finds which row of a CSV file belongs to which picture of a folder.

import { isPicture } from "../../../sources/folder-files.ts";
import { filled, type Layout } from "../../../sources/table/layout.ts";
import {
  CSV_SEPARATORS,
  eachRow,
  type Row,
  sampleRows,
  type Separator,
} from "../../../sources/table/rows.ts";

/** The column of file names is chosen from this many rows that name a picture. */
const SAMPLED = 200;

/** What a CSV file's lines are. */
export interface Matches {
  readonly separator: Separator;
  readonly layout: Layout;
  /** The column of file names. */
  readonly key: number;
  /** For each line that has any, the places of its pictures among the paths. */
  readonly lines: ReadonlyMap<number, readonly number[]>;
}

/** A path and then each shorter end of it, down to the file's name. A Mac stores accents apart from their letters. */
function endsOf(path: string): string[] {
  const parts = path.normalize("NFC").toLowerCase().split(/[\\/]/);
  return parts.map((_, start) => parts.slice(start).join("/"));
}

/** The pictures that each name may mean, with or without its folders and its extension. */
function namesOf(paths: readonly string[]): Map<string, number[]> {
  const names = new Map<string, number[]>();
  paths.forEach((path, picture) => {
    for (const name of [...endsOf(path), ...endsOf(path.replace(/\.\w+$/, ""))])
      (names.get(name) ?? names.set(name, []).get(name)!).push(picture);
  });
  return names;
}

/** The column that names the most pictures, by one separator. A name with its extension counts double. */
function findKey(text: string, separator: Separator, nameIn: (cell: string) => string | undefined) {
  const named: (Set<string> | undefined)[] = [];
  let [rows, width] = [0, 0];
  eachRow(text, separator, ({ cells }) => {
    const names = cells.map(nameIn);
    names.forEach((name, at) => name && (named[at] ??= new Set()).add(name));
    if (names.some(Boolean)) [rows, width] = [rows + 1, cells.length];
    return rows < SAMPLED;
  });
  const scores = Array.from(named, (names = new Set()) => names.size + [...names].filter(isPicture).length);
  const score = Math.max(...scores, 0);
  return { separator, key: scores.indexOf(score), score, width };
}

/** Above the first picture's row, a title is narrower than the header, and other rows may be of absent pictures. */
function findHeader(above: readonly Row[], key: number): Row | undefined {
  const width = above.reduce((most, row) => Math.max(most, filled(row)), Math.max(key + 1, 2));
  const widest = above.filter((row) => filled(row) === width && !isPicture(row.cells[key]));
  return widest.find(({ cells }) => cells.some((cell) => /^(caption|title|id)$/i.test(cell))) ?? widest[0];
}

/** Gives nothing if the text names none of the pictures. */
export function matchRows(text: string, paths: readonly string[]): Matches | undefined {
  const names = namesOf(paths);
  const nameIn = (cell = ""): string | undefined => endsOf(cell).find((end) => names.has(end));
  const [best] = CSV_SEPARATORS.filter((separator) =>
    sampleRows(text, separator).some(({ cells }) => cells.length > 1),
  )
    .map((separator) => findKey(text, separator, nameIn))
    .sort((a, b) => b.score - a.score || b.width - a.width);
  if (!best?.score) return undefined;
  const { separator, key } = best;

  const above: Row[] = [];
  let first: Row | undefined;
  // A picture takes the row that gives the most of its path.
  const chosen: { line: number; length: number }[] = [];
  eachRow(text, separator, (row) => {
    const name = nameIn(row.cells[key]);
    if (!name) return void (!first && above.length < SAMPLED && above.push(row));
    first ??= row;
    for (const picture of names.get(name)!)
      if (!(chosen[picture]?.length > name.length)) chosen[picture] = { line: row.line, length: name.length };
  });
  const lines = new Map<number, number[]>();
  chosen.forEach(({ line }, picture) => lines.set(line, [...(lines.get(line) ?? []), picture]));
  const header = findHeader(above, key);
  const columns = header?.cells ?? first!.cells.map(() => "");
  return { separator, key, lines, layout: { names: columns, header, body: [first!], needed: 0, skipped: 0 } };
}
