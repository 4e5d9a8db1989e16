import { createHash } from "node:crypto";

const DIGEST_BYTES = 32;

export const sha256 = (data: Uint8Array | string): Buffer => createHash("sha256").update(data).digest();

/** Some bytes with their SHA-256 in front. */
export const withChecksum = (bytes: Uint8Array): Uint8Array => Buffer.concat([sha256(bytes), bytes]);

/** The bytes that were given to `withChecksum`, or nothing if they are damaged or cut short. */
export function verified(stored: Uint8Array): Uint8Array | undefined {
  const bytes = stored.subarray(DIGEST_BYTES);
  return sha256(bytes).equals(stored.subarray(0, DIGEST_BYTES)) ? bytes : undefined;
}
