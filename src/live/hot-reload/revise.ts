import { Som } from "../../som/index.ts";
import { Run } from "../../sketch/run/run.ts";
import {
  changedValues,
  defaultValues,
  fittingValues,
  layersOf,
  paramsOf,
} from "../../sketch/params/settings.ts";
import type { Sketches } from "../../sketch/sketch.ts";
import { isRecord } from "../../sketch/run/state.ts";
import { decodeWorld, type World } from "../../sketch/run/world.ts";
import { piecesOf, sketchOf } from "../../sketch/run/scene.ts";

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

/** One layer's world under its edited sketch, given new runs of the `old` sketch and the `fresh` one. None means a restart. */
function reviseWorld(world: World, run: Run, old: () => Run, fresh: Run): World | undefined {
  const [was, sketch] = [run, fresh].map((each) => layersOf(each.sketch).get(1)!);
  if (was === sketch) return world;
  // A plain sketch's variables go with its code, so it starts again, as in the p5 web editor.
  if (sketch.plain || was.plain) return undefined;
  let lost = Object.entries(paramsOf(sketch)).some(
    ([key, { restart }]) => restart && key in run.values && fresh.values[key] !== run.values[key],
  );
  const state = merge(world.state, old().state, fresh.state, () => (lost = true));
  return lost ? undefined : { ...world, state, between: undefined };
}

/**
 * Carries a run on under the sketches that `sketches` now holds for its pieces. Settings that the artist has moved stay,
 * and the rest take the new defaults. A layer starts again only if a map or a `restart` parameter has changed.
 */
export function reviseRun(run: Run, sketches: Sketches): Run {
  const { piece, seed, library } = run;
  const sketch = sketchOf(sketches, run);
  const moved = changedValues(run.sketch, run.values);
  const values = { ...defaultValues(sketch), ...fittingValues(sketch, moved) };
  const scene = { piece, seed, values, tick: 0 };
  const fresh = new Run(scene, sketches, library, undefined, run);
  // State that cannot be stored must be refused now, while the old version can still play on.
  fresh.snapshot();

  const before = new Map(piecesOf(run).map((id, i) => [id, [...layersOf(run.sketch).values()][i]]));
  const old = (): Run => new Run({ ...scene, values: run.values }, before, library, undefined, run);
  const world = decodeWorld(run.snapshot());
  const upper = [...run.layers].map(([n, layer]) => [
    n,
    reviseWorld(world.layers![n], layer, () => old().layers.get(n)!, fresh.layers.get(n)!),
  ]);
  const first = reviseWorld(world, run, old, fresh) ?? fresh.world;
  return new Run(
    scene,
    sketches,
    library,
    { ...first, trail: undefined, layers: Object.fromEntries(upper) },
    run,
  );
}
