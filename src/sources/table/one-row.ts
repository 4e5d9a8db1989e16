import { count, kindOf, numberOf, quote } from "./cells.ts";
import { findSeparator, sampleRows, type Separator } from "./rows.ts";
import type { RowFormat } from "./table.ts";

/** Reads a typed row: a number or a gap for each column, or a whole line in the `format` of the table's file. */
export function readRow(text: string, names: readonly string[], format?: RowFormat): number[] {
  const split = (by: Separator): string[] => [...(sampleRows(text, by)[0]?.cells ?? [])];
  const isLine = format && split(format.separator).length === format.width;
  const separator = isLine ? format.separator : findSeparator(text);
  const cells = isLine ? format.numbers.map((column) => split(separator)[column]) : split(separator);
  // A label before or after the numbers is passed over.
  for (const end of [-1, 0])
    if (cells.length > names.length && kindOf(cells.at(end)!) === "word") cells.splice(end, 1);
  if (cells.length !== names.length)
    throw new Error(
      `The row has ${count(cells.length, "value")}, and needs ${names.length}. Type ? for an unknown one.`,
    );
  // Only a number such as 3,100 leaves its mark open, and then the file settles it.
  const shown = cells.map(kindOf).find((kind) => kind === "point" || kind === "comma");
  const usual = cells.some((cell) => cell.includes(",")) ? "comma" : "point";
  const decimal =
    shown ?? (format && (isLine || separator !== "comma" || usual === "comma") ? format.decimal : usual);
  const values = cells.map((cell) => numberOf(cell, decimal) ?? Infinity);
  const wrong = values.findIndex((value) => Math.abs(value) === Infinity);
  if (wrong >= 0)
    throw new Error(`Value ${wrong + 1} (${names[wrong]}) is ${quote(cells[wrong])}, not a number.`);
  if (values.every(Number.isNaN)) throw new Error("The row needs at least one number.");
  return values;
}
