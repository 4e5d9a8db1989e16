import CRC32 from "crc-32";
import { strFromU8, unzipSync } from "fflate";

/** Far more than a scene has. A damaged count would otherwise be followed for minutes. */
const MAX_ENTRIES = 10_000;
/** How an entry of the zip's closing directory starts, and where in it the checksum and the name are. */
const [SIGNATURE, SUM_AT, NAME_LENGTH_AT, NAME_AT] = [0x02014b50, 16, 28, 46];

/** A zip's files by name, and the names of those that fail their checksums. */
export interface Unzipped {
  readonly files: Record<string, Uint8Array>;
  readonly damaged: string[];
}

/** The checksums of the directory's entries, which fflate neither checks nor hands over. */
function checksums(zip: Uint8Array, count: number): Map<string, number> {
  const view = new DataView(zip.buffer, zip.byteOffset, zip.length);
  const sums = new Map<string, number>();
  for (let at = zip.length - NAME_AT; at >= 0 && sums.size < count; at--) {
    if (view.getUint32(at, true) !== SIGNATURE) continue;
    const name = zip.subarray(at + NAME_AT, at + NAME_AT + view.getUint16(at + NAME_LENGTH_AT, true));
    sums.set(strFromU8(name), view.getInt32(at + SUM_AT, true));
  }
  return sums;
}

/** Unpacks a zip, unless it is none or its files come to more than `limit` bytes. */
export function unzip(zip: Uint8Array, limit: number): Unzipped | "unreadable" | "too large" {
  let [count, total] = [0, 0];
  try {
    const files = unzipSync(zip, {
      filter({ size, originalSize }) {
        if (++count > MAX_ENTRIES || (total += Math.max(size, originalSize)) > limit) throw new RangeError();
        return true;
      },
    });
    const sums = checksums(zip, count);
    return { files, damaged: Object.keys(files).filter((name) => sums.get(name) !== CRC32.buf(files[name])) };
  } catch {
    return total > limit ? "too large" : "unreadable";
  }
}
