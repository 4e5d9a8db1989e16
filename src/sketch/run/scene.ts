import { namesFile, param, readValue, type Value, type Values } from "../params/param.ts";
import { defaultValues, paramsOf, presetValues, readValues } from "../params/settings.ts";
import { findSketch, type Sketch, type Sketches } from "../sketch.ts";

/** One change, which takes effect when the piece reaches its tick. */
export interface SceneEvent {
  readonly tick: number;
  readonly key: string;
  readonly value: Value;
}

/** All that decides a piece's state, but for its media. */
export interface Scene {
  readonly piece: string;
  readonly seed: number;
  /** Every parameter's value at the start. */
  readonly values: Values;
  /** The changes since, in order. */
  readonly events: readonly SceneEvent[];
  /** The moment the scene is at. */
  readonly tick: number;
}

const DEFAULT_PIECE = "weave";
export const seedParam = param.int(1, {
  min: 0,
  max: 0xffff_ffff,
  help: "The same seed gives the same piece.",
});

/**
 * A scene at its start, from settings as typed in a URL or flags: `piece`, `seed`, `preset` and any parameter.
 * They go over `base`'s latest values, or over the defaults.
 */
export function createScene(sketches: Sketches, settings: Values = {}, base?: Scene): Scene {
  const { piece: named, seed, preset, ...given } = settings;
  const typed = String(named ?? base?.piece ?? DEFAULT_PIECE);
  const piece = sketches.has(typed) ? typed : typed.trim().toLowerCase();
  const sketch = findSketch(sketches, piece);
  return {
    piece,
    seed: Number(readValue("seed", seedParam, seed ?? base?.seed ?? seedParam.default)),
    values: {
      ...defaultValues(sketch),
      ...(base?.piece === piece && latestValues(sketch, base)),
      ...(preset !== undefined && presetValues(sketch, String(preset))),
      ...readValues(sketch, given),
    },
    events: [],
    tick: 0,
  };
}

/** A scene's values at its own moment, with no button held down. */
export function latestValues(sketch: Sketch, scene: Scene): Values {
  const params = paramsOf(sketch);
  const values = { ...scene.values };
  for (const { tick, key, value } of scene.events) {
    if (tick <= scene.tick && params[key].kind !== "trigger") values[key] = value;
  }
  return values;
}

/** Checks a scene from outside against its piece's declarations, and fills in any value that it lacks. */
export function checkScene(sketches: Sketches, scene: Scene): Scene {
  const sketch = findSketch(sketches, scene.piece);
  const events = scene.events.map((event, i) => {
    const [[key, value]] = Object.entries(readValues(sketch, { [event.key]: event.value }));
    if (paramsOf(sketch)[key].restart) throw new Error(`${key} cannot change while a scene plays.`);
    if (i > 0 && event.tick < scene.events[i - 1].tick)
      throw new Error("The scene's events are out of order.");
    return { tick: event.tick, key, value };
  });
  return { ...scene, values: { ...defaultValues(sketch), ...readValues(sketch, scene.values) }, events };
}

/** The id of every file that a scene names, at its start or in an event. */
export function sceneMediaIds(sketches: Sketches, scene: Scene): string[] {
  const params = paramsOf(findSketch(sketches, scene.piece));
  const named = [
    ...Object.entries(scene.values),
    ...scene.events.map(({ key, value }) => [key, value] as const),
  ];
  const files = named.filter(([key, value]) => namesFile(params[key], value));
  return [...new Set(files.map(([, value]) => String(value)))];
}
