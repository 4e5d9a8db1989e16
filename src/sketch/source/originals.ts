import { type Crop, cropRaster, cropWindow } from "../../sources/crop.ts";
import { survey } from "../../sources/levels.ts";
import type { Media } from "../../sources/media.ts";
import { originalIn } from "../../sources/original.ts";
import { rasterOf } from "../../sources/picture.ts";
import type { Original, Raster } from "../../sources/source.ts";
import { leveled, type Sampling } from "./densities.ts";

const originals = new WeakMap<Raster, Original>();

/** How to make `shown` again from a picture's full-size copy, if it has one. It is one object while `shown` is. */
export function originalOf(
  picture: Media | undefined,
  crop: Crop,
  levels: Sampling,
  shown: Raster,
): Original | undefined {
  const file = picture && originalIn(picture.bytes)?.file;
  if (!file) return undefined;
  if (originals.has(shown)) return originals.get(shown);
  const whole = rasterOf(picture);
  const [plain, { left, top, width, height }] = [cropRaster(whole, crop), cropWindow(whole, crop)];
  const [across, down] = [whole.width, whole.height];
  const shot = shown === plain ? undefined : survey(plain);
  const original: Original = {
    file,
    part: { left: left / across, top: top / down, width: width / across, height: height / down },
    ...(shot && { adjust: (pixels) => leveled(pixels, levels, undefined, shot) }),
  };
  originals.set(shown, original);
  return original;
}
