import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex } from "@noble/hashes/utils";

/** The id of a user's file: the same bytes get the same id, whatever the file is called. */
export function idOf(bytes: Uint8Array): string {
  return bytesToHex(sha256(bytes).subarray(0, 8));
}
