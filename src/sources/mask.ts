import { clamp } from "../math/scalar.ts";
import { Bilinear } from "./bilinear.ts";
import { covering } from "./bounds.ts";
import { costly } from "./costly.ts";
import { lumaOf } from "./grade.ts";
import { Recent } from "./recent.ts";
import { type Bounds, type Raster, rasterWith } from "./source.ts";

function applyMask(raster: Raster, frame: Bounds, mask: Raster): Raster {
  const [picture, stencil] = [covering(raster, frame), covering(mask, frame)];
  /** The mask's column or row under each of the raster's. */
  const under = (side: "width" | "height"): Int32Array =>
    new Int32Array(raster[side]).map((_, i) => {
      const place = (((i + 0.5) / raster[side] - 0.5) * picture[side]) / stencil[side] + 0.5;
      return clamp(place * mask[side], 0, mask[side] - 1);
    });
  const [columns, rows, levels] = [under("width"), under("height"), mask.rgba];
  const rgba = raster.rgba.slice();
  for (let y = 0, alpha = 3; y < rows.length; y++) {
    for (let x = 0; x < columns.length; x++, alpha += 4) {
      const at = 4 * (rows[y] * mask.width + columns[x]);
      rgba[alpha] =
        (rgba[alpha] * lumaOf(levels[at], levels[at + 1], levels[at + 2]) * levels[at + 3]) / 65025;
    }
  }
  return rasterWith(
    { width: raster.width, height: raster.height, rgba, motion: raster.motion },
    () => raster.heights,
  );
}

const kept = new Recent<Raster>(4);

/** A raster that is clear wherever a mask is black or clear. Both are scaled to cover the frame. */
export function masked(raster: Raster, frame: Bounds, mask: Raster): Raster {
  const key = [raster, frame.width, frame.height, mask];
  return kept.get(key, () => costly("mask", key, () => applyMask(raster, frame, mask)));
}

/** A band of a larger copy of a masked raster, made as clear as that is. It starts at the `top` of so many `rows`. */
export function maskBand(band: Raster, cutOut: Raster, top: number, rows: number): Raster {
  const { width, height } = band;
  const [rgba, levels] = [band.rgba.slice(), new Bilinear(cutOut, { left: 0, top: 0, width, height: rows })];
  for (let y = 0, alpha = 3; y < height; y++)
    for (let x = 0; x < width; x++, alpha += 4)
      rgba[alpha] = Math.round(levels.seek(x + 0.5, top + y + 0.5).value(cutOut.rgba, 4, 3));
  return rasterWith({ width, height, rgba }, () => band.heights);
}
