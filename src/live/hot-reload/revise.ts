import { Som } from "../../som/index.ts";
import { Run } from "../../sketch/run/run.ts";
import { changedValues, defaultValues, fittingValues, paramsOf } from "../../sketch/params/settings.ts";
import type { Sketches } from "../../sketch/sketch.ts";
import { isRecord } from "../../sketch/run/state.ts";
import { decodeWorld } from "../../sketch/run/world.ts";

/** All about a value that code may rely on, short of its numbers. */
function shapeOf(value: unknown): string {
  if (value instanceof Som) {
    const { width, height, dimensions, topology, wrap, metric, neighborhood } = value;
    return [width, height, dimensions, topology, wrap, metric, neighborhood].join();
  }
  if (Array.isArray(value)) return `[${value.length} ${shapeOf(value[0])}]`;
  if (ArrayBuffer.isView(value)) return `${value.constructor.name} ${value.byteLength}`;
  if (isRecord(value)) return `{${Object.entries(value).map(([key, part]) => `${key} ${shapeOf(part)}`)}}`;
  return value?.constructor.name ?? "nothing";
}

/**
 * A three-way merge of the state as it is `now`, with what the old setup made `before` and the new one makes `after`.
 * Whatever the edit has not reshaped is kept. It calls `onLost` if a map has to be made anew.
 */
function merge(now: unknown, before: unknown, after: unknown, onLost: () => void): unknown {
  if (isRecord(now) && isRecord(before) && isRecord(after)) {
    const added = Object.entries(now).filter(([key]) => !(key in before));
    const made = Object.keys(after).map((key) => [key, merge(now[key], before[key], after[key], onLost)]);
    return Object.fromEntries([...made, ...added.filter(([key]) => !(key in after))]);
  }
  // A constant follows the code.
  if (now === before) return after;
  if (shapeOf(before) === shapeOf(after)) return now;
  if ([now, before, after].every((list) => Array.isArray(list) && list.length === (now as unknown[]).length))
    return (now as unknown[]).map((item, i) =>
      merge(item, (before as unknown[])[i], (after as unknown[])[i], onLost),
    );
  if (after instanceof Som && before instanceof Som) onLost();
  return after;
}

/**
 * Carries a run on under the sketch that `sketches` now holds for its piece. Settings that the artist has moved stay,
 * and the rest take the new defaults. It starts again only if a map or a `restart` parameter has changed.
 */
export function reviseRun(run: Run, sketches: Sketches): Run {
  const { piece, seed, library, tick } = run;
  const sketch = sketches.get(piece)!;
  const moved = changedValues(run.sketch, run.values);
  const values = { ...defaultValues(sketch), ...fittingValues(sketch, moved) };
  const scene = { piece, seed, values, tick: 0 };
  const fresh = new Run(scene, sketches, library, undefined, run);
  // State that cannot be stored must be refused now, while the old version can still play on.
  fresh.snapshot();
  // A plain sketch's variables go with its code, so it starts again, as in the p5 web editor.
  if (sketch.plain || run.sketch.plain) return fresh;

  let lost = Object.entries(paramsOf(sketch)).some(
    ([key, { restart }]) => restart && key in run.values && values[key] !== run.values[key],
  );
  const old = new Run(
    { ...scene, values: run.values },
    new Map([[piece, run.sketch]]),
    library,
    undefined,
    run,
  );
  const world = decodeWorld(run.snapshot());
  const state = merge(world.state, old.state, fresh.state, () => (lost = true));
  if (lost) return fresh;
  return new Run({ ...scene, tick }, sketches, library, { ...world, state, between: undefined }, run);
}
