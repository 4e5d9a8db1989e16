import { isSketchPath } from "../../../server/folder/find.ts";
import { readFile, stat } from "node:fs/promises";
import { basename } from "node:path";
import { CUE_KEYS } from "../../../composition/cue.ts";
import type { Value, Values } from "../../../sketch/params/param.ts";
import type { Entry, ShowInputs, LineupFile } from "../../lineup.ts";
import { createScene, namesValues, sketchOf } from "../../../sketch/run/scene.ts";
import { hasVideoEnding, isClipId } from "../../../sources/clip.ts";
import type { Media } from "../../../sources/media.ts";
import { layersOf, paramsOf, readValues } from "../../../sketch/params/settings.ts";
import { readGlobals, splitGlobals } from "../../../composition/globals.ts";
import { readTracks } from "../../../composition/modulators/keyframes.ts";
import { standInFor } from "../../../export/node/clip-source.ts";
import { BUNDLED } from "../../../export/node/folder-source.ts";
import { needsOf } from "../../../formats/scene/capture.ts";
import { fitCues, fitScene } from "../../../composition/fit.ts";
import { type Sketch, type Sketches } from "../../../sketch/sketch.ts";
import { type Item, pathIn } from "./playlist.ts";
import type { Scenes } from "./scenes.ts";
import { sha256 } from "../../../server/checksum.ts";
import { needsCamera } from "../../../composition/camera-use.ts";
import { splitLayerKey } from "../../../sketch/params/layers.ts";

/** What an item is read against. `keep` gives a file, by its path or its bytes, an address on the site. */
export interface EntryContext {
  readonly sketches: Sketches;
  readonly folder: string;
  /** Whether there is a watched folder, and whether even a scene takes its pictures unasked. */
  readonly watch?: "pieces" | "all";
  readonly inputs?: ShowInputs;
  readonly playableOnly?: boolean;
  readonly scenes: Scenes;
  keep(file: string | Uint8Array, kind?: LineupFile["kind"]): string;
  /** Puts a file's frames on the site, if it is a clip. */
  keepFrames(file: Pick<Media, "name" | "bytes">): void;
  /** The ids of the files in the artist's media folder. */
  readonly listed: readonly string[];
  /** Reports what will play, but perhaps not as the artist expects. */
  warn(text: string): void;
  /** Records the pieces that the entry uses, and the files that it uses but does not carry. */
  need(pieces: readonly string[], media: readonly string[]): void;
}

const isFile = async (path: string): Promise<boolean> =>
  (await stat(path).catch(() => undefined))?.isFile() ?? false;

/** Takes out of `values` those that are paths, and gives their files by key. */
async function takeOutFiles(
  sketch: Sketch,
  values: Record<string, Value>,
  { folder, listed, keep, keepFrames }: EntryContext,
  sealed: readonly string[],
): Promise<Record<string, LineupFile>> {
  const files: Record<string, LineupFile> = {};
  for (const [key, value] of Object.entries(values)) {
    const [declared, name] = [paramsOf(sketch)[key], String(value)];
    if (declared.kind !== "media" || [...declared.options, ...BUNDLED].includes(name)) continue;
    const path = pathIn(folder, name);
    if (listed.includes(name) && (isSketchPath(path) || !(await isFile(path)))) continue;
    const asCollection = layersOf(sketch).get(splitLayerKey(key)[0])?.showsFolder;
    const standIn = declared.accepts === "picture" ? await standInFor(path, { asCollection }) : undefined;
    const file = standIn ?? path;
    if (standIn) keepFrames({ name: basename(path), bytes: await readFile(standIn) });
    if (!(await isFile(file)))
      throw new Error(`${key} takes a ${declared.accepts}, and there is no file "${file}".`);
    // A site holds only a picture's working pixels, but a still is sealed with the digest of the original file.
    const digest =
      sealed.includes(key) && !standIn ? sha256(await readFile(file)).toString("hex") : undefined;
    files[key] = { url: keep(file, declared.accepts), name: basename(path), kind: declared.accepts, digest };
    delete values[key];
  }
  return files;
}

/** Refuses a camera that the show may not open, and warns of sound that it will not hear. A clip has its own. */
function checkInputs(subject: string, values: Values, globals: Values, { inputs, warn }: EntryContext): void {
  if (!inputs?.camera && needsCamera(values, globals))
    throw new Error(
      'Its source is the camera. Allow that with --camera default, or with "camera: default" under a playlist\'s "inputs".',
    );
  const hasClip = Object.values(values).some((id) => isClipId(id) || hasVideoEnding(String(id)));
  if (
    !inputs?.sound &&
    !hasClip &&
    Object.keys(globals).some((key) => /^sound\.\d/.test(key) && globals[key] !== "")
  )
    warn(`"${subject}" is set to follow sound, and will hear none. Add --sound default.`);
}

/** Globals without the cues and the bin, except for those that the timeline or a MIDI mapping can go to. */
function playable(globals: Values, { mappings = [] }: ShowInputs = {}): Values {
  const keyed = readTracks(globals["timeline.keys"] ?? "").cue ?? [];
  const targets = [...mappings.map(({ target }) => target), ...keyed.map(({ value }) => `cue=${value}`)];
  const isPlayable = (key: string): boolean => {
    if (key === "bin.pictures") return targets.some((target) => /^bin\b/.test(target));
    return (
      !CUE_KEYS.includes(key) ||
      [key.replace(".", "="), "cue=next", "cue"].some((each) => targets.includes(each))
    );
  };
  return Object.fromEntries(Object.entries(globals).filter(([key]) => isPlayable(key)));
}

/** Checks an item against its piece and finds its files, so that a mistake shows now and not on opening night. */
export async function readEntry(item: Item, context: EntryContext): Promise<Entry> {
  const { sketches, folder, watch, scenes, keep, listed, need } = context;
  const { subject, carryOn, seconds, transition, fade } = item;
  const path = pathIn(folder, subject);
  const isScene = /[./\\]/.test(subject) || (!sketches.has(subject) && (await isFile(path)));
  if (/\.take$/i.test(subject))
    throw new Error("A take cannot be shown. Render it to a video, or save a scene in the studio.");
  const saved = isScene ? await scenes.read(path, subject) : undefined;
  const [ownGlobals, own] = splitGlobals(item.settings);
  const globals = readGlobals(sketches, ownGlobals);
  const { source, ...others } = own;
  const asksWatched = String(source).toLowerCase() === "watched";
  if (asksWatched && !watch) throw new Error('"source: watched" needs a folder. Name one with "watch".');
  const typed: Values = { ...(asksWatched ? others : own), ...(!saved && { piece: subject }) };
  const base = saved && fitScene(sketches, saved.scene, context.warn);
  const savedGlobals = { ...saved?.globals, ...fitCues(sketches, saved?.globals ?? {}, context.warn) };
  const scene = createScene(sketches, typed, base);
  const sketch = sketchOf(sketches, scene);
  const { piece: _piece, seed, preset, ...given } = typed;
  const isPreset = ([key]: [string, Value]): boolean => namesValues(key);
  const presets = Object.fromEntries(Object.entries(given).filter(isPreset));
  const named = Object.fromEntries(Object.entries(given).filter((entry) => !isPreset(entry)));
  const values = { ...readValues(sketch, named) };
  if (asksWatched && sketch.usesSource === false) throw new Error(`${sketch.title} takes no pictures.`);

  const files = await takeOutFiles(
    sketch,
    values,
    context,
    (carryOn && saved?.withheld?.map(({ key }) => key)) || [],
  );
  const lacking = saved?.withheld?.find(
    ({ id, key }) => !listed.includes(id) && !(key in files) && (carryOn || !(key in values)),
  );
  if (lacking)
    throw new Error(`"${subject}" does not carry its ${lacking.kind}. Give the file as its ${lacking.key}.`);
  if (carryOn && !saved) throw new Error('"continue" goes on from a saved moment, so it needs a scene file.');
  if (carryOn && Object.keys(own).some((key) => !saved?.withheld?.some((file) => file.key === key)))
    throw new Error('With "continue" a scene plays as it was saved, so it takes no other settings.');

  const all = { ...savedGlobals, ...globals };
  const played = {
    scene: carryOn ? base! : scene,
    globals: context.playableOnly ? playable(all, context.inputs) : all,
  };
  checkInputs(subject, played.scene.values, played.globals, context);
  const needs = needsOf(sketches, played);
  const media = saved?.media.filter(({ id }) => needs.media.includes(id)) ?? [];
  media.forEach(context.keepFrames);
  const trimmed = saved && {
    ...saved,
    scene: base!,
    globals: Object.fromEntries(Object.entries(savedGlobals).filter(([key]) => key in played.globals)),
    media,
    ...(!carryOn && { snapshot: undefined, withheld: undefined }),
  };
  const supplied = [...media.map(({ id }) => id), ...Object.keys(files).map((key) => scene.values[key])];
  const wanted = needs.media.filter((id) => !supplied.includes(id));
  const missing = wanted.find(
    (id) => ![...BUNDLED, ...listed].includes(id) && !saved?.withheld?.some((file) => file.id === id),
  );
  if (missing) throw new Error(`${sketch.title} needs "${missing}", and there is no such file.`);
  need(needs.pieces, wanted);

  const guests = Object.keys(scene.values).filter(
    (key) => watch && splitLayerKey(key)[1] === "guests" && scene.values[key] === "none",
  );
  const hasSource = "source" in values || "source" in files || carryOn;
  const isFree = sketch.usesSource !== false && !hasSource && !guests.includes("guests");
  const settings = {
    ...values,
    ...presets,
    piece: scene.piece,
    ...(seed && { seed }),
    ...(preset && { preset }),
  };
  return {
    name: saved ? basename(path) : scene.piece,
    detail: [preset, values["text.words"] ?? files.source?.name ?? values.source].filter(Boolean).join(", "),
    scene: trimmed && keep(scenes.write(path, trimmed)),
    carryOn,
    settings,
    globals,
    files,
    watched: asksWatched || (isFree && (watch === "all" || (watch === "pieces" && !saved))),
    ...(guests.length > 0 && { guests }),
    seconds,
    transition,
    fade: Math.min(fade, seconds),
  };
}
