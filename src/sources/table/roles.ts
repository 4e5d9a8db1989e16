import { fold, quote } from "./cells.ts";
import type { Layout } from "./layout.ts";
import { nameOf, type Tallies, total } from "./survey.ts";

/** Says what columns are for, each by its name or its number from 1. */
export interface RoleOptions {
  /** The column of labels, even if it holds numbers. */
  readonly label?: string;
  /** Columns to leave out. */
  readonly ignore?: readonly string[];
  /**
   * For rows to place on a trained map, which are kept even if they have no numbers. In a table with a header,
   * `columns` are the columns of numbers, in that order, and all others are read as text.
   */
  readonly placing?: { readonly columns?: readonly string[] };
}

/** The places in the file of the columns that are used. */
export interface Roles {
  readonly numbers: number[];
  readonly texts: number[];
  readonly label?: number;
}

/** A column is text if it has this many words for each number, as a column of film titles does. */
const WORDS_PER_NUMBER = 5;

/** Sorts the columns into numbers and text. A mixed one counts as numbers, so its first word is reported. */
export function findRoles(
  layout: Layout,
  columns: readonly Tallies[],
  options: RoleOptions,
  notes: string[],
): Roles {
  const { names, header } = layout;
  const find = (name: string, byNumber = true): number => findColumn(names, name, byNumber);
  const label = options.label ? find(options.label) : undefined;
  const ignored = new Set(options.ignore?.map((name) => find(name)));
  const wanted = header && options.placing?.columns?.map((name) => find(name, false));
  const roles: Roles = { numbers: wanted ?? [], texts: [], label };

  columns.forEach((tallies, column) => {
    if (ignored.has(column) || wanted?.includes(column)) return;
    const numbers = total(tallies, "whole", "point", "comma", "either", "measure");
    const words = total(tallies, "word");
    if (numbers + words === 0) {
      if (header?.cells[column]) notes.push(`Left out ${nameOf(layout, column)}, which is empty.`);
    } else if (wanted || column === label || words >= WORDS_PER_NUMBER * numbers) {
      roles.texts.push(column);
      const odd = tallies.point ?? tallies.comma ?? tallies.either ?? tallies.whole;
      if (odd && !wanted && column !== label) {
        notes.push(
          `Read ${nameOf(layout, column)} as text, though line ${odd.line} holds the number ${quote(odd.cell)}.`,
        );
      }
    } else if (column === 0 && header?.cells[0] === "" && total(tallies, "whole") === numbers + words) {
      notes.push("Left out column 1, which has no name and holds whole numbers, as an index does.");
    } else roles.numbers.push(column);
  });
  if (roles.numbers.length === 0) throw new Error("The table has no column of numbers to learn from.");
  return roles;
}

function findColumn(names: readonly string[], name: string, byNumber: boolean): number {
  if (names.includes(name)) return names.indexOf(name);
  const alike = names.filter((other) => fold(other) === fold(name));
  if (alike.length === 1) return names.indexOf(alike[0]);
  if (byNumber && /^\d+$/.test(name) && names[Number(name) - 1]) return Number(name) - 1;
  const listed = names.slice(0, 20).map(quote).join(", ");
  throw new Error(
    `The table has no column ${quote(name)}. Its columns are ${listed}${names.length > 20 ? "…" : "."}`,
  );
}
