// The rows that a node wins, and the row that is typed in.

import { briefly, count, readRow, scaleRows, type Table } from "somscape";
import type { Study } from "./study.ts";

/** The most rows that are listed. */
const LISTED = 24;

/** The typed row's node and scaled values, or what is wrong with the row. */
export interface NewRow {
  readonly node?: number;
  readonly scaled?: Float32Array;
  readonly problem?: string;
}

export function placeNewRow({ som, columns }: Study, table: Table, typed: string): NewRow {
  if (!typed.trim()) return {};
  try {
    const scaled = scaleRows(readRow(typed, table.columns, table.format), columns);
    return { node: som.bmu(scaled), scaled };
  } catch (error) {
    return { problem: (error as Error).message };
  }
}

/** Some rows as a user knows them: by name, or else by how many have each label, or else by ID or by line. */
function nameRows(rows: readonly number[], { texts, labels, lines }: Table): string {
  const distinct = texts.filter(({ values }) => values.length > lines.length / 2);
  const names = distinct.find(({ values }) => /\p{L}/u.test(values[0])) ?? (labels ? undefined : distinct[0]);
  const listed = rows.slice(0, LISTED);
  const end = rows.length > LISTED ? "…" : ".";
  if (names)
    return `: ${listed.map((row) => names.values[names.codes[row]] ?? `line ${lines[row]}`).join(", ")}${end}`;
  if (!labels)
    return `, on ${rows.length > 1 ? "lines" : "line"} ${listed.map((row) => lines[row]).join(", ")}${end}`;
  const counts = new Map<string, number>();
  for (const row of rows) {
    const label = labels.values[labels.codes[row]] ?? "no label";
    counts.set(label, (counts.get(label) ?? 0) + 1);
  }
  const commonest = [...counts].sort(([, a], [, b]) => b - a).slice(0, LISTED);
  return `: ${commonest.map(([label, times]) => (counts.size > 1 ? `${label} (${times})` : label)).join(", ")}.`;
}

/** A sentence on the rows that a node wins. */
export function describeRows({ homes, watched, progress }: Study, table: Table, node: number): string {
  const rows: number[] = [];
  for (let row = homes.indexOf(node); row >= 0; row = homes.indexOf(node, row + 1)) rows.push(row);
  const among =
    progress < 1 && watched.length < homes.length ? ` of the ${briefly(watched.length)} drawn` : "";
  return rows.length > 0
    ? `Wins ${count(rows.length, "row")}${among}${nameRows(rows, table)}`
    : `Wins no rows${among}.`;
}
