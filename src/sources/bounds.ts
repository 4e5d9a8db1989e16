import { lerp } from "../math/scalar.ts";
import type { Bounds } from "./source.ts";

type Extent = Pick<Bounds, "width" | "height">;

function centered(width: number, height: number): Bounds {
  return { left: (1 - width) / 2, top: (1 - height) / 2, width, height };
}

/** The bounds of a source with these proportions. */
export function boundsOf({ width, height }: Extent): Bounds {
  const long = Math.max(width, height);
  return centered(width / long, height / long);
}

/** The bounds under a crop such as "16:9", or with "none" those of the shape itself. */
export function cropped(crop: string, shape: Extent): Bounds {
  const [width, height] = crop.split(":").map(Number);
  return boundsOf(crop === "none" ? shape : { width, height });
}

/** The smallest centered rectangle with the proportions of `shape` that covers `bounds`. */
export function covering(shape: Extent, bounds: Extent): Bounds {
  const scale = Math.max(bounds.width / shape.width, bounds.height / shape.height);
  return centered(shape.width * scale, shape.height * scale);
}

/** The bounds whose proportions are a share `t` of the way from one source's to another's. */
export function mixBounds(from: Bounds, to: Bounds, t: number): Bounds {
  return boundsOf({ width: lerp(from.width, to.width, t), height: lerp(from.height, to.height, t) });
}

/** The size in pixels of a raster with these proportions, whose long side is `long`. */
export function pixelSize(shape: Extent, long: number): Extent {
  const { width, height } = boundsOf(shape);
  return { width: Math.max(1, Math.round(width * long)), height: Math.max(1, Math.round(height * long)) };
}
