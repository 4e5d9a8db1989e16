import type { Random } from "../../math/random.ts";
import { lerp } from "../../math/scalar.ts";
import type { Bounds } from "../../sources/source.ts";
import type { Gaze } from "../gaze.ts";
import type { Heat } from "../heat/heat.ts";
import type { Values } from "../params/param.ts";
import type { ClipClock } from "../source/clip-time.ts";
import type { GroundShares } from "../source/ground.ts";
import type { Trackings } from "../source/sources.ts";
import type { Journal } from "../plain/journal.ts";
import { findEmptyFields, type KeyOrder, restoreEmptyFields } from "./empty-fields.ts";
import { findSharedParts, joinSharedParts, type SharedPart } from "./shared-parts.ts";
import { decodeState, encodeState } from "./state.ts";
import { type StoredEcho, type Trail } from "./trail.ts";

/** Everything that changes from tick to tick. A run's snapshot is this, encoded. */
export interface World {
  tick: number;
  random: Random;
  heat: Heat;
  /** The source's bounds, eased so that the framing glides when the source changes shape. */
  stage: Bounds;
  gaze: Gaze;
  /** Which source the last step learned from. */
  sourceName: string;
  /** What has been seen of a clip or the camera. */
  trackings?: Trackings;
  /** How far its clips have played. */
  clip?: ClipClock;
  /** For a plain sketch: where its clips have been. */
  clipJournal?: Journal;
  /** How far it has gone over to a ground that suits the picture. */
  ground?: GroundShares;
  state: unknown;
  /** When the time on screen lies between two ticks: by how much of a tick it trails this one, and the earlier state. */
  between?: { readonly lag: number; readonly state?: unknown };
  /** The worlds of the layers over this one, by their numbers. */
  layers?: Record<number, World>;
  /** The recent past, while the finish has trails. */
  trail?: Trail<StoredEcho>;
}

type StoredWorld = Omit<World, "layers"> & {
  shared?: SharedPart[];
  empty?: KeyOrder[];
  layers?: Record<number, Uint8Array>;
};

const mapLayers = <From, To>(layers: Record<number, From>, map: (layer: From) => To): Record<number, To> =>
  Object.fromEntries(Object.entries(layers).map(([number, layer]) => [number, map(layer)]));

/** A world without the frames and the room that it has kept of the camera. */
export const withoutCamera = ({ trackings, layers, trail, ...world }: World): World => ({
  ...world,
  trackings: trackings?.map((tracking) => (tracking?.source === "live" ? null : tracking)),
  layers: layers && mapLayers(layers, withoutCamera),
  trail: trail && { ...trail, echoes: trail.echoes.map((echo) => ({ ...echo, camera: undefined })) },
});

/** The fields that are stored as they are. Their order is fixed, so that equal worlds give equal bytes. */
const FIELDS = "tick random heat stage gaze sourceName trackings ground clip state between".split(
  " ",
) as (keyof World)[];

/** A world as bytes. `whole` adds what a hash leaves out: the past that only drawing reads, and the state's layout. */
export function encodeWorld(world: World, whole: boolean): Uint8Array {
  const { state, layers, trail, clipJournal } = world;
  const shared = findSharedParts(state);
  return encodeState({
    ...Object.fromEntries(FIELDS.map((field) => [field, world[field]])),
    layers: layers && mapLayers(layers, (layer) => encodeWorld(layer, whole)),
    ...(whole && { trail, clipJournal, shared, empty: findEmptyFields([state, world.between?.state]) }),
  });
}

/** The world that `encodeWorld` wrote. */
export function decodeWorld(bytes: Uint8Array): World {
  const { shared = [], empty = [], layers, ...world } = decodeState(bytes) as StoredWorld;
  restoreEmptyFields([world.state, world.between?.state], empty);
  joinSharedParts(world.state, shared);
  return layers ? { ...world, layers: mapLayers(layers, decodeWorld) } : world;
}

/** Identifies the picture that some values choose. When this changes, the map reheats to learn the new one. */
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
