import { sketches } from "../../sketches/index.ts";
import { subjectOf } from "../sketch/gaze.ts";
import type { Values } from "../sketch/params/param.ts";
import type { PreparedStart } from "../sketch/run/prepared-start.ts";
import { Run } from "../sketch/run/run.ts";
import { layerScenes, type Scene } from "../sketch/run/scene.ts";
import { encodeWorld } from "../sketch/run/world.ts";
import { Sources } from "../sketch/source/sources.ts";
import { nameFile, recordResults, type Results } from "../sources/costly.ts";
import type { Media } from "../sources/media.ts";
import type { Mixture } from "../sources/mixture.ts";
import { keepRaster, rasterOf } from "../sources/picture.ts";
import { isOpaque, type Raster, type Source } from "../sources/source.ts";
import { terrainOf, type TerrainShape } from "../sources/terrain.ts";
import { loadShaperFor } from "../sources/text/shaper.ts";

/** A source that is about to be used, and the terrains that its piece makes of it. */
export interface SourceNeed {
  readonly values: Values;
  readonly tick: number;
  readonly terrains: readonly TerrainShape[];
}

/** What a change is about to need: its layers' sources, and the setting up of those `layers` of a scene that start again. */
export interface Needs {
  readonly sources: readonly SourceNeed[];
  readonly start?: { readonly scene: Scene; readonly layers: readonly number[] };
}

/** A font, or a picture with its pixels. */
export interface SourceFile {
  readonly media: Media;
  readonly raster?: Raster;
}

/** A file that was in the last job is only named. */
export interface SourceJob extends Needs {
  readonly files: readonly { readonly name: string; readonly file?: SourceFile }[];
}

/** Reads all of a source that a piece may. */
export function readSource(sources: Sources, { values, tick, terrains }: SourceNeed): Source {
  // Both sides of the crossfade count, wherever it stands.
  const source = sources.at({ ...values, "source.mix": 0.5 }, tick) as Mixture;
  for (const layer of source.layers) void layer.sampling;
  for (const shape of terrains) terrainOf(source, ...shape);
  return source;
}

/** The costly results that a job's source needs, and the worlds of the layers that start again. */
export interface JobResults {
  readonly results: Results;
  readonly starts?: readonly PreparedStart[];
}

let kept = new Map<string, SourceFile>();

/** The worker's side. */
export async function doSourceJob(job: SourceJob): Promise<JobResults> {
  kept = new Map(job.files.map(({ name, file }) => [name, file ?? kept.get(name)!]));
  for (const [name, { media, raster }] of kept) {
    nameFile(media.bytes, name);
    if (raster) keepRaster(media, raster);
  }
  await loadShaperFor(job.sources.flatMap(({ values }) => Object.values(values)));
  const library = new Map([...kept.values()].map(({ media }) => [media.id, media]));
  let starts: PreparedStart[] | undefined;
  const results = recordResults(() => {
    for (const { media, raster } of kept.values()) if (raster) isOpaque(rasterOf(media));
    for (const need of job.sources) subjectOf(readSource(new Sources(library), need));
    if (!job.start) return;
    const run = new Run(job.start.scene, sketches, library);
    const scenes = layerScenes(sketches, job.start.scene);
    starts = job.start.layers.map((layer) => ({
      scene: scenes.get(layer)!,
      snapshot: encodeWorld({ ...(run.layers.get(layer) ?? run).world, layers: undefined }, true),
    }));
    // Its first step asks for whatever else it makes of the source.
    run.step();
  });
  return { results, starts };
}
