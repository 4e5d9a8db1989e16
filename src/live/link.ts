import type { FramePixels } from "../sources/jpeg.ts";
import type { CatalogStatus, Listing } from "../formats/listing.ts";
import type { SketchInput } from "../sketch/input.ts";
import type { Values } from "../sketch/params/param.ts";
import type { SavedScene } from "../formats/scene/scene-file.ts";
import type { Playhead } from "../composition/modulators/timeline.ts";
import type { SketchFile } from "../sketch/sketch.ts";
import type { Media, MediaEntry } from "../sources/media.ts";

/** A place on the picture, as shares of its width and height. */
export interface Spot {
  readonly x: number;
  readonly y: number;
}

/** A pointer or key event whose `x` and `y` are still those of a `Spot`. */
export type ScreenInput = SketchInput;

/** Moves the fractal or the eye so that what lay at `from` lies at `to`, `zoom` times as large. */
export interface Pan {
  readonly type: "pan";
  /** The fractal, unless it says otherwise. */
  readonly moves?: "fractal" | "eye";
  readonly from: Spot;
  readonly to: Spot;
  readonly zoom: number;
  /** Degrees by which to turn the eye. */
  readonly turn?: number;
}

/** Begins a take or stops it, carries on one that was cut short, or shows one and moves about in it. */
export type TakeCommand = { readonly type: "take" } & (
  | { readonly action: "record" }
  | { readonly action: "stop" }
  | { readonly action: "carry on"; readonly id: string }
  | { readonly action: "watch"; readonly file: File }
  | { readonly action: "seek"; readonly ticks: number }
);

/** How far into a take the player is. One that is being watched has a length. */
export interface TakeProgress {
  readonly ticks: number;
  readonly length?: number;
}

/** What the controls ask of the player. Commands that share a `gesture` are undone together. */
export type Command = { readonly gesture?: number } &
  /** Takes whatever `Composition.set` does, and "next" for a cue. What is `live`, as a controller's stream is, cannot be undone. */
  (
    | {
        readonly type: "set";
        readonly values: Values;
        readonly media?: readonly Media[];
        readonly live?: boolean;
      }
    /** The `live` source's next frame. */
    | {
        readonly type: "frame";
        readonly bytes: Uint8Array;
        readonly pixels?: FramePixels;
        readonly sharp?: ImageBitmap;
      }
    | TakeCommand
    /** Stores the look on screen as a cue. */
    | { readonly type: "store"; readonly cue: number; readonly name: string; readonly seconds: number }
    /** The same as a new cue. The player numbers it, since a panel may not yet know of the last one. */
    | { readonly type: "store" }
    /** Puts a picture in the bin, or takes it out. A whole list from a panel could undo a change that it has not yet heard of. */
    | { readonly type: "bin"; readonly id: string; readonly kept: boolean; readonly media?: readonly Media[] }
    /** The artist's folder has changed. */
    | { readonly type: "revise"; readonly listing: Listing }
    /** Asks for a picture's pixels, to make a thumbnail of. */
    | { readonly type: "peek"; readonly id: string }
    | { readonly type: "open"; readonly saved: SavedScene; readonly paused?: boolean }
    | { readonly type: "play"; readonly playing: boolean }
    | { readonly type: "step" | "restart" | "undo" | "redo" | "save" | "report" }
    | { readonly type: "hover"; readonly at?: Spot }
    | { readonly type: "press"; readonly at: Spot; readonly dragging: boolean }
    | { readonly type: "release" }
    /** An arrow key as a step across and down, or Enter as no step, for the piece's own `key`. */
    | { readonly type: "key"; readonly step: Spot }
    | { readonly type: "input"; readonly input: ScreenInput }
    /** Asks for one of the files that the piece offers. */
    | { readonly type: "file"; readonly label: string }
    | Pan
  );

/** All that the controls show. */
export interface PlayerState extends CatalogStatus {
  readonly piece: string;
  readonly seed: number;
  readonly values: Values;
  /** The composition's own parameters. */
  readonly globals: Values;
  /** The cue that the composition last went to. */
  readonly cue?: number;
  /** The id of the take being recorded. */
  readonly recording?: string;
  readonly playing: boolean;
  readonly canUndo: boolean;
  readonly canRedo: boolean;
  readonly media: readonly MediaEntry[];
}

/** A refused command again, with one of the answers that would settle it. */
export interface Remedy {
  readonly label: string;
  readonly command: Command;
}

/** What the player tells the controls. */
export type Report =
  | { readonly type: "state"; readonly state: PlayerState }
  | {
      readonly type: "progress";
      readonly tick: number;
      readonly error?: number;
      readonly beat: number;
      readonly timeline: Playhead;
      readonly take?: TakeProgress;
    }
  /** Each of a problem's `remedies` is a command to offer on a button. */
  | { readonly type: "problem"; readonly text: string; readonly remedies?: readonly Remedy[] }
  | { readonly type: "file"; readonly file: SketchFile }
  /** A picture's working PNG, without any works or full-size copy. One that has not been loaded has none. */
  | { readonly type: "peeked"; readonly id: string; readonly bytes?: Uint8Array }
  | { readonly type: "saved"; readonly saved: SavedScene };

/** The controls' only way to the player. All that crosses is plain data, so the two may be in different windows. */
export interface Link {
  send(command: Command): void;
  listen(listener: (report: Report) => void): void;
}

/** Calls `listener` with each state that the player reports. */
export function onState(link: Link, listener: (state: PlayerState) => void): void {
  link.listen((report) => report.type === "state" && listener(report.state));
}

// Counting from the clock keeps a reloaded page from repeating its last gesture's number.
let gestures = Date.now();

/** A number for the commands of one drag. */
export const newGesture = (): number => ++gestures;
