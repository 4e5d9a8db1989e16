import { decode, encode } from "@msgpack/msgpack";
import type { Values } from "../sketch/params/param.ts";
import type { Media } from "../sources/media.ts";

// What the page that plays, the server and the views say to each other. Each view is sent a take of its own, as it
// is written. The server passes it on without reading it.

/** Addresses, relative to the pages. `play` and `watch` are WebSockets. */
export const VIEW_PATHS = {
  play: "view/play",
  watch: "view/watch",
  ready: "view/ready",
  file: "view/file",
  sketch: "view/sketch.js",
} as const;

/** A file is fetched this many bytes at a time. */
export const PIECE_BYTES = 1 << 20;

/** The files and the artist's sketches that the work uses. A `key` changes whenever the contents do. */
export interface ShownFiles {
  /** Whether the player has opened WebGPU, so that the work may need it. */
  readonly gpu: boolean;
  readonly media: readonly (Omit<Media, "bytes"> & { readonly key: string; readonly size: number })[];
  readonly sketches: readonly { readonly id: string; readonly file: string; readonly key: string }[];
}

/** What one of the player's frames adds to a view's take. */
export interface ViewUpdate {
  /** When the frame began, in milliseconds by the clock of the server's machine. */
  readonly time: number;
  readonly records: Uint8Array;
  /** Set if the records start a new take, with a snapshot. */
  readonly begins?: boolean;
  /** It is in the records too. A view that has fallen behind them, or shows a take, goes by this. */
  readonly blackout: boolean;
  /** These two are sent when they change. */
  readonly settings?: Values;
  readonly files?: ShownFiles;
  /** Why no take can be written. */
  readonly problem?: string;
}

/** A view sends only the time on its own clock, as text. It gets that back with the server's, and an id of its build, as JSON. */
export type Pong = readonly [viewTime: number, serverTime: number, build: string];

/** What the server may ask of the page that plays. */
export interface PlayerCalls {
  join(view: number): void;
  leave(view: number): void;
  /** Part of one of the `ShownFiles`, or of a segment of one of their clips. For any other key it gives null. */
  read(key: string, from: number, to: number): Promise<Uint8Array | null>;
}

/** What that page may ask of the server. */
export interface RelayCalls {
  /** Asks for the views. They follow an output window if there is one, or else the page that asked last. */
  claim(isOutput: boolean): void;
  /** Passes an encoded `ViewUpdate` on. */
  send(view: number, update: Uint8Array): void;
}

/** For birpc, at both ends. */
export const RPC_FORMAT = {
  serialize: (message: unknown) => encode(message, { ignoreUndefined: true }),
  deserialize: (bytes: ArrayBuffer | Uint8Array) => decode(bytes),
};
