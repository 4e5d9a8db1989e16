import { count, type Decimal, type Kind, kindOf, quote } from "./cells.ts";
import { brokenQuote, filled, type Layout } from "./layout.ts";
import { eachRow, type Separator } from "./rows.ts";

/** How many cells of one kind a column has, and the first of them. */
export interface Tally {
  count: number;
  readonly line: number;
  readonly column: number;
  readonly cell: string;
}

/** What one column holds. */
export type Tallies = Partial<Record<Kind, Tally>>;

/** Counts the rows and what each column holds, and refuses a ragged row. */
export function survey(
  text: string,
  separator: Separator,
  layout: Layout,
): { rows: number; columns: Tallies[] } {
  const { names, header, start, needed } = layout;
  const columns = names.map((): Tallies => ({}));
  let rows = 0;
  eachRow(text, separator, (row) => {
    const { line, cells } = row;
    // Even in a title, an open quote swallows the rows after it.
    if (row.broken) throw brokenQuote(row);
    if (line < start) return;
    const has = (): string =>
      `Line ${line} has ${count(cells.length, "cell")}, but ${header ? `the header on line ${header.line} has` : "the other rows have"}`;
    if (cells.length < needed) {
      throw new Error(
        `${has()} ${needed}: it ends after ${quote(cells.at(-1)!)}, before ${nameOf(layout, cells.length)}. Add an empty cell for each missing value, or delete the line.`,
      );
    }
    if (filled(row) > names.length) {
      throw new Error(
        `${has()} ${names.length}: column ${filled(row)} (${quote(cells[filled(row) - 1])}) is too many. Put quotes around a cell that holds a ${separator}.`,
      );
    }
    rows++;
    for (let column = 0; column < names.length; column++) {
      const cell = cells[column] ?? "";
      (columns[column][kindOf(cell)] ??= { count: 0, line, column, cell }).count++;
    }
  });
  return { rows, columns };
}

/** A column as messages name it: its number, and its name if it has one. */
export function nameOf({ header, names }: Layout, column: number): string {
  return `column ${column + 1}${header?.cells[column] ? ` (${names[column]})` : ""}`;
}

/** How many of a column's cells are of these kinds. */
export function total(tallies: Tallies, ...kinds: Kind[]): number {
  return kinds.reduce((sum, kind) => sum + (tallies[kind]?.count ?? 0), 0);
}

/** The decimal mark that the columns of numbers use. */
export function findDecimal(columns: readonly Tallies[], separator: Separator, layout: Layout): Decimal {
  const first = (kind: Kind): Tally | undefined =>
    columns.flatMap((tallies) => tallies[kind] ?? []).sort((a, b) => a.line - b.line)[0];
  const at = ({ line, column, cell }: Tally): string =>
    `${line}, ${nameOf(layout, column)} holds ${quote(cell)}`;
  const [point, comma] = [first("point"), first("comma")];
  if (point && comma) {
    throw new Error(
      `Line ${at(comma)}, with a decimal comma, but line ${at(point)}, with a point. Use one mark throughout.`,
    );
  }
  if (point || comma) return point ? "point" : "comma";

  // Beside whole numbers, 1.234 may be a thousand and more. A column of nothing else is in three decimals.
  const doubts = columns.flatMap(({ either, whole }) => (either ? [{ ...either, whole }] : []));
  const points = doubts.every(
    ({ cell, whole }) => cell.includes(".") && (!whole || separator === "comma" || separator === "space"),
  );
  if (points) return "point";
  if (separator === "semicolon" && doubts.every(({ cell, whole }) => cell.includes(",") && !whole))
    return "comma";
  const doubt = doubts.find(({ whole }) => whole) ?? doubts[0];
  throw new Error(
    `Line ${at(doubt)}, which could be about ${Math.round(parseFloat(doubt.cell.replace(",", ".")))} or ${doubt.cell.replace(/[.,]/, "")}. ` +
      "Save the numbers without thousands marks, or give --decimal point or --decimal comma.",
  );
}
