import { type DecodedPng, encode } from "fast-png";
import { pixelSize } from "../../sources/bounds.ts";
import { WORKING_SIZE } from "../../sources/picture.ts";

/** Whether a PNG's header says 16-bit gray, with alpha or without. A canvas would cut that to 8 bits. */
export function isHeightfield(png: Uint8Array): boolean {
  const [depth, colorType] = png.subarray(24, 26);
  return depth === 16 && (colorType === 0 || colorType === 4);
}

/** 16-bit gray pixels as a PNG at the working size, each pixel the mean of those under it that are not clear. */
export function workingHeightfield(
  from: Pick<DecodedPng, "width" | "height" | "channels" | "data" | "transparency">,
): Uint8Array {
  const { width, height } = pixelSize(from, Math.min(WORKING_SIZE, Math.max(from.width, from.height)));
  const clearLevel = from.transparency?.[0];
  const channels = from.channels === 2 || clearLevel !== undefined ? 2 : 1;
  const data = new Uint16Array(width * height * channels);
  /** The first pixel under a working pixel, along one axis. */
  const start = (place: number, working: number, full: number): number =>
    Math.round((place * full) / working);
  for (let y = 0, at = 0; y < height; y++) {
    const [top, bottom] = [start(y, height, from.height), start(y + 1, height, from.height)];
    for (let x = 0; x < width; x++) {
      const [left, right] = [start(x, width, from.width), start(x + 1, width, from.width)];
      let [levels, alphas] = [0, 0];
      for (let row = top; row < bottom; row++) {
        for (let column = left; column < right; column++) {
          const i = (row * from.width + column) * from.channels;
          const level = from.data[i];
          const alpha = from.channels === 2 ? from.data[i + 1] : level === clearLevel ? 0 : 65535;
          levels += level * alpha;
          alphas += alpha;
        }
      }
      data[at++] = Math.round(levels / (alphas || 1));
      if (channels === 2) data[at++] = Math.round(alphas / ((bottom - top) * (right - left)));
    }
  }
  return encode({ width, height, data, channels, depth: 16 });
}
