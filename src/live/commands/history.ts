import type { Values } from "../../sketch/params/param.ts";
import type { SavedScene } from "../../formats/scene/scene-file.ts";
import type { Choices } from "./choices.ts";

/** One undo step: values to set again or, if the change altered the map itself, the whole earlier scene. */
export type Change = { readonly choices: Choices } & (
  { readonly values: Values } | { readonly saved: SavedScene }
);

export const MAX_CHANGES = 200;
/** Whole states are large, so fewer of them are kept. */
export const MAX_STATES = 20;
export const MAX_BYTES = 128 * 1024 * 1024;

function isTooMuch(changes: readonly Change[]): boolean {
  const sizes = changes.flatMap((change) => ("saved" in change ? (change.saved.snapshot?.length ?? 0) : []));
  const bytes = sizes.reduce((sum, size) => sum + size, 0);
  return changes.length > MAX_CHANGES || sizes.length > MAX_STATES || bytes > MAX_BYTES;
}

/** All that a history holds, as plain data. */
export type Changes = readonly [past: readonly Change[], future: readonly Change[]];

/** Undo and redo, within a fixed amount of memory. */
export class History {
  readonly #past: Change[];
  #future: Change[];
  #gesture?: number;

  constructor([past, future]: Changes = [[], []]) {
    [this.#past, this.#future] = [[...past], [...future]];
  }

  get changes(): Changes {
    return [this.#past, this.#future];
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** Whether this gesture's undo step already holds a whole scene, and so needs nothing more. */
  covers(gesture?: number): boolean {
    return gesture !== undefined && gesture === this.#gesture && "saved" in (this.#past.at(-1) ?? {});
  }

  /** Adds an undo step. The steps of one gesture merge into one, which returns to its start. */
  record(change: Change, gesture?: number): void {
    const past = this.#past;
    const last = gesture !== undefined && gesture === this.#gesture ? past.at(-1) : undefined;
    this.#gesture = gesture;
    this.#future = [];
    if (last && "saved" in last) return;
    if (last && "values" in change)
      past[past.length - 1] = { ...last, values: { ...change.values, ...last.values } };
    else past.push(change);

    while (past.length > 1 && isTooMuch(past)) past.shift();
  }

  /** The change that an undo or a redo would make now. */
  next(direction: "undo" | "redo"): Change | undefined {
    return (direction === "undo" ? this.#past : this.#future).at(-1);
  }

  /** Makes that change, even if another has been recorded since. `apply` does so, and returns its opposite. */
  travel(direction: "undo" | "redo", apply: (change: Change) => Change, change = this.next(direction)): void {
    const [from, to] = direction === "undo" ? [this.#past, this.#future] : [this.#future, this.#past];
    const at = change ? from.lastIndexOf(change) : -1;
    this.#gesture = undefined;
    if (at >= 0) to.push(apply(from.splice(at, 1)[0]));
  }
}
