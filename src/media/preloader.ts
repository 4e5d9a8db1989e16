import { leveled, measure, MEASURED, type Survey } from "../sketch/source/densities.ts";
import type { Values } from "../sketch/params/param.ts";
import { finenessParam } from "../sketch/fine.ts";
import { Run } from "../sketch/run/run.ts";
import { CUE_KEYS, cueScene, readCue } from "../composition/cue.ts";
import { binOf, globalMediaIds } from "../composition/globals.ts";
import type { Composition } from "../composition/composition.ts";
import type { Surface } from "../render/surface.ts";
import { cropped } from "../sources/bounds.ts";
import { leveledCopies } from "../sources/levels.ts";
import type { Media } from "../sources/media.ts";
import { keepRaster, pinPictures, rasterOf } from "../sources/picture.ts";
import type { Order, Readied } from "./preload-worker.ts";

/** Work starts once the settings have stood still for this many frames. */
const QUIET = 20;

type Job = () => void | Promise<true>;

/** The different ways in which some looks sample a picture, in an order that does not depend on theirs. */
function surveysOf(looks: readonly Values[]): Survey[] {
  const texts = looks.map((look) => JSON.stringify(look, [...MEASURED]));
  return [...new Set(texts)].sort().map((text) => JSON.parse(text) as Survey);
}

/**
 * Keeps the bin and the cues ready, so that going to one costs a frame nothing: their pictures decoded, measured for
 * sampling and on the graphics device. It decodes and measures on another thread, and does the rest a little each frame.
 */
export class Preloader {
  #seen: unknown[] = [];
  #quiet = 0;
  #jobs: Job[] = [];
  #decoding = false;
  /** The surveys that each picture has had, by its bytes. */
  #surveyed = new WeakMap<Uint8Array, string>();
  #rehearsed = new Set<string>();

  constructor(private readonly surface: Surface) {}

  /** Await it after each frame. It says whether it may have drawn on the surface. */
  async frame(show: Composition): Promise<boolean> {
    const { globals, run } = show;
    const seen = [
      run.sketch,
      ...MEASURED.map((key) => run.values[key]),
      ...["bin.pictures", ...CUE_KEYS].map((key) => globals[key]),
    ];
    if (seen.some((part, i) => part !== this.#seen[i])) [this.#seen, this.#quiet, this.#jobs] = [seen, 0, []];
    if (++this.#quiet === QUIET) this.#jobs = [() => void (this.#jobs = this.#plan(show))];
    if (this.#decoding) return false;
    const job = this.#jobs.shift();
    try {
      return (await job?.()) === true;
    } catch {
      // What cannot be used says so when it is chosen.
      return true;
    }
  }

  #prepare(picture: Media, surveys: readonly Survey[]): void {
    const worker = new Worker(new URL("./preload-worker.ts", import.meta.url), { type: "module" });
    const done = (): void => {
      worker.terminate();
      this.#decoding = false;
    };
    worker.onerror = (event) => (event.preventDefault(), done());
    worker.onmessage = ({ data }: MessageEvent<Readied>) => {
      done();
      keepRaster(picture, data.raster);
      const raster = rasterOf(picture);
      surveys.forEach((survey, i) => {
        const adjusted = leveled(
          raster,
          survey,
          data.adjusted[i] === data.raster ? raster : data.adjusted[i],
        );
        measure(adjusted, cropped(survey["source.crop"], raster), survey, data.measures[i]);
      });
      this.#surveyed.set(picture.bytes, JSON.stringify(surveys));
    };
    this.#decoding = true;
    worker.postMessage({ bytes: picture.bytes, surveys } satisfies Order);
  }

  /** Plays one tick of a cue and draws it, unseen, which compiles its code and its shaders. */
  async #rehearse(cue: string, { sketches, library }: Run): Promise<true> {
    this.#rehearsed.add(cue);
    const scene = cueScene(sketches, readCue(cue));
    // A fine form's code and shaders are the same at any size.
    const values = sketches.get(scene.piece)!.isFine?.(scene.values)
      ? { ...scene.values, fineness: finenessParam.min }
      : scene.values;
    const run = new Run({ ...scene, values }, sketches, library);
    run.step();
    await this.surface.draw(run.moment());
    return true;
  }

  #plan({ globals, run }: Composition): Job[] {
    const { library, sketches } = run;
    const pictures = globalMediaIds(sketches, globals)
      .flatMap((id) => library.get(id) ?? [])
      .filter(({ kind }) => kind === "picture");
    const cues = CUE_KEYS.map((key) => String(globals[key])).filter(Boolean);
    this.#rehearsed = new Set(cues.filter((cue) => this.#rehearsed.has(cue)));
    const looks = [run.values, ...cues.map((cue) => cueScene(sketches, readCue(cue)).values)].filter(
      (look) => "source" in look,
    );
    const bin = binOf(globals["bin.pictures"]);
    const undecoded = pinPictures(pictures);
    const preparing = pictures.flatMap((picture) => {
      const surveys = surveysOf(
        looks.filter(({ source }) => source === picture.id || bin.includes(picture.id)),
      );
      const isReady =
        !undecoded.includes(picture) && this.#surveyed.get(picture.bytes) === JSON.stringify(surveys);
      return isReady ? [] : () => this.#prepare(picture, surveys);
    });
    return [
      ...preparing,
      ...cues.filter((cue) => !this.#rehearsed.has(cue)).map((cue) => () => this.#rehearse(cue, run)),
      ...pictures.map((picture) => () => {
        for (const raster of leveledCopies(rasterOf(picture))) this.surface.preload(raster);
      }),
    ];
  }
}
