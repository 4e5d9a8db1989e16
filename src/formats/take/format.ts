import { encode } from "@msgpack/msgpack";
import { concatBytes } from "@noble/hashes/utils";
import CRC32 from "crc-32";
import { strToU8 } from "fflate";

// A take is a signature, a version and then records, each a head and a body. A head is a kind, a tick, the body's
// length, the body's checksum and its own. A take is only ever added to, so any beginning of a take is a take.

export const TAKE_EXTENSION = ".take";
const SIGNATURE: Uint8Array = strToU8("somscape take\n");
export const VERSION = 2;
export const START: Uint8Array = concatBytes(SIGNATURE, Uint8Array.of(VERSION));
/** The bytes of a head. Version 1 had no checksums. */
export const headSize = (version = VERSION): number => (version < 2 ? 9 : 17);

/** A kind's index in this list is its number in the file. `weights` is a snapshot that a replay must restore. */
const KINDS = [undefined, "media", "snapshot", "events", "hash", "reached", "weights", "delay"] as const;
export type RecordKind = NonNullable<(typeof KINDS)[number]>;

export interface Head {
  readonly kind: RecordKind | undefined;
  readonly tick: number;
  readonly length: number;
  /** The CRC-32 of the body. */
  readonly checksum?: number;
}

/** One record: a snapshot's own bytes, or MessagePack. */
export function writeRecord(kind: RecordKind, tick: number, content: unknown = null): Uint8Array[] {
  const body = content instanceof Uint8Array ? content : encode(content).slice();
  const head = new DataView(new ArrayBuffer(headSize()));
  head.setUint8(0, KINDS.indexOf(kind));
  head.setUint32(1, tick);
  head.setUint32(5, body.length);
  head.setInt32(9, CRC32.buf(body));
  head.setInt32(13, CRC32.buf(new Uint8Array(head.buffer, 0, 13)));
  return [new Uint8Array(head.buffer), body];
}

/** A damaged head has no kind. */
export function readHead(bytes: Uint8Array, at: number, version = VERSION): Head {
  const view = new DataView(bytes.buffer, bytes.byteOffset + at, headSize(version));
  const head = { kind: KINDS[view.getUint8(0)], tick: view.getUint32(1), length: view.getUint32(5) };
  if (version < 2) return head;
  const isWhole = CRC32.buf(bytes.subarray(at, at + 13)) === view.getInt32(13);
  return { ...head, kind: isWhole ? head.kind : undefined, checksum: view.getInt32(9) };
}

/** The head and body of each of some whole records. */
export function* recordsIn(bytes: Uint8Array, version = VERSION): Generator<[Head, Uint8Array]> {
  const size = headSize(version);
  for (let at = 0; at < bytes.length;) {
    const head = readHead(bytes, at, version);
    yield [head, bytes.subarray(at + size, (at += size + head.length))];
  }
}

/** Whether a body is the one that its head describes. */
export const matchesHead = ({ checksum }: Head, body: Uint8Array): boolean =>
  checksum === undefined || checksum === CRC32.buf(body);

/** Whether some bytes start as a take does. */
export const isTake = (bytes: Uint8Array): boolean => SIGNATURE.every((byte, i) => bytes[i] === byte);
