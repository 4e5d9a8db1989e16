import type { Values, ValuesOf } from "../../sketch/params/param.ts";
import type { Point } from "../../sketch/sketch.ts";
import { sourceParams } from "../../sketch/source/source-params.ts";
import { clamp } from "../../math/scalar.ts";
import { homeOf } from "../../sources/fractal/view.ts";
import type { Bounds } from "../../sources/source.ts";

/** The fractal view in which what lay at `from` lies at `to`, `factor` times as large. Points are in source units. */
export function panFractal(values: Values, bounds: Bounds, from: Point, to: Point, factor: number): Values {
  const view = values as ValuesOf<typeof sourceParams>;
  const { min, max } = sourceParams["fractal.zoom"];
  const before = view["fractal.zoom"];
  const after = factor === 1 ? before : Number(clamp(before * factor, min, max).toPrecision(5));
  const { span } = homeOf({ kind: view["fractal.kind"], power: view["fractal.power"] }, bounds);
  const across = span * ((from.x - 0.5) / before - (to.x - 0.5) / after);
  const down = span * ((from.y - 0.5) / before - (to.y - 0.5) / after);
  const turn = (view["fractal.turn"] * Math.PI) / 180;
  // A tenth of a pixel at the deepest zoom, and still short in a URL.
  const round = (place: number): number => Number(place.toFixed(7));
  return {
    "fractal.x": round(view["fractal.x"] + across * Math.cos(turn) - down * Math.sin(turn)),
    "fractal.y": round(view["fractal.y"] + across * Math.sin(turn) + down * Math.cos(turn)),
    "fractal.zoom": after,
  };
}
