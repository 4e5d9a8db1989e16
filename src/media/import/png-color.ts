import { leadingChunks } from "../../formats/scene/png-chunks.ts";

/** In hundred-thousandths: a gamma of 1/2.2, and the white point and primaries of sRGB. */
const SRGB: Readonly<Record<string, readonly number[]>> = {
  gAMA: [45455],
  cHRM: [31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000],
};
const ROUNDING = 100;

/**
 * Whether a PNG's levels are sRGB already. Many programs say so by a gamma of 2.2, which a browser takes at its
 * word, and so darkens the shadows.
 */
export async function isPlainSrgb(png: Blob): Promise<boolean> {
  for await (const { type, data } of leadingChunks(png)) {
    if (type === "iCCP" || type === "cICP") return false;
    if (!Object.hasOwn(SRGB, type)) continue;
    const stated = new DataView(await data.arrayBuffer());
    if (stated.byteLength !== 4 * SRGB[type].length) continue;
    if (SRGB[type].some((value, i) => Math.abs(stated.getUint32(4 * i) - value) > ROUNDING)) return false;
  }
  return true;
}
