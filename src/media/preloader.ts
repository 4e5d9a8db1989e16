import { leveled, measure, MEASURED, type Sampling } from "../sketch/source/densities.ts";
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
import type { PreloadRequest, PreloadResult } from "./preload-worker.ts";

/** Work starts once the settings have stood still for this many frames. */
const QUIET = 20;

type PreloadJob = () => void | Promise<true>;

/** The distinct sampling settings of some looks, sorted so that equal lists compare equal. */
function samplingsOf(looks: readonly Values[]): Sampling[] {
  const texts = looks.map((look) => JSON.stringify(look, [...MEASURED]));
  return [...new Set(texts)].sort().map((text) => JSON.parse(text) as Sampling);
}

/**
 * Decodes, measures and uploads the pictures of the bin and the cues ahead of time, so that changing to one drops no
 * frame. Decoding and measuring run in a worker, and the rest is done one job a frame.
 */
export class Preloader {
  #seen: unknown[] = [];
  #quiet = 0;
  #jobs: PreloadJob[] = [];
  #decoding = false;
  /** The sampling settings that each picture has been measured for, by its bytes. */
  #measured = new WeakMap<Uint8Array, string>();
  #warmed = new Set<string>();

  constructor(private readonly surface: Surface) {}

  /** Await it after each frame. It says whether it may have drawn on the surface. */
  async frame(composition: Composition): Promise<boolean> {
    const { globals, run } = composition;
    const seen = [
      run.sketch,
      ...MEASURED.map((key) => run.values[key]),
      ...["bin.pictures", ...CUE_KEYS].map((key) => globals[key]),
    ];
    if (seen.some((part, i) => part !== this.#seen[i])) [this.#seen, this.#quiet, this.#jobs] = [seen, 0, []];
    if (++this.#quiet === QUIET) this.#jobs = [() => void (this.#jobs = this.#plan(composition))];
    if (this.#decoding) return false;
    const job = this.#jobs.shift();
    try {
      return (await job?.()) === true;
    } catch {
      // A cue or a picture that fails here reports its error when it is chosen.
      return true;
    }
  }

  #prepare(picture: Media, samplings: readonly Sampling[]): void {
    const worker = new Worker(new URL("./preload-worker.ts", import.meta.url), { type: "module" });
    const done = (): void => {
      worker.terminate();
      this.#decoding = false;
    };
    worker.onerror = (event) => (event.preventDefault(), done());
    worker.onmessage = ({ data }: MessageEvent<PreloadResult>) => {
      done();
      keepRaster(picture, data.raster);
      const raster = rasterOf(picture);
      samplings.forEach((sampling, i) => {
        const adjusted = leveled(
          raster,
          sampling,
          data.adjusted[i] === data.raster ? raster : data.adjusted[i],
        );
        measure(adjusted, cropped(sampling["source.crop"], raster), sampling, data.measures[i]);
      });
      this.#measured.set(picture.bytes, JSON.stringify(samplings));
    };
    this.#decoding = true;
    worker.postMessage({ bytes: picture.bytes, samplings } satisfies PreloadRequest);
  }

  /** Steps and draws a cue once, off screen, which compiles its code and its shaders. */
  async #warmUp(cue: string, playing: Run): Promise<true> {
    const { sketches, library } = playing;
    this.#warmed.add(cue);
    const scene = cueScene(sketches, readCue(cue));
    // A cue that has just been stored is on screen.
    const isShown = ([key, value]: [string, unknown]): boolean => playing.values[key] === value;
    if (scene.piece === playing.piece && Object.entries(scene.values).every(isShown)) return true;
    // A plain sketch compiles again each time that it starts.
    if (sketches.get(scene.piece)!.plain) return true;
    // A fine form's code and shaders are the same at any size.
    const values = sketches.get(scene.piece)!.isFine?.(scene.values)
      ? { ...scene.values, fineness: finenessParam.min }
      : scene.values;
    const run = new Run({ ...scene, values }, sketches, library);
    run.step();
    await this.surface.draw(run.moment());
    return true;
  }

  #plan({ globals, run }: Composition): PreloadJob[] {
    const { library, sketches } = run;
    const pictures = globalMediaIds(sketches, globals)
      .flatMap((id) => library.get(id) ?? [])
      .filter(({ kind }) => kind === "picture");
    const cues = CUE_KEYS.map((key) => String(globals[key])).filter(Boolean);
    this.#warmed = new Set(cues.filter((cue) => this.#warmed.has(cue)));
    const looks = [run.values, ...cues.map((cue) => cueScene(sketches, readCue(cue)).values)].filter(
      (look) => "source" in look,
    );
    const bin = binOf(globals["bin.pictures"]);
    const undecoded = pinPictures(pictures);
    const preparing = pictures.flatMap((picture) => {
      const samplings = samplingsOf(
        looks.filter(({ source }) => source === picture.id || bin.includes(picture.id)),
      );
      const isReady =
        !undecoded.includes(picture) && this.#measured.get(picture.bytes) === JSON.stringify(samplings);
      return isReady ? [] : () => this.#prepare(picture, samplings);
    });
    return [
      ...preparing,
      ...cues.filter((cue) => !this.#warmed.has(cue)).map((cue) => () => this.#warmUp(cue, run)),
      ...pictures.map((picture) => () => {
        for (const raster of leveledCopies(rasterOf(picture))) this.surface.preload(raster);
      }),
    ];
  }
}
