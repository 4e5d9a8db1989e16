import type { InputStatus } from "../inputs/status.ts";

/** A fault, when it last happened in milliseconds since 1970, and how many times running. */
export interface Logged {
  readonly time: number;
  readonly text: string;
  readonly count: number;
}

/** The frames a second and the page's bytes, over some stretch of time. */
export interface Sample {
  readonly fps: number;
  readonly heap: number;
}

/** What `somscape show` answers at `status.json`. */
export interface Status extends Sample {
  readonly version: 1;
  readonly title: string;
  readonly state: "starting" | "playing" | "recovering" | "closed";
  readonly blackout: boolean;
  /** When the command started, in milliseconds since 1970. */
  readonly since: number;
  /** The folder of its logs and checkpoints. */
  readonly folder: string;
  /** The browser's process. */
  readonly pid?: number;
  readonly entries: readonly {
    readonly name: string;
    readonly detail: string;
    readonly seconds: number;
    readonly skipped: boolean;
  }[];
  /** The present entry, its seconds so far, and the watched picture that it shows. */
  readonly now?: { readonly entry: number; readonly seconds: number; readonly picture?: string };
  /** Frames drawn by the present page. */
  readonly frames: number;
  /** Ticks played as a share of those due: below 1, the piece is in slow motion. */
  readonly pace: number;
  readonly size: readonly [width: number, height: number];
  readonly graphics: string;
  readonly awake: boolean;
  /** Bytes. */
  readonly machine: { readonly free: number; readonly total: number };
  readonly watched?: number;
  readonly inputs: InputStatus;
  /** One for each minute of play, up to a day's. */
  readonly history: readonly Sample[];
  readonly faults: readonly Logged[];
}

/** What the status page's buttons post to, such as `POST /next`. */
export type Control = "next" | "blackout" | "lift" | "restart";

/** Such a request names the show's `folder`, URL-encoded, in this header. */
export const SHOW_HEADER = "somscape-show";
