import { count, fold, quote } from "./cells.ts";
import type { Table, TextColumn } from "./table.ts";

const LABEL_NAMES = /^(?:labels?|class|species|category|group|type|kind)$/;
/** With more different labels than this, they are names, and two that are spelled alike are no sign of a slip. */
const FEW_LABELS = 200;

/** The text column that is most like a class: by its name, or else the last with the fewest different values. */
export function chooseLabels(texts: readonly TextColumn[], notes: string[]): TextColumn | undefined {
  const rank = ({ name, values }: TextColumn): number =>
    LABEL_NAMES.test(fold(name)) ? 0 : values.length > 1 ? values.length : Infinity;
  const [labels, ...others] = texts.toReversed().sort((a, b) => rank(a) - rank(b) || 0);
  const rest = others.slice(0, 5).map(({ name }) => quote(name));
  if (rest.length > 0) notes.push(`The labels are ${quote(labels.name)}, not ${rest.join(" or ")}.`);
  return labels;
}

/** Notes missing values, and labels that differ only in their spelling. */
export function noteDoubts({ columns, values, lines, labels, notes }: Table): void {
  const gap = values.findIndex(Number.isNaN);
  if (gap >= 0) {
    const gaps = values.reduce((sum, value) => sum + Number(Number.isNaN(value)), 0);
    const place = `line ${lines[Math.floor(gap / columns.length)]}, ${quote(columns[gap % columns.length])}`;
    notes.push(`${count(gaps, "missing value")}, ${gaps > 1 ? "the first " : ""}at ${place}.`);
  }
  if (!labels || labels.values.length > FEW_LABELS) return;
  const folded = labels.values.map(fold);
  const twin = folded.findIndex((label, i) => folded.indexOf(label) < i);
  const at = (code: number): string =>
    `${quote(labels.values[code])} on line ${lines[labels.codes.indexOf(code)]}`;
  if (twin >= 0)
    notes.push(
      `${at(folded.indexOf(folded[twin]))} and ${at(twin)} are spelled differently, so they count as two labels.`,
    );
}
