import { type Crop, cropRaster, cropWindow } from "../../sources/crop.ts";
import { survey } from "../../sources/levels.ts";
import { maskBand } from "../../sources/mask.ts";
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
  unmasked: Raster,
  shown: Raster,
): Original | undefined {
  const file = picture && originalIn(picture.bytes)?.file;
  if (!file) return undefined;
  if (originals.has(shown)) return originals.get(shown);
  const whole = rasterOf(picture);
  const [plain, { left, top, width, height }] = [cropRaster(whole, crop), cropWindow(whole, crop)];
  const [across, down] = [whole.width, whole.height];
  const shot = unmasked === plain ? undefined : survey(plain);
  const adjust: Original["adjust"] = (pixels, first, rows) => {
    const band = shot ? leveled(pixels, levels, undefined, shot) : pixels;
    return shown === unmasked ? band : maskBand(band, shown, first, rows);
  };
  const original: Original = {
    file,
    part: { left: left / across, top: top / down, width: width / across, height: height / down },
    ...(shown !== plain && { adjust }),
  };
  originals.set(shown, original);
  return original;
}
