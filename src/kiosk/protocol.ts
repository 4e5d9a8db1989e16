import type { Values } from "../sketch/params/param.ts";
import type { InputStatus } from "../inputs/status.ts";

/** Where a show is in its playlist. */
export interface PlaylistPosition {
  readonly entry: number;
  /** How many times the playlist has come round. */
  readonly round: number;
  /** Ticks since the entry came in. */
  readonly ticks: number;
  /** The name of the watched picture that was last taken. */
  readonly picture?: string;
}

/** A moment to come back to. Its files are not in it: they are read again. */
export interface Checkpoint {
  readonly place: PlaylistPosition;
  /** A hash of the entry and its sketch, since a snapshot fits no other. Without one, only the piece is compared. */
  readonly identity?: string;
  /** A piece that shows the camera holds a likeness of the visitors, so its settings are kept in place of its state. */
  readonly snapshot?: Uint8Array;
  readonly settings?: Values;
}

/** A file in the watched folder. Its stamp changes when it does. */
export interface WatchedFile {
  readonly name: string;
  readonly stamp: string;
}

/** What the page sends twice a second, to show that it is running. */
export interface Heartbeat {
  readonly type: "heartbeat";
  /** Frames drawn and ticks played since the page opened, and its clock in milliseconds. */
  readonly frames: number;
  readonly ticks: number;
  readonly time: number;
  readonly place: PlaylistPosition;
  /** How long the page has been changing entry or picture, in milliseconds. */
  readonly changing: number;
  readonly width: number;
  readonly height: number;
  /** The bytes that the page's scripts hold. */
  readonly heap: number;
  /** Whether the system has agreed to keep the screen on. */
  readonly awake: boolean;
}

/** Sent to the page to set the blackout, and by the page when anything has changed it. */
interface BlackoutMessage {
  readonly type: "blackout";
  readonly on: boolean;
}

/** What the player page tells `somscape show`. */
export type FromPage =
  | Heartbeat
  | { readonly type: "hello"; readonly graphics: string }
  | { readonly type: "quit" }
  | BlackoutMessage
  | { readonly type: "starting"; readonly entry: number }
  | { readonly type: "started"; readonly place: PlaylistPosition; readonly resumed: boolean }
  | { readonly type: "failed"; readonly entry: number; readonly cause: string }
  /** A problem that no piece caused. If it is `fatal`, the browser must be restarted. */
  | { readonly type: "trouble"; readonly cause: string; readonly fatal?: boolean }
  | { readonly type: "inputs"; readonly inputs: InputStatus }
  | { readonly type: "checkpoint"; readonly checkpoint: Checkpoint }
  | { readonly type: "picture"; readonly file: WatchedFile; readonly refusal?: string }
  | { readonly type: "screenshot"; readonly jpeg: Uint8Array };

/** The first thing that `somscape show` tells a page. */
export interface Welcome {
  readonly type: "welcome";
  readonly open: boolean;
  readonly blackout: boolean;
  readonly checkpoint?: Checkpoint;
  readonly failures: readonly (readonly [entry: number, age: number])[];
  readonly pictures: readonly WatchedFile[];
}

export type ToPage =
  | Welcome
  | BlackoutMessage
  | { readonly type: "next" }
  | { readonly type: "pictures"; readonly pictures: readonly WatchedFile[] }
  | { readonly type: "screenshot" };
