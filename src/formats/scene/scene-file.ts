import { strFromU8, strToU8, zipSync } from "fflate";
import * as z from "zod/mini";
import { sceneSchema } from "../../composition/snapshot.ts";
import { TICK_RATE } from "../../sketch/clock.ts";
import type { Values } from "../../sketch/params/param.ts";
import { kindSchema as kind, valueSchema } from "../../sketch/params/value-schema.ts";
import type { Scene } from "../../sketch/run/scene.ts";
import type { Media } from "../../sources/media.ts";
import {
  CHANGED_DEFAULTS,
  type SceneHistory,
  upgradeCues,
  upgradeScene,
  withOldDefaults,
} from "../migrate.ts";
import { unzip } from "./unzip.ts";

/** A file of the artist's that an export leaves out, and the parameter that names it. */
export interface Withheld extends Pick<Media, "id" | "kind"> {
  readonly key: string;
  /** Identifies the file that a picture was decoded from. */
  readonly origin?: string;
}

/** A scene with the files it names and, if it was saved mid-play, its state at that tick. */
export interface SavedScene {
  readonly scene: Scene;
  readonly media: readonly Media[];
  readonly snapshot?: Uint8Array;
  /** If there are any, the snapshot must be unsealed with them. */
  readonly withheld?: readonly Withheld[];
  /** The cues, the bin and the other globals that are not at their defaults. A file stores them as `desk`. */
  readonly globals?: Values;
  /** The beat, the timeline's second and the keys that are off their keyframes, for when there is no snapshot. */
  readonly clock?: { readonly beat: number; readonly timeline: number; readonly held?: readonly string[] };
  /** Only in a scene of version 1. It is not written again. */
  readonly history?: SceneHistory;
}

export const SCENE_EXTENSION = ".scene";
/** The most that a scene file may unpack to. */
export const MAX_SCENE_BYTES = 512 * 1024 * 1024;
const VERSION = 2;
const MANIFEST = "scene.json";
/** Parsed, JSON can take thirty times its own size. */
export const MAX_MANIFEST_BYTES = 32 * 1024 * 1024;

const count = z.int().check(z.nonnegative());
const time = z.number().check(z.gte(0), z.lte(1e9));
const header = z.object({ format: z.literal("somscape-scene"), version: z.int() });
const values = z.record(z.string(), valueSchema);
const manifest = z.extend(sceneSchema, {
  tickRate: z.literal(TICK_RATE),
  desk: z.optional(values),
  defaults: z.optional(values),
  clock: z.optional(z.object({ beat: time, timeline: time, held: z.optional(z.array(z.string())) })),
  events: z.optional(z.array(z.object({ tick: count, key: z.string(), value: valueSchema }))),
  media: z.array(z.object({ id: z.string(), name: z.string(), kind, digest: z.optional(z.string()) })),
  withheld: z.optional(
    z.array(z.object({ id: z.string(), kind, key: z.string(), origin: z.optional(z.string()) })),
  ),
});

/** A scene as version 1 held it, in a file or in the browser's storage. */
export function upgradeSavedScene({
  scene,
  desk,
  ...rest
}: Omit<SavedScene, "scene"> & { scene: Scene & SceneHistory; desk?: Values }): SavedScene {
  return { ...rest, ...upgradeScene(scene), globals: desk && upgradeCues(desk) };
}

/** A scene file: a zip of `scene.json`, `media/0`, `media/1` and so on, and `snapshot`. */
export function writeSceneFile({
  scene,
  media,
  snapshot,
  withheld,
  globals,
  clock,
}: SavedScene): Uint8Array<ArrayBuffer> {
  const listed = media.map(({ bytes: _bytes, ...entry }) => entry);
  const json = {
    format: "somscape-scene",
    version: VERSION,
    tickRate: TICK_RATE,
    ...scene,
    desk: globals,
    defaults: CHANGED_DEFAULTS,
    clock,
    media: listed,
    withheld,
  };
  const files = Object.fromEntries(media.map(({ bytes }, i) => [`media/${i}`, bytes]));
  // Pictures and weights hardly compress, and a fixed date makes equal scenes equal files.
  return zipSync(
    { [MANIFEST]: [strToU8(JSON.stringify(json)), { level: 6 }], ...files, ...(snapshot && { snapshot }) },
    { level: 0, mtime: "2000-01-01T00:00" },
  ) as Uint8Array<ArrayBuffer>;
}

/** Reads a scene file, naming it in any error. `openScene` then fits it to its piece. */
export function readSceneFile(bytes: Uint8Array, name: string): SavedScene {
  const refuse = (cause: string): never => {
    throw new Error(`${name} ${cause}.`);
  };
  const refuseUnknown = (): never =>
    refuse("is not a somscape scene, or is cut short. Use a file that the studio saved");
  const refuseDamage = (cause: string): never => refuse(`is damaged: ${cause}. Use another copy`);

  const zip = unzip(bytes, MAX_SCENE_BYTES);
  if (zip === "too large")
    return refuse(`unpacks to more than the ${MAX_SCENE_BYTES >> 20} MB that a scene may hold`);
  if (zip === "unreadable") return refuseUnknown();
  const { files, damaged } = zip;
  if (damaged.join() === "snapshot")
    refuse("is damaged in its trained map. Use another copy, or open it as a zip and delete its snapshot");
  if (damaged.length > 0) refuseDamage("it fails its checksums");
  if (files[MANIFEST]?.length > MAX_MANIFEST_BYTES)
    refuseDamage(`its settings take more than ${MAX_MANIFEST_BYTES >> 20} MB`);
  let json: unknown;
  try {
    json = JSON.parse(strFromU8(files[MANIFEST]));
  } catch {
    refuseUnknown();
  }
  const { version } = header.safeParse(json).data ?? refuseUnknown();
  if (version > VERSION) refuse("was saved by a newer somscape: update to open it");

  const parsed = manifest.safeParse(json);
  if (!parsed.success) return refuseDamage(`its ${parsed.error.issues[0].path.join(".")} is not valid`);
  const { piece, seed, tick, events = [], withheld, clock } = parsed.data;
  const desk = withOldDefaults(parsed.data.desk, parsed.data.defaults);
  const scene = { piece, seed, tick, values: parsed.data.values };
  const media = parsed.data.media.map((entry, i) => ({
    ...entry,
    bytes: files[`media/${i}`] ?? refuseDamage(`it lacks "${entry.name}"`),
  }));
  const rest = { media, clock, snapshot: files.snapshot, ...(withheld && { withheld }) };
  return version < 2
    ? upgradeSavedScene({ ...rest, scene: { ...scene, events }, desk })
    : { ...rest, scene, globals: desk };
}
