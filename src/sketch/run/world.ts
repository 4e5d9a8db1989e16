import type { Random } from "../../math/random.ts";
import { lerp } from "../../math/scalar.ts";
import type { Bounds } from "../../sources/source.ts";
import type { Heat } from "../heat/heat.ts";
import type { Values } from "../params/param.ts";
import { defaultValues, paramsOf } from "../params/settings.ts";
import type { Sketch } from "../sketch.ts";
import { decodeState, encodeState } from "./state.ts";

/** Everything that moves on from tick to tick. A snapshot is this, encoded. */
export interface World {
  tick: number;
  values: Values;
  random: Random;
  heat: Heat;
  /** The source's bounds, eased so that the framing glides when the source changes shape. */
  stage: Bounds;
  /** Which source the last step learned from. */
  sourceName: string;
  state: unknown;
}

/** A world as bytes. They are the same as before any `added` parameter was, until that is changed. */
export function encodeWorld(world: World, sketch: Sketch): Uint8Array {
  const params = paramsOf(sketch);
  const stored = Object.entries(world.values).filter(
    ([key, value]) => !params[key]?.added || value !== params[key].default,
  );
  return encodeState({ ...world, values: Object.fromEntries(stored) });
}

/** The world that `encodeWorld` wrote. */
export function decodeWorld(bytes: Uint8Array, sketch: Sketch): World {
  const world = decodeState(bytes) as World;
  return { ...world, values: { ...defaultValues(sketch), ...world.values } };
}

/** What `sourceName` holds: a change in it is a new picture, to which the map must migrate. */
export function nameSource(values: Values): string {
  return ["source", "source.crop", "fractal.kind", "text.words"].map((key) => values[key]).join();
}

const STAGE_EASING = 0.03;

/** The stage one tick further on its way to the source's bounds. */
export function easeBounds(from: Bounds, to: Bounds): Bounds {
  const ease = (key: keyof Bounds): number =>
    Math.abs(to[key] - from[key]) < 1e-5 ? to[key] : lerp(from[key], to[key], STAGE_EASING);
  return { left: ease("left"), top: ease("top"), width: ease("width"), height: ease("height") };
}
