import { decode, Encoder, ExtData, ExtensionCodec, type ExtensionCodecType } from "@msgpack/msgpack";
import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex } from "@noble/hashes/utils";
import { Random } from "../../math/random.ts";
import { Vector } from "../../math/vector.ts";
import { Som } from "../../som/index.ts";
import { BACKENDS } from "../../som/options.ts";
import { partsOf } from "./shared-parts.ts";

// A type's place in this list is its number in stored snapshots: add only at the end.
const ARRAYS = [
  Float32Array,
  Float64Array,
  Int8Array,
  Int16Array,
  Int32Array,
  Uint8Array,
  Uint16Array,
  Uint32Array,
  Uint8ClampedArray,
];
const [RANDOM, MAP, VECTOR, REFUSED] = [33, 34, 36, 37];
const SOMS = { cpu: 32, gpu: 35 };

const bytesOf = (view: ArrayBufferView): Uint8Array =>
  new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
/** A buffer of its own, so that it is aligned and outlives the snapshot. */
const ownBuffer = (bytes: Uint8Array): ArrayBuffer => new Uint8Array(bytes).buffer;

const extensionCodec = new ExtensionCodec();
ARRAYS.forEach((Type, type) =>
  extensionCodec.register({
    type,
    encode: (value) => (value instanceof Type ? bytesOf(value) : null),
    decode: (bytes) => new Type(ownBuffer(bytes)),
  }),
);
for (const backend of BACKENDS) {
  extensionCodec.register({
    type: SOMS[backend],
    encode: (value) => (value instanceof Som && value.backend === backend ? value.save() : null),
    decode: (bytes) => Som.load(bytes, backend),
  });
}
extensionCodec.register({
  type: RANDOM,
  encode: (value) => (value instanceof Random ? bytesOf(value.state) : null),
  decode: (bytes) => new Random(new Uint32Array(ownBuffer(bytes))),
});
extensionCodec.register({
  type: MAP,
  encode: (value) => (value instanceof Map ? encodeState([...value]) : null),
  decode: (bytes) => new Map(decodeState(bytes) as [unknown, unknown][]),
});
extensionCodec.register({
  type: VECTOR,
  encode: (value) => (value instanceof Vector ? bytesOf(Float64Array.from(value.values)) : null),
  decode: (bytes) => new Vector(...new Float64Array(ownBuffer(bytes))),
});
// Anything else would come back as a bare object, and the piece would break only once it was resumed.
extensionCodec.register({
  type: REFUSED,
  encode(value) {
    if (Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype) return null;
    throw new Error(
      `A piece's state must be plain data, but this one holds a ${Object(value).constructor?.name}.`,
    );
  },
  decode: () => null,
});

/** MessagePack decodes an unknown type as `ExtData`, which would fail only at the next save. This refuses it. */
const knownOnly: ExtensionCodecType<undefined> = {
  tryToEncode: () => null,
  decode(bytes, type) {
    const value = extensionCodec.decode(bytes, type, undefined);
    if (type < 0 || value instanceof ExtData) throw new RangeError(`A state holds no type ${type}.`);
    return value;
  },
};

/** Whether a value is a plain object. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

/** Every map in a piece's state. */
export function mapsIn(state: unknown): Som[] {
  if (state instanceof Som) return [state];
  return partsOf(state).flatMap(mapsIn);
}

/** An encoder keeps its buffer, which saves megabytes of garbage a snapshot. One that has grown past this is dropped. */
const KEPT_BYTES = 4 << 20;
let encoder: Encoder | undefined;

/** Plain data, typed arrays, maps and generators as bytes. Equal states give equal bytes. */
export function encodeState(state: unknown): Uint8Array {
  encoder ??= new Encoder({ extensionCodec, forceIntegerToFloat: true, ignoreUndefined: true });
  const bytes = encoder.encode(state);
  if (bytes.length > KEPT_BYTES) encoder = undefined;
  return bytes;
}

export const HASH_BYTES = 8;

/** A short fingerprint of an encoded state: the start of its SHA-256. */
export const hashOf = (bytes: Uint8Array): string => bytesToHex(sha256(bytes).subarray(0, HASH_BYTES));

/** The state that `encodeState` wrote. */
export function decodeState(bytes: Uint8Array): unknown {
  return decode(bytes, { extensionCodec: knownOnly, maxArrayLength: bytes.length });
}
