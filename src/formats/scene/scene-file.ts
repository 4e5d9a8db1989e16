import { strFromU8, strToU8, zipSync } from "fflate";
import * as z from "zod/mini";
import type { Library, Media } from "../../sources/media.ts";
import { TICK_RATE } from "../../sketch/clock.ts";
import type { Values } from "../../sketch/params/param.ts";
import type { Run } from "../../sketch/run/run.ts";
import { type Scene, sceneMediaIds } from "../../sketch/run/scene.ts";
import { unzip } from "./unzip.ts";
import { kindSchema as kind, valueSchema } from "../../sketch/params/value-schema.ts";

/** A file of the artist's that an export leaves out, and the parameter that names it. */
export interface Withheld extends Pick<Media, "id" | "kind"> {
  readonly key: string;
}

/** A scene with the files it names and, if it was saved mid-play, its state at that tick. */
export interface SavedScene {
  readonly scene: Scene;
  readonly media: readonly Media[];
  readonly snapshot?: Uint8Array;
  /** If there are any, the snapshot must be unsealed with them. */
  readonly withheld?: readonly Withheld[];
  /** The settings of the show around it, such as its cues. */
  readonly desk?: Values;
  readonly clock?: ShowClock;
}

/** The beat and the timeline's second at the moment that a scene was saved. */
export interface ShowClock {
  readonly beat: number;
  readonly timeline: number;
}

export const SCENE_EXTENSION = ".scene";
/** The most that a scene file may unpack to. */
export const MAX_SCENE_BYTES = 512 * 1024 * 1024;
const VERSION = 1;
const MANIFEST = "scene.json";
/** Parsed, JSON can take thirty times its own size. */
const MAX_MANIFEST_BYTES = 32 * 1024 * 1024;

const count = z.int().check(z.nonnegative());
const time = z.number().check(z.gte(0), z.lte(1e9));
const header = z.object({ format: z.literal("somscape-scene"), version: z.int() });
const manifest = z.object({
  tickRate: z.literal(TICK_RATE),
  piece: z.string(),
  seed: count,
  tick: count,
  values: z.record(z.string(), valueSchema),
  desk: z.optional(z.record(z.string(), valueSchema)),
  clock: z.optional(z.object({ beat: time, timeline: time })),
  events: z.array(z.object({ tick: count, key: z.string(), value: valueSchema })),
  media: z.array(z.object({ id: z.string(), name: z.string(), kind })),
  withheld: z.optional(z.array(z.object({ id: z.string(), kind, key: z.string() }))),
});

/** A run as it stands, ready to store. */
export function saveRun(run: Run): SavedScene {
  const scene = run.scene();
  const media = sceneMediaIds(run.sketches, scene).flatMap((id) => run.library.get(id) ?? []);
  return { scene, media, snapshot: run.snapshot() };
}

/** A saved scene's files over those of another library. */
export function libraryOf(saved: SavedScene, others: Library = new Map()): Map<string, Media> {
  return new Map([...others, ...saved.media.map((media) => [media.id, media] as const)]);
}

/** A scene file: a zip of `scene.json`, `media/0`, `media/1` and so on, and `snapshot`. */
export function writeSceneFile({
  scene,
  media,
  snapshot,
  withheld,
  desk,
  clock,
}: SavedScene): Uint8Array<ArrayBuffer> {
  const listed = media.map(({ id, name, kind }) => ({ id, name, kind }));
  const json = {
    format: "somscape-scene",
    version: VERSION,
    tickRate: TICK_RATE,
    ...scene,
    desk,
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

/** Reads a scene file, naming it in any error. `checkScene` then holds it against its piece. */
export function readSceneFile(bytes: Uint8Array, name: string): SavedScene {
  const refuse = (cause: string): never => {
    throw new Error(`${name} ${cause}.`);
  };
  const refuseStranger = (): never =>
    refuse("is not a somscape scene, or is cut short. Use a file that the studio saved");
  const refuseDamage = (cause: string): never => refuse(`is damaged: ${cause}. Use another copy`);

  const zip = unzip(bytes, MAX_SCENE_BYTES);
  if (zip === "too large")
    return refuse(`unpacks to more than the ${MAX_SCENE_BYTES >> 20} MB that a scene may hold`);
  if (zip === "unreadable") return refuseStranger();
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
    refuseStranger();
  }
  const { version } = header.safeParse(json).data ?? refuseStranger();
  if (version > VERSION) refuse("was saved by a newer somscape: update to open it");

  const parsed = manifest.safeParse(json);
  if (!parsed.success) return refuseDamage(`its ${parsed.error.issues[0].path.join(".")} is not valid`);
  const { piece, seed, values, events, tick, withheld, desk, clock } = parsed.data;
  const media = parsed.data.media.map((entry, i) => ({
    ...entry,
    bytes: files[`media/${i}`] ?? refuseDamage(`it lacks "${entry.name}"`),
  }));
  return {
    scene: { piece, seed, values, events, tick },
    media,
    desk,
    clock,
    snapshot: files.snapshot,
    ...(withheld && { withheld }),
  };
}
