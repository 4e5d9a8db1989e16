import { legacyHookDecode, normalizeEncoding } from "@exodus/bytes/encoding-browser.js";
import { count, type Decimal, numberOf, quote, textOf } from "./cells.ts";
import { findLayout, type Layout } from "./layout.ts";
import { eachRow, findSeparator, sampleRows, type Separator } from "./rows.ts";
import { chooseLabels, noteDoubts, withoutIdleRows } from "./review.ts";
import { findRoles, type RoleOptions } from "./roles.ts";
import { findDecimal, nameOf, survey } from "./survey.ts";
import { checkTableSize, encodeText, type Table } from "./table.ts";

/** Settles what a file leaves open. */
export interface TableOptions extends RoleOptions {
  /** By default UTF-8, or what a byte-order mark says. */
  readonly encoding?: string;
  readonly separator?: Separator;
  readonly decimal?: Decimal;
  /** The line that names the columns. */
  readonly header?: number | "none";
}

/** Reads rows of numbers and text as people save or paste them, or says which line and column is wrong. */
export function readTable(file: Uint8Array | string, options: TableOptions = {}): Table {
  checkTableSize("bytes", file.length);
  if (typeof file !== "string" && WORKBOOKS.includes(String.fromCharCode(...file.subarray(0, 4))))
    throw new Error('This is a workbook or an archive, not text. Save the sheet as "CSV UTF-8".');
  const text = (typeof file === "string" ? file : decode(file, options.encoding)).replace(/\r\n?/g, "\n");
  refuseUnreadable(text);
  const lineCount = countLines(text);
  checkTableSize("lines", lineCount);

  const separator = options.separator ?? findSeparator(text);
  const sample = sampleRows(text, separator);
  checkTableSize("columns", Math.max(...sample.map((row) => row.cells.length)));
  const layout = findLayout(sample, options.header);
  checkTableSize("cells", (lineCount - layout.start + 1) * layout.names.length);
  const notes = layout.skipped.length > 0 ? [skippedNote(layout)] : [];

  const { rows, columns } = survey(text, separator, layout);
  const roles = findRoles(layout, columns, options, notes);
  const { numbers } = roles;
  const decimal =
    options.decimal ??
    findDecimal(
      numbers.map((column) => columns[column]),
      separator,
      layout,
    );

  const values = new Float64Array(rows * numbers.length);
  const lines = new Uint32Array(rows);
  const texts = roles.texts.map((column) => ({
    column,
    seen: new Map<string, number>(),
    codes: new Int32Array(rows),
  }));
  let row = 0;
  eachRow(text, separator, ({ line, cells }) => {
    if (line < layout.start) return;
    for (let i = 0; i < numbers.length; i++) {
      const cell = cells[numbers[i]] ?? "";
      const value = numberOf(cell, decimal);
      if (value === undefined || Math.abs(value) > LARGEST)
        throw notANumber(layout, line, numbers[i], cell, options);
      values[row * numbers.length + i] = value;
    }
    for (const { column, seen, codes } of texts) codes[row] = encodeText(seen, textOf(cells[column] ?? ""));
    lines[row++] = line;
  });

  const all: Table = {
    rows,
    columns: numbers.map((column) => layout.names[column]),
    named: layout.header !== undefined,
    values,
    lines,
    texts: texts.map(({ column, seen, codes }) => ({
      name: layout.names[column],
      values: [...seen.keys()],
      codes,
    })),
    notes,
  };
  const whole = withoutIdleRows(all, options.placing !== undefined);
  const chosen = roles.label !== undefined || options.placing;
  const table = {
    ...whole,
    labels: chosen ? whole.texts[roles.texts.indexOf(roles.label!)] : chooseLabels(whole.texts, notes),
  };
  noteDoubts(table);
  return table;
}

/** How the files of Excel, Numbers and LibreOffice start: as a zip, or in the old compound format. */
const WORKBOOKS = ["PK\x03\x04", "\xd0\xcf\x11\xe0"];

/** Past this, a column's range could overflow. */
const LARGEST = 1e300;

function decode(file: Uint8Array, encoding = "utf-8"): string {
  if (normalizeEncoding(encoding)) return legacyHookDecode(file, encoding);
  throw new Error(
    `There is no encoding ${quote(encoding)}. Give a name such as windows-1252, macintosh or shift_jis.`,
  );
}

function countLines(text: string, end = text.length): number {
  let lines = 0;
  for (let at = 0; at < end; lines++) at = text.indexOf("\n", at) + 1 || end;
  return lines;
}

function refuseUnreadable(text: string): void {
  const at = text.indexOf("\ufffd");
  if (at < 0) return;
  throw new Error(
    `Line ${countLines(text, at + 1)} is not UTF-8 text. Save the table as "CSV UTF-8", or give its encoding, such as --encoding windows-1252.`,
  );
}

function skippedNote({ skipped }: Layout): string {
  const where =
    skipped.length === 1
      ? `line ${skipped[0]}`
      : `${count(skipped.length, "line")}, ${skipped[0]} to ${skipped.at(-1)},`;
  return `Skipped ${where} above the rows.`;
}

function notANumber(
  layout: Layout,
  line: number,
  column: number,
  cell: string,
  options: TableOptions,
): Error {
  const wanted = `a finite number${options.decimal ? ` with a decimal ${options.decimal}` : ""}`;
  const flags = [
    ...(line === layout.start && !layout.header ? [`--header ${line} if the line names the columns`] : []),
    ...(options.placing
      ? []
      : [`--label ${column + 1} if the column holds labels, or --ignore ${column + 1}`]),
  ];
  return new Error(
    `Line ${line}, ${nameOf(layout, column)} holds ${quote(cell)}, which is not ${wanted}. ` +
      `Correct it or leave it empty${flags.length > 0 ? `; or give ${flags.join(", ")}` : ""}.`,
  );
}
