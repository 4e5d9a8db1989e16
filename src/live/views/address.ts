import type { Slice } from "../../render/shot.ts";
import { MAX_COLUMNS, MAX_ROWS } from "../../render/slice.ts";
import type { Values } from "../../sketch/params/param.ts";

/** What a view's address asks for. */
export interface ViewAddress {
  readonly transparent: boolean;
  readonly slice?: { readonly number: number; readonly count: number };
}

export function readViewAddress(search: string): ViewAddress {
  const query = new URLSearchParams(search);
  const transparent = !/^(false|0|no|off)$/i.test(query.get("transparent") ?? "no");
  const typed = query.get("slice");
  if (typed === null) return { transparent };
  const [, number, count] = (/^(\d+)\/(\d+)$/.exec(typed.trim()) ?? []).map(Number);
  const most = MAX_COLUMNS * MAX_ROWS;
  if (number >= 1 && number <= count && count <= most) return { transparent, slice: { number, count } };
  throw new Error(
    `The slice must be such as 2/3, the second of three, and of ${most} at most, not "${typed.slice(0, 40)}".`,
  );
}

/** The slice that an address shows. If the output settings' grid has another number of slices, they form one row. */
export function sliceAt({ slice, transparent }: ViewAddress, values: Values): Slice | undefined {
  if (!slice) return undefined;
  const rows = Number(values.columns) * Number(values.rows) === slice.count ? Number(values.rows) : 1;
  const gamma = values.hardEdges || transparent ? undefined : Number(values.gamma);
  return { number: slice.number, columns: slice.count / rows, rows, overlap: Number(values.overlap), gamma };
}
