import { parse } from "exifr";
import { zlibSync } from "fflate";
import { pngChunk } from "../../formats/scene/png-chunks.ts";
import { fromLinear, LINEAR } from "../../math/color.ts";

/** Each space's curve from a level to linear light, and its matrix to linear sRGB (from CSS Color 4). */
const SPACES = {
  "display-p3": {
    linear: (level: number): number => LINEAR[level],
    matrix: [1.22494, -0.22494, 0, -0.042057, 1.042057, 0, -0.019638, -0.078636, 1.098274],
  },
  "adobe-rgb": {
    linear: (level: number): number => (level / 255) ** (563 / 256),
    matrix: [1.398356, -0.398356, 0, 0, 1, 0, 0, -0.042929, 1.042929],
  },
};
/** A color space that a file can state in a way that browsers do not read. */
export type ColorSpace = keyof typeof SPACES;

/** Fine enough that the darkest levels survive the trip through linear light. */
const STEPS = 1 << 13;
/** A PNG's signature and header chunk, after which a profile goes. */
const PNG_HEADER = 33;

/** Turns RGBA levels into sRGB, in place. Not every browser's canvas can. */
export function toSrgb(rgba: Uint8ClampedArray, from: ColorSpace): void {
  const { linear, matrix } = SPACES[from];
  const lights = Float32Array.from({ length: 256 }, (_, level) => linear(level));
  const levels = Uint8ClampedArray.from({ length: STEPS + 1 }, (_, i) => 255 * fromLinear(i / STEPS));
  for (let i = 0; i < rgba.length; i += 4) {
    const [red, green, blue] = [lights[rgba[i]], lights[rgba[i + 1]], lights[rgba[i + 2]]];
    for (let row = 0; row < 3; row++) {
      const light = matrix[3 * row] * red + matrix[3 * row + 1] * green + matrix[3 * row + 2] * blue;
      rgba[i + row] = levels[(Math.min(Math.max(light, 0), 1) * STEPS + 0.5) | 0];
    }
  }
}

/** The space of a JPEG or TIFF with no profile. Cameras say Adobe RGB in EXIF alone: as "R03", or as color space 2. */
export async function cameraSpace(bytes: Uint8Array): Promise<ColorSpace | undefined> {
  // Damaged EXIF does not harm the pixels.
  const tags = await parse(bytes, { icc: true, interop: true, gps: false }).catch(() => undefined);
  if (!tags || tags.ProfileClass) return undefined;
  return tags.ColorSpace === 2 || (tags.ColorSpace !== 1 && tags.InteropIndex === "R03")
    ? "adobe-rgb"
    : undefined;
}

/** A PNG with an ICC profile added, which the browser then applies as it decodes. */
export function withProfile(png: Uint8Array, profile: Uint8Array): Blob {
  const chunk = pngChunk(
    "iCCP",
    Uint8Array.from([...new TextEncoder().encode("ICC\0\0"), ...zlibSync(profile)]),
  );
  return new Blob([png.slice(0, PNG_HEADER), chunk.slice(), png.slice(PNG_HEADER)]);
}
