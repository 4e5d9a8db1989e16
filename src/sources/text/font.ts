import type { Face, Font } from "harfbuzzjs";
import { messageOf } from "../../math/message.ts";
import type { Media } from "../media.ts";
import { Recent } from "../recent.ts";
import { countFaces, withoutWoff } from "./sfnt.ts";
import { shaper } from "./shaper.ts";

const WEIGHTS = { thin: 100, light: 300, regular: 400, medium: 500, bold: 700, black: 900 };
type Weight = keyof typeof WEIGHTS | "default";
/** The weights that a font can be asked for. */
export const WEIGHT_NAMES = ["default", ...Object.keys(WEIGHTS)] as Weight[];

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

/** A face's weight, from its OS/2 table. */
function weightOf(face: Face): number {
  const table = face.referenceTable("OS/2");
  return table ? 256 * table[4] + table[5] : WEIGHTS.regular;
}

/**
 * Opens a TTF, OTF or WOFF font, the first time it is asked for. A weight sets a variable font's axis, and chooses the
 * nearest face of a collection. By default they give their default instance and their first face.
 */
export function fontOf({ bytes, name }: Pick<Media, "bytes" | "name">, weight: Weight = "default"): Font {
  const { hb } = shaper();
  return opened.get([bytes, weight], () => {
    try {
      const faces = openFaces(bytes);
      if (weight === "default") return new hb.Font(faces[0]);
      const gap = (face: Face): number => Math.abs(weightOf(face) - WEIGHTS[weight]);
      const font = new hb.Font(faces.reduce((best, face) => (gap(face) < gap(best) ? face : best)));
      font.setVariations([new hb.Variation("wght", WEIGHTS[weight])]);
      return font;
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
