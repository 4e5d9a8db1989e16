import type { Face, Font } from "harfbuzzjs";
import { messageOf } from "../../math/message.ts";
import type { Media } from "../media.ts";
import { Recent } from "../recent.ts";
import { countFaces, withoutWoff } from "./sfnt.ts";
import { shaper } from "./shaper.ts";

const opened = new Recent<Font>(3);

function openFaces(bytes: Uint8Array): Face[] {
  const { hb } = shaper();
  const plain = withoutWoff(bytes);
  const blob = new hb.Blob(plain);
  const faces = Array.from({ length: countFaces(plain) }, (_, index) => new hb.Face(blob, index));
  if (!faces[0]?.collectUnicodes().length) throw new Error("it has no letters");
  if (!["glyf", "CFF ", "CFF2"].some((table) => faces[0].referenceTable(table)))
    throw new Error("its letters are pictures, not outlines");
  return faces;
}

/** Opens a TTF, OTF or WOFF font, the first time it is asked for. Of a collection it gives the first face. */
export function fontOf({ bytes, name }: Pick<Media, "bytes" | "name">): Font {
  const { hb } = shaper();
  return opened.get([bytes], () => {
    try {
      return new hb.Font(openFaces(bytes)[0]);
    } catch (cause) {
      throw unreadableFont(name, cause);
    }
  });
}

/** The error for a font file that cannot be opened. */
export function unreadableFont(name: string, cause: unknown): Error {
  const reason = cause instanceof RangeError ? "it is damaged or cut short" : messageOf(cause);
  return new Error(`The font "${name}" cannot be read (${reason}). Try another copy of it.`, { cause });
}
