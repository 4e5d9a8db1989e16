import { Question } from "../../math/question.ts";
import { count, type Decimal, type CellKind, kindOf, quote } from "./cells.ts";
import { checkQuotes, filled, type Layout } from "./layout.ts";
import { eachRow, type Separator } from "./rows.ts";

/** How many cells of one kind a column has, and the first of them. */
interface Tally {
  count: number;
  readonly line: number;
  readonly column: number;
  readonly cell: string;
}

/** What one column holds. */
export type Tallies = Partial<Record<CellKind, Tally>>;

/** Counts the rows and what each column holds, and refuses a ragged row. */
export function survey(text: string, separator: Separator, layout: Layout) {
  const { names, header, body, needed } = layout;
  const columns = names.map((): Tallies => ({}));
  let [rows, counts] = [0, true];
  eachRow(text, separator, (row) => {
    const { line, cells } = row;
    checkQuotes(row);
    if (line < body[0].line || row.comment) return;
    if (cells.length < needed || filled(row) > names.length) {
      const other = header ? `the header on line ${header.line} has` : "the other rows have";
      const short = `${needed}: it ends after ${quote(cells.at(-1)!)}, before ${nameOf(layout, cells.length)}. Add an empty cell for each missing value, or delete the line.`;
      const long = `${names.length}: column ${filled(row)} (${quote(cells[filled(row) - 1])}) is too many. Put quotes around a cell that holds a ${separator}.`;
      throw new Error(
        `Line ${line} has ${count(cells.length, "cell")}, but ${other} ${cells.length < needed ? short : long}`,
      );
    }
    counts &&= Number(cells[0]) === Number(body[0].cells[0]) + rows;
    rows++;
    for (let column = 0; column < names.length; column++) {
      const cell = cells[column] ?? "";
      (columns[column][kindOf(cell)] ??= { count: 0, line, column, cell }).count++;
    }
  });
  return { rows, columns, firstColumnCounts: counts };
}

/** A column as messages name it: its number, and its name if it has one. */
export const nameOf = ({ header, names }: Layout, column: number): string =>
  `column ${column + 1}${header?.cells[column] ? ` (${names[column]})` : ""}`;

/** The decimal mark that the columns of numbers use. */
export function findDecimal(columns: readonly Tallies[], separator: Separator, layout: Layout): Decimal {
  const at = ({ line, column, cell }: Tally): string =>
    `${line}, ${nameOf(layout, column)} holds ${quote(cell)}`;
  const [point, comma] = (["point", "comma"] as const).map(
    (kind) => columns.flatMap((tallies) => tallies[kind] ?? []).sort((a, b) => a.line - b.line)[0],
  );
  if (point && comma)
    throw new Error(
      `Line ${at(comma)}, with a decimal comma, but line ${at(point)}, with a point. Use one mark.`,
    );
  if (point || comma) return point ? "point" : "comma";

  // Beside whole numbers, 1.234 may be a thousand and more. A column of nothing else is in three decimals.
  const doubts = columns.flatMap(({ either, whole }) => (either ? [{ ...either, whole }] : []));
  const english = separator === "comma" || separator === "space";
  if (doubts.every(({ cell, whole }) => cell.includes(".") && (!whole || english))) return "point";
  if (separator === "semicolon" && doubts.every(({ cell, whole }) => cell.includes(",") && !whole))
    return "comma";
  const doubt = doubts.find(({ whole }) => whole) ?? doubts[0];
  const [fraction, thousands] = doubt.cell.includes(".") ? ["point", "comma"] : ["comma", "point"];
  throw new Question(`Line ${at(doubt)}, whose ${fraction} could mark either thousands or a fraction.`, [
    { label: `It is ${doubt.cell.replace(/[.,]/, "")}`, values: { decimal: thousands } },
    { label: "It has three decimals", values: { decimal: fraction } },
  ]);
}
