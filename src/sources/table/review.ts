import { count, fold, quote } from "./cells.ts";
import { encodeText, hasNumbers, type Table, type TextColumn } from "./table.ts";

const LABEL_NAMES = /^(?:labels?|class|species|category|group|type|kind)$/;
const TOTAL = /^(?:grand )?(?:totals?|sum)\b/i;
/** With more different labels than this, they are names, and near twins are no sign of a slip. */
const FEW_LABELS = 200;

/** The text column that is most like a class: by its name, or else the last with the fewest different values. */
export function chooseLabels(texts: readonly TextColumn[], notes: string[]): TextColumn | undefined {
  const rank = ({ name, values }: TextColumn): number =>
    LABEL_NAMES.test(fold(name)) ? 0 : values.length > 1 ? values.length : Infinity;
  const [labels, ...others] = texts.toReversed().sort((a, b) => rank(a) - rank(b) || 0);
  if (others.length > 0) {
    notes.push(
      `The labels are ${quote(labels.name)}, not ${others
        .slice(0, 5)
        .map(({ name }) => quote(name))
        .join(" or ")}; --label chooses.`,
    );
  }
  return labels;
}

/** Leaves out a last row that is the total of the others and, unless they are to be kept, rows with no number. */
export function withoutIdleRows(table: Table, keepEmpty: boolean): Table {
  const { rows, lines, notes } = table;
  const kept = lines.map((_, row) => row).filter((row) => keepEmpty || hasNumbers(table, row));
  if (kept.length < rows) {
    const first = lines.find((_, row) => kept[row] !== row);
    notes.push(`Left out ${count(rows - kept.length, "row")} with no numbers, starting at line ${first}.`);
  }
  if (!endsInTotal(table)) return kept.length < rows ? keepRows(table, kept) : table;
  notes.push(`Left out line ${lines[rows - 1]}, which is the total of the rows above it.`);
  return keepRows(table, kept.subarray(0, -1));
}

function endsInTotal({ rows, columns, values, texts }: Table): boolean {
  const last = rows - 1;
  const sums = (_: string, column: number): boolean => {
    let sum = 0;
    for (let row = 0; row < last; row++) sum += values[row * columns.length + column] || 0;
    return Math.abs(values[last * columns.length + column] - sum) <= 1e-3 * Math.abs(sum);
  };
  return (
    last > 1 && texts.some((text) => TOTAL.test(text.values[text.codes[last]] ?? "")) && columns.some(sums)
  );
}

function keepRows(table: Table, kept: Uint32Array): Table {
  const width = table.columns.length;
  const values = new Float64Array(kept.length * width);
  kept.forEach((row, i) => values.set(table.values.subarray(row * width, (row + 1) * width), i * width));
  const texts = table.texts.map((text) => {
    const seen = new Map<string, number>();
    const codes = Int32Array.from(kept, (row) => encodeText(seen, text.values[text.codes[row]] ?? ""));
    return { name: text.name, values: [...seen.keys()], codes };
  });
  return { ...table, rows: kept.length, values, lines: kept.map((row) => table.lines[row]), texts };
}

/** Notes what reads without fault but is probably not what was meant. */
export function noteDoubts({ rows, columns, values, lines, labels, notes }: Table): void {
  const gap = values.findIndex(Number.isNaN);
  if (gap >= 0) {
    const gaps = values.reduce((sum, value) => sum + Number(Number.isNaN(value)), 0);
    const place = `line ${lines[Math.floor(gap / columns.length)]}, ${quote(columns[gap % columns.length])}`;
    notes.push(`${count(gaps, "missing value")}, ${gaps > 1 ? "the first " : ""}at ${place}.`);
  }
  if (
    rows >= 10 &&
    columns.length > 1 &&
    lines.every((_, row) => values[row * columns.length] === values[0] + row)
  ) {
    notes.push(`${quote(columns[0])} counts the rows, and the map learns it too; --ignore leaves it out.`);
  }
  if (!labels || labels.values.length > FEW_LABELS) return;
  const folded = labels.values.map(fold);
  const twin = folded.findIndex((label, i) => folded.indexOf(label) < i);
  if (twin < 0) return;
  const [first, second] = [folded.indexOf(folded[twin]), twin].map(
    (code) => `${quote(labels.values[code])} on line ${lines[labels.codes.indexOf(code)]}`,
  );
  notes.push(`${first} and ${second} are spelled differently, so they count as two labels.`);
}
