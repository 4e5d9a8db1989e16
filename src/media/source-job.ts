import { subjectOf } from "../sketch/gaze.ts";
import type { Values } from "../sketch/params/param.ts";
import { Sources } from "../sketch/source/sources.ts";
import { nameFile, recordResults, type Results } from "../sources/costly.ts";
import type { Media } from "../sources/media.ts";
import type { Mixture } from "../sources/mixture.ts";
import { keepRaster } from "../sources/picture.ts";
import type { Raster, Source } from "../sources/source.ts";
import { terrainOf, type TerrainShape } from "../sources/terrain.ts";
import { loadShaperFor } from "../sources/text/shaper.ts";

/** A source that is about to be used, and the terrains that its piece makes of it. */
export interface SourceNeed {
  readonly values: Values;
  readonly tick: number;
  readonly terrains: readonly TerrainShape[];
}

/** A font, or a picture with its pixels. */
export interface SourceFile {
  readonly media: Media;
  readonly raster?: Raster;
}

/** A file that was in the last job is only named. */
export interface SourceJob extends SourceNeed {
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

let kept = new Map<string, SourceFile>();

/** The worker's side: gives the costly results that a job's source needs. */
export async function doSourceJob(job: SourceJob): Promise<Results> {
  kept = new Map(job.files.map(({ name, file }) => [name, file ?? kept.get(name)!]));
  for (const [name, { media, raster }] of kept) {
    nameFile(media.bytes, name);
    if (raster) keepRaster(media, raster);
  }
  await loadShaperFor(Object.values(job.values));
  const library = new Map([...kept.values()].map(({ media }) => [media.id, media]));
  return recordResults(() => subjectOf(readSource(new Sources(library), job)));
}
