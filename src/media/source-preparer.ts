import type { Values } from "../sketch/params/param.ts";
import type { Run } from "../sketch/run/run.ts";
import { sequencesIn } from "../sketch/source/clip-time.ts";
import { MEASURED } from "../sketch/source/densities.ts";
import { Sources } from "../sketch/source/sources.ts";
import { nameFile, type Results, supplyResults, wouldWork } from "../sources/costly.ts";
import type { Library, Media } from "../sources/media.ts";
import { rasterOf } from "../sources/picture.ts";
import { terrainShapesOf } from "../sources/terrain.ts";
import { readSource, type SourceFile, type SourceJob, type SourceNeed } from "./source-job.ts";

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
export const changesSource = (key: string): boolean => KEYS.includes(key) || /^(fractal|text)\./.test(key);

/** A picture goes as its pixels, which are quicker to copy than to decode again. */
const forWorker = (media: Media): SourceFile =>
  media.kind === "picture"
    ? { media: { ...media, bytes: new Uint8Array() }, raster: rasterOf(media) }
    : { media };

/** After this many milliseconds without a job, the worker ends and gives back its memory. */
const IDLE_MS = 60_000;
/** A worker that runs out of memory may never answer, and commands wait behind it. */
const ANSWER_MS = 5000;

/** The values that a run is about to have, and whether it starts again. */
export interface NextValues {
  readonly values: Values;
  readonly restarts: boolean;
}

/** Does the costly work of a change of source in a worker, while the piece plays on. It changes no result. */
export class SourcePreparer {
  readonly #sources: Sources;
  #worker: Worker | undefined;
  /** The names of the files that the worker has. */
  #sent: string[] = [];
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly library: Library) {
    this.#sources = new Sources(library);
  }

  /** What the worker would have to do first, if anything. A source that moves is made frame by frame. */
  needOf(run: Run, { values, restarts }: NextValues): SourceNeed | undefined {
    const moves =
      FILE_KEYS.some((key) => values[key] === "live") || sequencesIn(this.library, values).length > 0;
    if (!("source" in values) || moves) return undefined;
    const need = { values, tick: restarts ? 0 : run.tick, terrains: terrainShapesOf(run.moment().source) };
    // A terrain alone takes less time than the wait would.
    return wouldWork(() => readSource(this.#sources, { ...need, terrains: [] })) ? need : undefined;
  }

  /** Await each call before making the next. If the worker fails, the page does the work as it needs it. */
  async prepare(need: SourceNeed): Promise<void> {
    clearTimeout(this.#timer);
    const used = FILE_KEYS.flatMap((key) => this.library.get(String(need.values[key])) ?? []);
    const files = used.map((media) => {
      const name = nameFile(media.bytes);
      return { name, file: this.#sent.includes(name) ? undefined : forWorker(media) };
    });
    this.#sent = files.map(({ name }) => name);
    const worker = (this.#worker ??= new Worker(new URL("./source-worker.ts", import.meta.url), {
      type: "module",
    }));
    const results = await new Promise<Results>((resolve) => {
      worker.onmessage = ({ data }: MessageEvent<Results>) => resolve(data);
      const giveUp = (): void => {
        this.#stop();
        resolve(new Map());
      };
      worker.onerror = (event) => (event.preventDefault(), giveUp());
      this.#timer = setTimeout(giveUp, ANSWER_MS);
      worker.postMessage({ ...need, files } satisfies SourceJob);
    });
    supplyResults(results);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#stop(), IDLE_MS);
  }

  #stop(): void {
    this.#worker?.terminate();
    [this.#worker, this.#sent] = [undefined, []];
  }
}
