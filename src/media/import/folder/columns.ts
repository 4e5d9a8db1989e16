import Papa from "papaparse";
import { Random } from "../../../math/random.ts";

/** More columns than this, such as embeddings, are projected onto this many random directions. */
const MOST_COLUMNS = 48;

/** What a CSV file says of one picture. */
export interface FolderEntry {
  readonly caption?: string;
  readonly columns: (number | null)[];
}

const fileName = (path: string): string => path.trim().toLowerCase().split(/[\\/]/).at(-1)!;

function toNumber(cell = ""): number {
  if (cell.trim() === "") return NaN;
  return /^\d{4}-\d\d/.test(cell) ? Date.parse(cell) : Number(cell);
}

/** A column with mean 0 and deviation 1, or nothing if it is mostly words or never varies. */
function standardize(cells: readonly (string | undefined)[]): number[][] {
  const values = cells.map(toNumber);
  const known = values.filter(Number.isFinite);
  const mean = known.reduce((sum, value) => sum + value, 0) / known.length;
  const deviation = Math.sqrt(known.reduce((sum, value) => sum + (value - mean) ** 2, 0) / known.length);
  if (!(deviation > 0) || 2 * known.length < cells.filter((cell) => cell?.trim()).length) return [];
  return [values.map((value) => (value - mean) / deviation)];
}

function project(columns: readonly number[][]): number[][] {
  const random = new Random(1);
  return Array.from({ length: MOST_COLUMNS }, () => {
    const sums = columns[0].map(() => 0);
    for (const column of columns) {
      const weight = random.normal() / Math.sqrt(columns.length);
      column.forEach((value, i) => (sums[i] += weight * (Number.isFinite(value) ? value : 0)));
    }
    return sums;
  });
}

/** Each picture's caption and numbers. Its row is found by the column that names the most files. */
export function readColumns(csv: string, paths: readonly string[]): FolderEntry[] {
  const [header = [], ...rows] = Papa.parse<string[]>(csv, { skipEmptyLines: true }).data;
  const names = new Set(paths.map(fileName));
  const matches = header.map((_, i) => rows.filter((row) => names.has(fileName(row[i] ?? ""))).length);
  const key = matches.indexOf(Math.max(...matches));
  const byPath = new Map(rows.map((row) => [row[key]?.trim().replaceAll("\\", "/"), row]));
  const byName = new Map(rows.map((row) => [fileName(row[key] ?? ""), row]));
  const own = paths.map((path) => byPath.get(path) ?? byName.get(fileName(path)));
  const captions = header.findIndex((name) => /^(caption|title)$/i.test(name.trim()));
  const isData = (name: string, i: number): boolean => i !== key && i !== captions && !/^(id)?$/i.test(name);
  const all = header.flatMap((name, i) => (isData(name, i) ? standardize(own.map((row) => row?.[i])) : []));
  const columns = all.length > MOST_COLUMNS ? project(all) : all;
  return own.map((row, i) => ({
    caption: row?.[captions]?.trim() || undefined,
    columns: columns.map((column) => (Number.isFinite(column[i]) ? column[i] : null)),
  }));
}
