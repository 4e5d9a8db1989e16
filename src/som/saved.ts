// The saved form of a map, little-endian throughout:
//
//   "SOMS" | version u32 | header length u32 | header (JSON) | weights f32… | wins f32… | checksum u32

import { checkNumber, checkWhole } from "./check.ts";
import { toConfig } from "./config.ts";
import type { Config } from "./config.ts";
import type { Label } from "./labels.ts";
import type { NetState } from "./net.ts";
import type { SomOptions } from "./options.ts";
import { toWeights } from "./rows.ts";

/** All that a map needs to carry on exactly. */
export interface Snapshot {
  readonly config: Config;
  readonly state: NetState;
  readonly pins: readonly number[];
  readonly labels: readonly Label[];
  readonly random: Uint32Array;
  readonly fresh: boolean;
}

const MAGIC = 0x534d4f53;
const VERSION = 1;
const HEADER_AT = 12;

interface Header {
  map: SomOptions;
  pins: number[];
  labels: (string | null)[];
  random: number[];
  fresh: boolean;
  hasWins: boolean;
  fairShare: number;
  magnitude: number;
  age: number;
}

/** FNV-1a over 32-bit words, with a shift that carries high bits down. */
function checksum(view: DataView, end: number): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < end; at += 4) {
    hash = Math.imul(hash ^ view.getUint32(at, true), 0x01000193);
    hash ^= hash >>> 15;
  }
  return hash >>> 0;
}

export function encode({ config, state, pins, labels, random, fresh }: Snapshot): Uint8Array {
  const { weights, wins, ...history } = state;
  // The way of searching changes no result, so it is not part of the map.
  const map = { ...config, search: undefined };
  const header = new TextEncoder().encode(
    JSON.stringify({
      map,
      pins,
      labels,
      random: [...random],
      fresh,
      hasWins: wins !== undefined,
      ...history,
    }),
  );
  let at = HEADER_AT + 4 * Math.ceil(header.length / 4);
  const bytes = new Uint8Array(at + weights.byteLength + (wins?.byteLength ?? 0) + 4);
  const view = new DataView(bytes.buffer);
  [MAGIC, VERSION, header.length].forEach((word, i) => view.setUint32(4 * i, word, true));
  bytes.set(header, HEADER_AT);
  for (const values of wins ? [weights, wins] : [weights]) {
    for (let i = 0; i < values.length; i++, at += 4) view.setFloat32(at, values[i], true);
  }
  view.setUint32(at, checksum(view, at), true);
  return bytes;
}

function decodeBody(bytes: Uint8Array, view: DataView): Snapshot {
  const end = bytes.length - 4;
  if (end % 4 !== 0 || checksum(view, end) !== view.getUint32(end, true))
    throw new Error("Its checksum is wrong.");
  const length = view.getUint32(8, true);
  const header: Header = JSON.parse(new TextDecoder().decode(bytes.subarray(HEADER_AT, HEADER_AT + length)));
  const config = toConfig(header.map);
  const size = config.width * config.height;
  const first = HEADER_AT + 4 * Math.ceil(length / 4);
  const values = new Float32Array((end - first) / 4);
  for (let i = 0; i < values.length; i++) values[i] = view.getFloat32(first + 4 * i, true);

  const weights = toWeights(header.hasWins ? values.subarray(0, -size) : values, size, config.dimensions);
  const wins = header.hasWins ? values.subarray(-size) : undefined;
  wins?.forEach((count) => checkNumber("wins", count, 0, 1e12));
  return {
    config,
    state: {
      weights,
      wins,
      fairShare: checkNumber("fairShare", header.fairShare, 1, 1024),
      magnitude: checkNumber("magnitude", header.magnitude, 0),
      age: checkWhole("age", header.age, 0, 1e9),
    },
    pins: header.pins.map((node) => checkWhole("pin", node, 0, size - 1)),
    labels: header.labels.slice(0, size).map((label) => (typeof label === "string" ? label : undefined)),
    random: new Uint32Array(4).map((_, i) => header.random[i]),
    fresh: header.fresh === true,
  };
}

export function decode(bytes: Uint8Array): Snapshot {
  if (!ArrayBuffer.isView(bytes)) throw new TypeError("Som.load() takes the Uint8Array that save() gave.");
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  if (bytes.length < HEADER_AT || view.getUint32(0, true) !== MAGIC)
    throw new Error("This is not a saved map.");
  const version = view.getUint32(4, true);
  if (version !== VERSION) {
    throw new Error(
      `This map was saved in format ${version}, but this somscape reads format ${VERSION}. Update somscape.`,
    );
  }
  try {
    return decodeBody(bytes, view);
  } catch (cause) {
    throw new Error("This saved map is damaged or cut short. Use another copy, or save it again.", { cause });
  }
}
