import { createHash } from "node:crypto";
import type { PresetEntry } from "../doctor/presets.ts";

/** Where the studio's pictures of the built-in presets are kept. */
export const PRESET_PICTURES = "media/presets";

/**
 * The name of a preset's picture. It holds a hash of the preset's values and of the doctor's thumbnail of its piece,
 * so a change to either leaves the picture missing until it is drawn again.
 */
export function pictureNameOf({ piece, preset, values }: PresetEntry, reference?: string): string {
  const hash = createHash("sha256").update(JSON.stringify([values, reference]));
  return `${piece}.${preset}.${hash.digest("hex").slice(0, 6)}.webp`;
}
