import { Question } from "../../math/question.ts";
import { count, numberOf, quote, textOf } from "./cells.ts";
import { decode } from "./decode.ts";
import { findLayout, headerAt, type Layout } from "./layout.ts";
import { chooseLabels, noteDoubts } from "./notes.ts";
import { findRoles } from "./roles.ts";
import { eachRow, findSeparator, type Row, sampleRows } from "./rows.ts";
import { fromSomFormat } from "./som-formats.ts";
import { findDecimal, nameOf, survey } from "./survey.ts";
import { checkTableSize, type Table, type TableOptions } from "./table.ts";

/** Past this, a column's range could overflow. */
const LARGEST = 1e300;

/** Reads rows of numbers and text as people save or paste them, or says which line and column is wrong. */
export function readTable(file: Uint8Array | string, options: TableOptions = {}): Table {
  checkTableSize("bytes", file.length);
  const text = fromSomFormat(decode(file, options.encoding));
  let lineCount = 0;
  for (let at = 0; at < text.length; lineCount++) at = text.indexOf("\n", at) + 1 || text.length;
  checkTableSize("lines", lineCount);

  const separator = options.separator ?? findSeparator(text);
  const sample = sampleRows(text, separator);
  checkTableSize("columns", Math.max(...sample.map((row) => row.cells.length)));
  const layout = findLayout(sample, options);
  const { names, header, body, skipped } = layout;
  checkTableSize("cells", (lineCount - body[0].line + 1) * names.length);
  const notes = skipped > 0 ? [`Skipped ${count(skipped, "line")} above the rows.`] : [];

  const found = survey(text, separator, layout);
  const { numbers, ...roles } = findRoles(layout, found, options, notes);
  const tallies = numbers.map((column) => found.columns[column]);
  const decimal = options.decimal ?? findDecimal(tallies, separator, layout);

  const values = new Float64Array(found.rows * numbers.length);
  const lines = new Uint32Array(found.rows);
  const read = new Float64Array(numbers.length);
  const seen = [...roles.texts, ...roles.ids].map((column) => {
    return { column, known: new Map<string, number>(), codes: new Int32Array(found.rows) };
  });
  const empty: number[] = [];
  let rows = 0;
  eachRow(text, separator, (row) => {
    const { line, cells } = row;
    if (line < body[0].line || row.comment) return;
    let isEmpty = !options.placing;
    for (let i = 0; i < numbers.length; i++) {
      read[i] = numberOf(cells[numbers[i]] ?? "", decimal) ?? Infinity;
      if (Math.abs(read[i]) > LARGEST) throw notANumber(layout, row, numbers[i], options);
      isEmpty &&= Number.isNaN(read[i]);
    }
    if (isEmpty) return void empty.push(line);
    if (rows > 1 && rows + empty.length === found.rows - 1 && isTotal(cells, read, values))
      return void notes.push(`Left out line ${line}, which is the total of the rows above it.`);
    values.set(read, rows * read.length);
    for (const { column, known, codes } of seen) {
      const cell = textOf(cells[column] ?? "");
      if (cell && !known.has(cell)) known.set(cell, known.size);
      codes[rows] = known.get(cell) ?? -1;
    }
    lines[rows++] = line;
  });
  if (empty.length > 0)
    notes.push(`Left out ${count(empty.length, "row")} with no numbers, starting at line ${empty[0]}.`);

  const texts = seen.map(({ column, known, codes }) => {
    return { name: names[column], values: [...known.keys()], codes: codes.subarray(0, rows) };
  });
  const chosen = roles.label !== undefined || options.placing;
  const words = texts.slice(0, roles.texts.length);
  const table: Table = {
    rows,
    columns: numbers.map((column) => names[column]),
    named: header !== undefined,
    values: values.subarray(0, rows * numbers.length),
    lines: lines.subarray(0, rows),
    texts,
    labels: chosen ? words[roles.texts.indexOf(roles.label!)] : chooseLabels(words, notes),
    format: { separator, decimal, width: names.length, numbers },
    notes,
  };
  noteDoubts(table);
  return table;
}

/** Whether a row is called a total, and in some column is the sum of the rows above. */
function isTotal(cells: readonly string[], row: Float64Array, above: Float64Array): boolean {
  const sum = (column: number): number =>
    above.reduce((all, value, i) => (i % row.length === column && value ? all + value : all), 0);
  return (
    cells.some((cell) => /^(?:grand )?(?:totals?|sum)\b/i.test(cell)) &&
    row.some((value, column) => Math.abs(value - sum(column)) <= 1e-3 * Math.abs(value))
  );
}

function notANumber(layout: Layout, row: Row, column: number, options: TableOptions): Error {
  const wanted = `a finite number${options.decimal ? ` with a decimal ${options.decimal}` : ""}`;
  const message = `Line ${row.line}, ${nameOf(layout, column)} holds ${quote(row.cells[column])}, which is not ${wanted}. Correct it, or leave it empty.`;
  if (options.placing) return new Error(message);
  return new Question(message, [
    ...(row.line === layout.body[0].line && !layout.header ? [headerAt(row)] : []),
    { label: "The column holds labels", values: { label: String(column + 1) } },
    { label: "Leave the column out", values: { ignore: String(column + 1) } },
  ]);
}
