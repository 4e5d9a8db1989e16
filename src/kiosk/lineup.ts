import type { Mapping } from "../formats/mappings.ts";
import type { Values } from "../sketch/params/param.ts";
import type { Media } from "../sources/media.ts";

/** The file beside the player page that tells it what to play. */
export const LINEUP_FILE = "lineup.json";
export const LINEUP_VERSION = 1;
export const TRANSITIONS = ["crossfade", "black", "cut"] as const;

/** A file of the artist's, at an address relative to the page. */
export interface LineupFile extends Pick<Media, "name" | "kind" | "digest"> {
  readonly url: string;
}

/** One entry of a playlist. */
export interface Entry {
  /** A piece's id or a scene file's name. */
  readonly name: string;
  /** What tells it from the piece's other entries, such as its preset and its picture. */
  readonly detail: string;
  readonly scene?: string;
  /** Whether the scene goes on from its saved moment. */
  readonly carryOn: boolean;
  /** As `createScene` takes them. */
  readonly settings: Values;
  /** The show's own settings, such as LFOs, over any that the scene has. */
  readonly globals: Values;
  /** By the parameter that each is for. */
  readonly files: Readonly<Record<string, LineupFile>>;
  /** Whether its source is the watched folder's next picture, when there is one. */
  readonly watched: boolean;
  /** The parameters that take the whole watched folder. If the first layer's does, a watched source does too. */
  readonly guests?: readonly string[];
  readonly seconds: number;
  /** How it comes in, and over how many seconds. */
  readonly transition: (typeof TRANSITIONS)[number];
  readonly fade: number;
}

/** The devices that a show listens to. Each is "default" or part of a device's name. */
export interface ShowInputs {
  readonly sound?: string;
  /** Decibels. */
  readonly gain?: number;
  readonly followBeat?: boolean;
  readonly camera?: string;
  readonly mirror?: boolean;
  readonly mappings?: Mapping[];
}

/** A playlist once it has been checked: all that the player page needs to know. */
export interface Lineup {
  readonly version: typeof LINEUP_VERSION;
  readonly title: string;
  /** The output settings that were given. */
  readonly screen: Values;
  /** Without this it listens to nothing, not even OSC. */
  readonly inputs?: ShowInputs;
  readonly entries: readonly Entry[];
}
