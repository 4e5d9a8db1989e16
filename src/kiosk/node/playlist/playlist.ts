import { stat } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, dirname, extname, resolve } from "node:path";
import { param, readValue, type Values } from "../../../sketch/params/param.ts";
import { type Entry, type ShowInputs, TRANSITIONS } from "../../lineup.ts";
import { MAX_CROSSFADE } from "../../../composition/cue.ts";
import { readOutputValue, outputParams } from "../../../live/output/params.ts";
import { readInput } from "../../../server/input.ts";
import { readSettings } from "../../../server/setting-flags.ts";
import { type Hours, readDays, readSpans, readTimeZone, type Span } from "./hours.ts";
import { readInputs } from "./inputs.ts";
import { YamlField } from "./yaml-field.ts";

const VERSION = 1;
export const MAX_BYTES = 256 * 1024;
const TIMING = ["duration", "transition", "fade"] as const;
const TOP = [
  "version",
  "title",
  ...TIMING,
  "watch",
  "hours",
  "timezone",
  "screen",
  "inputs",
  "play",
] as const;
const ITEM = ["piece", "scene", "source", "preset", "seed", "set", "continue", ...TIMING] as const;

type Timing = Pick<Entry, "seconds" | "transition" | "fade">;
export const DEFAULT_TIMING: Timing = { seconds: 300, transition: "crossfade", fade: 4 };

/** An entry as it was typed, before it is checked against its piece. */
export interface Item extends Timing {
  /** A piece's id, or a scene file's path. */
  readonly subject: string;
  readonly settings: Values;
  readonly carryOn: boolean;
  /** Its place in a playlist, for errors. */
  readonly typed?: YamlField;
}

export interface Playlist {
  readonly title: string;
  /** The folder that its paths start from. */
  readonly folder: string;
  readonly items: readonly Item[];
  readonly screen: Values;
  readonly watch?: string;
  readonly hours?: Hours;
  readonly inputs?: ShowInputs;
}

export const isPlaylist = (path: string): boolean => /\.ya?ml(\.txt)?$/i.test(path);

/** A path as it is typed in a playlist, on any system. */
export const pathIn = (folder: string, typed: string): string =>
  resolve(folder, typed.replaceAll("\\", "/").replace(/^~(?=\/)/, homedir));

const UNIT = /(\d+(?:\.\d+)?)\s*(h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?)(?![a-z])\s*/g;

/** The seconds in "90s", "5 min" or "1h 30m". */
export function readDuration(text: string, min = 1, max = 365 * 86_400): number {
  const words = text.trim().toLowerCase();
  const seconds = [...words.matchAll(UNIT)].reduce(
    (sum, [, number, unit]) => sum + Number(number) * { h: 3600, m: 60, s: 1 }[unit[0] as "h" | "m" | "s"],
    0,
  );
  if (words !== "0" && (!words || words.replace(UNIT, "")))
    throw new Error(`"${text}" is not a length of time. Give it a unit: 90s, 5m or 1h 30m.`);
  if (seconds < min || seconds > max) throw new Error(`"${text}" must be from ${min} to ${max} seconds.`);
  return seconds;
}

function readTiming(fields: Partial<Record<(typeof TIMING)[number], YamlField>>, defaults: Timing): Timing {
  const readTransition = (text: string) =>
    readValue("transition", param.choice("cut", TRANSITIONS), text) as Entry["transition"];
  return {
    seconds: fields.duration?.text((text) => readDuration(text)) ?? defaults.seconds,
    transition: fields.transition?.text(readTransition) ?? defaults.transition,
    fade: fields.fade?.text((text) => readDuration(text, 0, MAX_CROSSFADE)) ?? defaults.fade,
  };
}

function readItem(typed: YamlField, timing: Timing): Item {
  if (typed.isText) return { ...timing, subject: typed.text(), settings: {}, carryOn: false, typed };
  const fields = typed.fields(ITEM, ' Parameters go under "set".');
  const subject = fields.piece ?? fields.scene;
  if (!subject || (fields.piece && fields.scene))
    return typed.refuse('Give it either a "piece" or a "scene".');
  const [source, preset, seed] = [fields.source, fields.preset, fields.seed].map((field) => field?.text());
  const set = fields.set?.pairs().map(([key, value]) => `${key}=${value.text()}`);
  return {
    ...readTiming(fields, timing),
    subject: subject.text(),
    settings: readSettings({ source, preset, seed, set }),
    carryOn: fields.continue?.text((text) => readValue("continue", param.boolean(false), text)) === true,
    typed,
  };
}

function readHours(typed: YamlField, timeZone?: string): Hours {
  if (typed.isText)
    return {
      timeZone,
      days: Object.fromEntries(readDays("daily").map((day) => [day, typed.text(readSpans)])),
    };
  // "daily" gives way to the days that are named, wherever it stands.
  const [daily, named]: Record<string, Span[]>[] = [{}, {}];
  for (const [key, value] of typed.pairs()) {
    const days = key.toLowerCase() === "daily" ? daily : named;
    for (const day of value.text(() => readDays(key))) {
      if (days[day]) value.refuse(`The hours of ${day} are given twice. Put them on one line, with a comma.`);
      days[day] = value.text(readSpans);
    }
  }
  const days = { ...daily, ...named };
  if (Object.values(days).flat().length === 0)
    typed.refuse('These hours never open. Add a line such as "daily: 00:00-24:00".');
  return { timeZone, days };
}

/** Reads a playlist's file. It is data only. */
export async function readPlaylist(path: string): Promise<Playlist> {
  const [name, folder] = [basename(path), dirname(resolve(path))];
  if (((await stat(path).catch(() => undefined))?.size ?? 0) > MAX_BYTES)
    throw new Error(`${name} is over the limit of ${MAX_BYTES >> 10} kB for a playlist.`);
  const typed: YamlField = YamlField.parse(await readInput(path), name);
  const version = typed.pairs().find(([key]) => key.toLowerCase() === "version")?.[1];
  if (!version) typed.refuse(`A playlist starts with "version: ${VERSION}".`);
  if (version.text(Number) !== VERSION)
    version.refuse(`This somscape reads playlists of version ${VERSION}. For a later one, update it.`);
  const fields = typed.fields(TOP);
  const timing = readTiming(fields, DEFAULT_TIMING);
  const items = fields.play?.list().map((item) => readItem(item, timing)) ?? [];
  if (items.length === 0) typed.refuse('There is nothing to play. List pieces or scenes under "play".');
  const timeZone = fields.timezone?.text(readTimeZone);
  const screen = Object.entries(fields.screen?.fields(Object.keys(outputParams)) ?? {}).map(
    ([key, value]) => [key, value!.text((text) => readOutputValue(key, text, false))],
  );
  return {
    title: fields.title?.text() ?? basename(name, extname(name)),
    folder,
    items,
    screen: Object.fromEntries(screen),
    watch: fields.watch?.text((text) => pathIn(folder, text)),
    inputs: fields.inputs && (await readInputs(fields.inputs, (text) => pathIn(folder, text))),
    hours: fields.hours && readHours(fields.hours, timeZone),
  };
}
