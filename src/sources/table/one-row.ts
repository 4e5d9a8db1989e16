import { count, kindOf, numberOf, quote } from "./cells.ts";
import { findSeparator, sampleRows } from "./rows.ts";

/** Reads a typed row, with a number or a gap for each column. A label before or after the numbers is passed over. */
export function readRow(text: string, names: readonly string[]): number[] {
  const line = text.trim();
  const cells = [...(sampleRows(line, findSeparator(line))[0]?.cells ?? [])];
  for (const end of [-1, 0]) {
    if (cells.length > names.length && kindOf(cells.at(end)!) === "word") cells.splice(end, 1);
  }
  if (cells.length !== names.length) {
    throw new Error(
      `The row has ${count(cells.length, "value")}, and needs ${names.length}. A question mark stands for one you do not know.`,
    );
  }
  const decimal = cells.some((cell) => cell.includes(",")) ? "comma" : "point";
  const values = cells.map((cell, column) => {
    const value = numberOf(cell, decimal);
    if (value === undefined || Math.abs(value) === Infinity) {
      throw new Error(`Value ${column + 1} (${names[column]}) is ${quote(cell)}, which is not a number.`);
    }
    return value;
  });
  if (values.every(Number.isNaN)) throw new Error("The row needs at least one number.");
  return values;
}
