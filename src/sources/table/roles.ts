import { fold, isNumeric, type CellKind, quote, signOf } from "./cells.ts";
import type { Layout } from "./layout.ts";
import { nameOf, type survey } from "./survey.ts";
import type { TableOptions } from "./table.ts";

/** A column is text if it has this many words for each number, as a column of film titles does. */
const WORDS_PER_NUMBER = 5;
/** Names that always mean an identifier, and names that do if no value repeats. */
const ID = /(?:^|[\s_.-])(?:id|Id|ID)$|[a-z]I[dD]$|^(?:Unnamed: 0|\.\.\.1$)/;
const MAYBE_ID = /^(?:|#|index|idx|key|row(?:_?(?:id|names?|number))?|level_0|code)$|\b(?:no|nr|number)\.?$/i;
/** A first column that counts by one for this many rows does not do so by chance. */
const LONG_COUNT = 10;

const isWhole = (cell: string): boolean => /^\d+(?:[.,]0+)?$/.test(cell);

/** Sorts the columns into numbers, text and identifiers. A mixed one counts as numbers, so its first word is reported. */
export function findRoles(
  layout: Layout,
  found: ReturnType<typeof survey>,
  options: TableOptions,
  notes: string[],
) {
  const { names, header, body } = layout;
  const label = options.label ? findColumn(names, options.label) : undefined;
  const ignored = new Set(options.ignore?.map((name) => findColumn(names, name)));
  const wanted = header && options.placing?.columns?.map((name) => findColumn(names, name, false));
  const [numbers, texts, ids]: number[][] = [wanted ?? [], [], []];

  found.columns.forEach((tallies, column) => {
    if (ignored.has(column) || wanted?.includes(column)) return;
    const name = nameOf(layout, column);
    const numeric = Object.entries(tallies).flatMap(([kind, tally]) =>
      isNumeric(kind as CellKind) ? tally : [],
    );
    const [total, words] = [numeric.reduce((sum, { count }) => sum + count, 0), tallies.word?.count ?? 0];
    const cells = body.map((row) => row.cells[column] ?? "");
    const [whole, unique] = [tallies.whole?.count === total + words, new Set(cells).size === cells.length];
    const counts = column === 0 && found.firstColumnCounts;
    const named = ID.test(names[column]) || (unique && MAYBE_ID.test(header?.cells[column] ?? "x"));
    const isId = !options.learnIds && (named || (counts && found.rows >= LONG_COUNT));
    if (total + words === 0) {
      if (header?.cells[column]) notes.push(`Left out ${name}, which is empty.`);
    } else if (wanted || column === label) texts.push(column);
    else if (words >= WORDS_PER_NUMBER * total || (words > 0 && isId)) {
      texts.push(column);
      if (total > 0)
        notes.push(`Read ${name} as text, though line ${numeric[0].line} holds ${quote(numeric[0].cell)}.`);
    } else if (whole ? isId || (column === 0 && header?.cells[0] === "") : isId && cells.every(isWhole))
      ids.push(column);
    else {
      numbers.push(column);
      const serials =
        column === 0 && unique && cells.every((cell) => cell.length === cells[0].length && cell.length > 4);
      if (whole && found.rows > 2 && (named || counts || serials))
        notes.push(`The map learns ${name}, which may only identify the rows.`);
      const signs = new Map(
        cells.filter((cell) => /[1-9]/.test(cell)).map((cell) => [signOf(cell), quote(cell)]),
      );
      if (signs.size > 1)
        notes.push(`Took ${[...signs.values()].join(" and ")} in ${name} to be in the same unit.`);
    }
  });
  if (numbers.length === 0) numbers.push(...ids.splice(-1));
  if (numbers.length === 0) throw new Error("The table has no column of numbers to learn from.");
  for (const column of ids) notes.push(`Left out ${nameOf(layout, column)}, which only identifies the rows.`);
  return { numbers, texts, ids, label };
}

function findColumn(names: readonly string[], name: string, byNumber = true): number {
  const alike = names.includes(name) ? [name] : names.filter((other) => fold(other) === fold(name));
  if (alike.length === 1) return names.indexOf(alike[0]);
  if (byNumber && /^\d+$/.test(name) && names[Number(name) - 1]) return Number(name) - 1;
  const listed = names.slice(0, 20).map(quote).join(", ") + (names.length > 20 ? "…" : ".");
  throw new Error(`The table has no column ${quote(name)}. Its columns are ${listed}`);
}
