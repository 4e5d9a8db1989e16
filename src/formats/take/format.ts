import { encode } from "@msgpack/msgpack";
import { concatBytes } from "@noble/hashes/utils";
import { strToU8 } from "fflate";

// A take is a signature, a version and then records, each a kind, a tick and a length before its bytes.
// It is only ever added to, so any beginning of a take is a take.

export const TAKE_EXTENSION = ".take";
const SIGNATURE: Uint8Array = strToU8("somscape take\n");
export const VERSION = 1;
export const START: Uint8Array = concatBytes(SIGNATURE, Uint8Array.of(VERSION));
/** The bytes before a record's own. */
export const HEAD = 9;

/** A kind's place in this list is its number in the file. `weights` is a snapshot that a replay must go on from. */
const KINDS = [undefined, "media", "snapshot", "events", "hash", "reached", "weights"] as const;
export type Kind = NonNullable<(typeof KINDS)[number]>;

export interface Head {
  readonly kind: Kind | undefined;
  readonly tick: number;
  readonly length: number;
}

/** One record: a snapshot's own bytes, or MessagePack. */
export function writeRecord(kind: Kind, tick: number, content: unknown = null): Uint8Array[] {
  const body = content instanceof Uint8Array ? content : encode(content).slice();
  const head = new DataView(new ArrayBuffer(HEAD));
  head.setUint8(0, KINDS.indexOf(kind));
  head.setUint32(1, tick);
  head.setUint32(5, body.length);
  return [new Uint8Array(head.buffer), body];
}

export function readHead(bytes: Uint8Array, at: number): Head {
  const view = new DataView(bytes.buffer, bytes.byteOffset + at, HEAD);
  return { kind: KINDS[view.getUint8(0)], tick: view.getUint32(1), length: view.getUint32(5) };
}

/** Whether some bytes start as a take does. */
export const isTake = (bytes: Uint8Array): boolean => SIGNATURE.every((byte, i) => bytes[i] === byte);
