import { sketches as builtIn } from "../../sketches/index.ts";
import { followsFirst, splitLayerKey } from "../sketch/params/layers.ts";
import type { Values } from "../sketch/params/param.ts";
import type { Plan } from "../sketch/run/plan.ts";
import type { PreparedStart } from "../sketch/run/prepared-start.ts";
import type { Run } from "../sketch/run/run.ts";
import { layerScenes, type Scene, sceneMediaIds } from "../sketch/run/scene.ts";
import { sequencesIn } from "../sketch/source/clip-time.ts";
import { MEASURED } from "../sketch/source/densities.ts";
import { Sources } from "../sketch/source/sources.ts";
import { isClip } from "../sources/clip.ts";
import { collectionOf } from "../sources/collection.ts";
import { nameFile, supplyResults, wouldWork } from "../sources/costly.ts";
import type { Library, Media } from "../sources/media.ts";
import { rasterOf } from "../sources/picture.ts";
import { terrainShapesOf } from "../sources/terrain.ts";
import {
  type JobResults,
  type Needs,
  readSource,
  type SourceFile,
  type SourceJob,
  type SourceNeed,
} from "./source-job.ts";

const FILE_KEYS = ["source", "source.second", "source.mask", "text.font"];
const KEYS = [
  ...FILE_KEYS,
  ...MEASURED,
  "source.x",
  "source.y",
  "source.zoom",
  "piece",
  "preset",
  "cue",
  "bin",
];

/** Whether setting a key may call for costly work on the source. */
export function changesSource(key: string): boolean {
  const [, own] = splitLayerKey(key);
  return KEYS.includes(own) || /^(fractal|text)\./.test(own);
}

/** A picture goes as a copy of its pixels, which is quicker than decoding it again. Each half takes some milliseconds. */
async function forWorker(media: Media, pause: () => Promise<void>): Promise<SourceFile> {
  if (media.kind !== "picture") return { media };
  const raster = rasterOf(media);
  const rgba = await pause().then(() => raster.rgba.slice());
  const heights = await pause().then(() => raster.heights.slice());
  return { media: { ...media, bytes: new Uint8Array() }, raster: { ...raster, rgba, heights } };
}

/** After this many milliseconds without a job, the worker ends and gives back its memory. */
const IDLE_MS = 60_000;
/** A worker that runs out of memory may never answer, and commands wait behind it. */
const ANSWER_MS = 5000;

/** Does the costly work of a change of source or piece in a worker, while the piece plays on. It changes no result. */
export class SourcePreparer {
  readonly #sources: Sources;
  #worker: Worker | undefined;
  /** The names of the files that the worker has. */
  #sent: string[] = [];
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** `pause` waits for a frame with time to spare. */
  constructor(
    private readonly library: Library,
    private readonly pause: () => Promise<void>,
  ) {
    this.#sources = new Sources(library);
  }

  /** What the worker would have to do before a plan is carried out, if anything. A source that moves is made frame by frame. */
  needsOf(run: Run, { changes, scene, keeps }: Plan): Needs | undefined {
    const next = scene ?? { ...run.scene(), values: { ...run.values, ...changes } };
    const layers = [...layerScenes(run.sketches, next)];
    const restarts = (layer: number): boolean => keeps !== undefined && !keeps.has(layer);
    const still = layers.filter(([, { values }]) => "source" in values && !this.#moves(values));
    const sources = still.map(([layer, { values }]) => {
      const playing = run.layers.get(layer) ?? run;
      const [clock, keeper] = followsFirst(next.values, layer) ? [1, run] : [layer, playing];
      return {
        values,
        tick: restarts(clock) ? 0 : keeper.tick,
        terrains: terrainShapesOf(playing.moment().source),
      };
    });
    const starting = layers.map(([layer]) => layer).filter(restarts);
    if (starting.length > 0 && still.length === layers.length && this.#canStart(run, next))
      return { sources, start: { scene: next, layers: starting } };
    // A terrain alone takes less time than the wait would.
    const isCostly = (need: SourceNeed): boolean =>
      wouldWork(() => readSource(this.#sources, { ...need, terrains: [] }));
    return sources.some(isCostly) ? { sources } : undefined;
  }

  #moves(values: Values): boolean {
    return FILE_KEYS.some((key) => values[key] === "live") || sequencesIn(this.library, values).length > 0;
  }

  /** The worker has only the built-in pieces, the CPU, and pictures as their pixels. */
  #canStart({ sketches }: Run, scene: Scene): boolean {
    const suits = ({ piece, values }: Scene): boolean =>
      sketches.get(piece) === builtIn.get(piece) && !sketches.get(piece)!.plain && values.backend !== "gpu";
    if (![...layerScenes(sketches, scene).values()].every(suits)) return false;
    return !this.#files(sceneMediaIds(builtIn, scene)).some((file) => isClip(file) || collectionOf(file));
  }

  #files(ids: readonly unknown[]): Media[] {
    return [...new Set(ids)].flatMap((id) => this.library.get(String(id)) ?? []);
  }

  /** Await each call before making the next. If the worker fails, the page does the work as it needs it. */
  async prepare(needs: Needs): Promise<readonly PreparedStart[]> {
    clearTimeout(this.#timer);
    const ids = [
      ...needs.sources.flatMap(({ values }) => FILE_KEYS.map((key) => values[key])),
      ...(needs.start ? sceneMediaIds(builtIn, needs.start.scene) : []),
    ];
    const files = await Promise.all(
      this.#files(ids).map(async (media) => {
        const name = nameFile(media.bytes);
        return { name, file: this.#sent.includes(name) ? undefined : await forWorker(media, this.pause) };
      }),
    );
    const rasters = files.flatMap(({ file }) => file?.raster ?? []);
    const transfer = rasters.flatMap(({ rgba, heights }) => [rgba.buffer, heights.buffer]);
    this.#sent = files.map(({ name }) => name);
    const worker = (this.#worker ??= new Worker(new URL("./source-worker.ts", import.meta.url), {
      type: "module",
    }));
    const { results, starts = [] } = await new Promise<JobResults>((resolve) => {
      worker.onmessage = ({ data }: MessageEvent<JobResults>) => resolve(data);
      const giveUp = (): void => {
        this.#stop();
        resolve({ results: new Map() });
      };
      worker.onerror = (event) => (event.preventDefault(), giveUp());
      this.#timer = setTimeout(giveUp, ANSWER_MS);
      worker.postMessage({ ...needs, files } satisfies SourceJob, { transfer });
    });
    supplyResults(results);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#stop(), IDLE_MS);
    return starts;
  }

  #stop(): void {
    this.#worker?.terminate();
    [this.#worker, this.#sent] = [undefined, []];
  }
}
