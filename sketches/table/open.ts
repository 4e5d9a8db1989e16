// Reads the chosen table, as the parameters say.

import { count, type DrawContext, Question, readTable, type Table, type TableOptions } from "somscape";
// The CSS color names, Fisher's irises and Forina's wines: see media/CREDITS.md.
import colors from "./colors.csv?raw";
import irises from "./irises.csv?raw";
import type { TableParams } from "./params.ts";
import wines from "./wines.csv?raw";

const SAMPLES: Readonly<Record<string, string>> = { colors, irises, wines };
export const LIMITS = { bytes: 10_000_000, numbers: 500_000, columns: 256 };

/** The table that was read last. `draw` asks for it on every frame. */
let cached: { content: unknown; options: string; table: Table } | undefined;

function optionsOf({
  label,
  ignore,
  learnIds,
  header,
  separator,
  decimal,
  encoding,
}: TableParams): TableOptions {
  const line = header.trim().toLowerCase();
  if (!/^(?:|none|\d+)$/.test(line))
    throw new Error(`The header line must be a number or "none", not "${line}".`);
  return {
    label: label.trim(),
    ignore: ignore.split(",").flatMap((name) => name.trim() || []),
    learnIds,
    header: line === "none" ? line : Number(line) || undefined,
    separator: separator === "auto" ? undefined : separator,
    decimal: decimal === "auto" ? undefined : decimal,
    encoding: encoding.trim() || undefined,
  };
}

function checkSize(size: number, noun: keyof typeof LIMITS): void {
  if (size <= LIMITS[noun]) return;
  const [has, limit] = [size, LIMITS[noun]].map((n) => count(n, noun.slice(0, -1)));
  throw new Error(
    `The table has ${has}, and this piece takes ${limit}. Use a part of it, or train it in a terminal.`,
  );
}

function read(content: Uint8Array | string, params: TableParams): Table {
  checkSize(content.length, "bytes");
  try {
    const table = readTable(content, optionsOf(params));
    checkSize(table.values.length, "numbers");
    checkSize(table.columns.length, "columns");
    return table;
  } catch (error) {
    if (!(error instanceof Question) || !params.ignore) throw error;
    // Leaving out one more column must not bring back the others.
    const answers = error.answers.map(({ label, values }) => ({
      label,
      values: values.ignore ? { ignore: `${params.ignore},${values.ignore}` } : values,
    }));
    throw new Question(error.message, answers);
  }
}

export function openTable(params: TableParams, library: DrawContext["library"]): Table {
  const content = library.get(params.data)?.bytes ?? SAMPLES[params.data];
  if (content === undefined) throw new Error(`The table "${params.data}" is missing. Choose its file again.`);
  const options = JSON.stringify(optionsOf(params));
  if (cached?.content !== content || cached.options !== options)
    cached = { content, options, table: read(content, params) };
  return cached.table;
}
