import { Density, sortCells, type SortedCells } from "../sources/density.ts";
import { localContrast } from "../sources/local-contrast.ts";
import { Recent } from "../sources/recent.ts";
import type { Bounds, Raster } from "../sources/source.ts";
import { SAMPLING_MODES, tonesOf, type Tones } from "../sources/tones.ts";
import type { ValuesOf } from "./param.ts";
import type { sourceParams } from "./source-declarations.ts";

const WAYS = SAMPLING_MODES.length;

/** Each stage is kept apart, so that a fader redoes only the stages after its own. */
class Stages {
  readonly tones = new Recent<Tones>(WAYS);
  readonly details = new Recent<Float32Array>(WAYS);
  readonly cells = new Recent<SortedCells>(WAYS);
  readonly densities = new Recent<Density>(WAYS);
}

const stages = new WeakMap<Raster, Stages>();

/** Where in a raster to sample. The work lasts as long as the raster does, and every run shares it. */
export function densityOf(raster: Raster, frame: Bounds, settings: ValuesOf<typeof sourceParams>): Density {
  const kept = stages.get(raster) ?? stages.set(raster, new Stages()).get(raster)!;
  const by = settings["sample.by"];
  const tones = kept.tones.get([frame.width, frame.height, by], () => tonesOf(raster, frame, by));
  const local = by === "even" ? 0 : settings["sample.local"];
  const cells = kept.cells.get([tones, local], () =>
    sortCells(tones, local, local ? kept.details.get([tones], () => localContrast(tones)) : undefined),
  );
  const levels = {
    low: settings["sample.low"],
    high: settings["sample.high"],
    contrast: settings["sample.contrast"],
    floor: by === "even" ? 1 : settings["sample.floor"],
  };
  return kept.densities.get([cells, ...Object.values(levels)], () => new Density(cells, levels));
}
