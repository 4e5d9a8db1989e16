import { clamp } from "../math/scalar.ts";
import { covering, cropped } from "./bounds.ts";
import { costly } from "./costly.ts";
import { Recent } from "./recent.ts";
import { type Bounds, type Raster, rasterWith } from "./source.ts";

/** A part of a picture: its shape such as "16:9", how much smaller it is than the largest of that shape, and its center. */
export interface Crop {
  readonly shape: string;
  readonly zoom: number;
  /** In shares of the picture's width and height. */
  readonly x: number;
  readonly y: number;
}

/** The pixels that a crop keeps. The largest centered one keeps them all, since sampling stays within its shape. */
export function cropWindow(raster: Pick<Raster, "width" | "height">, { shape, zoom, x, y }: Crop): Bounds {
  if (zoom === 1 && x === 0.5 && y === 0.5)
    return { left: 0, top: 0, width: raster.width, height: raster.height };
  const frame = cropped(shape, raster);
  const perUnit = raster.width / covering(raster, frame).width / zoom;
  const [width, height] = [frame.width, frame.height].map((side) => Math.max(1, Math.round(side * perUnit)));
  return {
    left: clamp(Math.round(x * raster.width - width / 2), 0, raster.width - width),
    top: clamp(Math.round(y * raster.height - height / 2), 0, raster.height - height),
    width,
    height,
  };
}

function cut(raster: Raster, { left, top, width, height }: Bounds): Raster {
  function rowsOf<Cells extends Uint8Array | Float32Array>(from: Cells, to: Cells, each = 1): Cells {
    for (let row = 0; row < height; row++) {
      const start = each * ((top + row) * raster.width + left);
      to.set(from.subarray(start, start + each * width), each * row * width);
    }
    return to;
  }
  const count = width * height;
  const rgba = rowsOf(raster.rgba, new Uint8Array(4 * count), 4);
  const motion = raster.motion && rowsOf(raster.motion, new Uint8Array(count));
  return rasterWith({ width, height, rgba, motion, moving: raster.moving }, () =>
    rowsOf(raster.heights, new Float32Array(count)),
  );
}

const cuts = new WeakMap<Raster, Recent<Raster>>();

/** The part of a raster that a crop keeps. The last few last as long as the raster does. */
export function cropRaster(raster: Raster, crop: Crop): Raster {
  const part = cropWindow(raster, crop);
  if (part.width === raster.width && part.height === raster.height) return raster;
  const kept = cuts.get(raster) ?? cuts.set(raster, new Recent(3)).get(raster)!;
  return kept.get(Object.values(part), () =>
    costly("crop", [raster, ...Object.values(part)], () => cut(raster, part)),
  );
}
