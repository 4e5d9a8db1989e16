import { parse, type Font } from "opentype.js/dist/opentype.mjs";
import { messageOf } from "../../math/message.ts";
import type { Media } from "../media.ts";
import { Recent } from "../recent.ts";

const parsed = new Recent<Font>(3);

/** Reads a TrueType, OpenType or WOFF font, the first time it is asked for. */
export function fontOf({ bytes, name }: Pick<Media, "bytes" | "name">): Font {
  return parsed.get([bytes], () => {
    try {
      return parse(new Uint8Array(bytes).buffer);
    } catch (cause) {
      throw new Error(`The font "${name}" cannot be read (${messageOf(cause)}). Try another copy of it.`, {
        cause,
      });
    }
  });
}
