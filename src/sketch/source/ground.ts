// A piece picks its ground, and the ink that goes with it, to suit a dark, a pale or a gray picture.

import { mixColors, toHex } from "../../math/color.ts";
import { clamp, lerp } from "../../math/scalar.ts";
import { isClip } from "../../sources/clip.ts";
import { collectionOf } from "../../sources/collection.ts";
import { quantile } from "../../sources/histogram.ts";
import { survey } from "../../sources/levels.ts";
import type { Library } from "../../sources/media.ts";
import { rasterOf } from "../../sources/picture.ts";
import { isOpaque, type Raster } from "../../sources/source.ts";
import type { Value, Values } from "../params/param.ts";
import { defaultValues } from "../params/settings.ts";
import type { PictureKey, Sketch } from "../sketch.ts";

/** How far a piece has gone over to the ground for each kind of picture, from 0 to 1. */
export type GroundShares = Partial<Record<PictureKey, number>>;

/** A picture is dark if its median luma is under the first of these, and pale if it is over the second. */
const [DARK, PALE] = [72, 178];
/** A gray picture's channels differ by less than this many levels, on average. */
const GRAY = 12;
/** The ticks that a change of ground takes. */
const CHANGE_TICKS = 120;

const keys = new WeakMap<Raster, PictureKey | undefined>();

function keyOf(raster: Raster): PictureKey | undefined {
  // A cut-out would vanish on a ground like itself.
  if (!keys.has(raster) && isOpaque(raster)) {
    const { counts, chroma } = survey(raster);
    const median = quantile(counts, 0.5);
    keys.set(raster, median < DARK ? "dark" : median > PALE ? "pale" : chroma < GRAY ? "gray" : undefined);
  }
  return keys.get(raster);
}

/** The ground that these values call for. The artist's own choice of any of its settings overrules it. */
function wantedGround(sketch: Sketch, values: Values, library: Library): PictureKey | undefined {
  const picture = library.get(String(values.source));
  if (!sketch.grounds || !values["source.auto"] || sketch.isFine?.(values)) return undefined;
  if (picture?.kind !== "picture" || isClip(picture) || collectionOf(picture)) return undefined;
  const key = keyOf(rasterOf(picture));
  const ground = key && sketch.grounds[key];
  const usual = defaultValues(sketch);
  return ground && Object.keys(ground).every((name) => values[name] === usual[name]) ? key : undefined;
}

/** The shares one tick on from the `last`, or at once where they belong if the piece is just `starting`. */
export function stepGround(
  sketch: Sketch,
  values: Values,
  library: Library,
  last: GroundShares | undefined,
  starting = false,
): GroundShares | undefined {
  const wanted = wantedGround(sketch, values, library);
  const shares = Object.entries({ ...(wanted && { [wanted]: Number(starting) }), ...last })
    .map(([key, share]) => [key, clamp(share + (key === wanted ? 1 : -1) / CHANGE_TICKS)] as const)
    .filter(([, share]) => share > 0);
  return shares.length > 0 ? Object.fromEntries(shares) : undefined;
}

function mixValues(from: Value, to: Value, share: number): Value {
  if (typeof from === "number") return lerp(from, Number(to), share);
  if (String(to).startsWith("#")) return toHex(mixColors(String(from), String(to), share));
  return share < 0.5 ? from : to;
}

/** Some values with a piece's own grounds in place of its defaults. */
export function onGround(sketch: Sketch, values: Values, shares?: GroundShares): Values {
  if (!shares) return values;
  const [mixed, usual] = [{ ...values }, defaultValues(sketch)];
  for (const [key, share] of Object.entries(shares)) {
    for (const [name, value] of Object.entries(sketch.grounds?.[key as PictureKey] ?? {}))
      if (values[name] === usual[name]) mixed[name] = mixValues(mixed[name], value, share);
  }
  return mixed;
}
