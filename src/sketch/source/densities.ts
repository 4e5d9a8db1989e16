import { costly } from "../../sources/costly.ts";
import { Density, sortCells, type SortedCells } from "../../sources/density.ts";
import { fitTones } from "../../sources/fit-tones.ts";
import { type Levels, type Survey, withLevels } from "../../sources/levels.ts";
import { localContrast } from "../../sources/local-contrast.ts";
import { Recent } from "../../sources/recent.ts";
import type { Bounds, Raster } from "../../sources/source.ts";
import { readsMotion, SAMPLING_MODES, tonesOf, type Tones } from "../../sources/tones.ts";
import type { ValuesOf } from "../params/param.ts";
import type { sourceParams } from "./source-params.ts";

const WAYS = SAMPLING_MODES.length;

/** Each stage is kept apart, so that a fader redoes only the stages after its own. */
class DensityStages {
  readonly tones = new Recent<Tones>(WAYS);
  readonly details = new Recent<Float32Array>(WAYS);
  readonly cells = new Recent<SortedCells>(WAYS);
  readonly densities = new Recent<Density>(WAYS);
}

const stages = new WeakMap<Raster, DensityStages>();

const LEVELS = ["source.auto", "source.toning", "source.black", "source.white", "source.gamma"] as const;

/** The settings that the costly stages depend on. */
export const MEASURED = [...LEVELS, "source.crop", "sample.by", "sample.auto", "sample.local"] as const;

/** The results of those stages, as plain data that can come from another thread. */
export interface Measures {
  readonly tones: Tones;
  readonly details?: Float32Array;
  readonly cells: SortedCells;
}

type DensitySettings = ValuesOf<typeof sourceParams>;
export type Sampling = Pick<DensitySettings, (typeof MEASURED)[number]> & Pick<Levels, "keepColors">;

const stagesOf = (raster: Raster): DensityStages =>
  stages.get(raster) ?? stages.set(raster, new DensityStages()).get(raster)!;

/** A raster at the source's levels, or what is `known` of that. Either way the result is kept. */
export function leveled(raster: Raster, sampling: Sampling, known?: Raster, shot?: Survey): Raster {
  const [auto, toning, black, white, gamma] = LEVELS.map((key) => sampling[key]);
  const { keepColors } = sampling;
  return withLevels(raster, { auto, toning, black, white, gamma, keepColors, shot }, known);
}

/** Measures a raster, or takes what is `known` of the same pixels. Either way the result is kept. */
export function measure(raster: Raster, frame: Bounds, sampling: Sampling, known?: Measures): Measures {
  const by = sampling["sample.by"];
  const local = by === "even" ? 0 : sampling["sample.local"];
  const kept = stagesOf(raster);
  const auto = by === "even" || readsMotion(by) ? 0 : sampling["sample.auto"];
  const stage = <Result extends object>(
    name: keyof Measures,
    recent: Recent<Result>,
    key: unknown[],
    make: () => Result,
  ) => recent.get(key, () => costly(name, key, () => (known?.[name] as Result | undefined) ?? make()));
  const tones = stage("tones", kept.tones, [raster, frame.width, frame.height, by, auto], () =>
    fitTones(tonesOf(raster, frame, by), auto),
  );
  const details = local ? stage("details", kept.details, [tones], () => localContrast(tones)) : undefined;
  const cells = stage("cells", kept.cells, [tones, local], () => sortCells(tones, local, details));
  return { tones, details, cells };
}

/** Where in a raster to sample. The work lasts as long as the raster does, and every run shares it. */
export function densityOf(raster: Raster, frame: Bounds, settings: DensitySettings): Density {
  const { cells } = measure(raster, frame, settings);
  const levels = {
    low: settings["sample.low"],
    high: settings["sample.high"],
    contrast: settings["sample.contrast"],
    floor: settings["sample.by"] === "even" ? 1 : settings["sample.floor"],
  };
  return stagesOf(raster).densities.get([cells, ...Object.values(levels)], () => new Density(cells, levels));
}
