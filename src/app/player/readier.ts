import { preparePicture } from "../../control/import/index.ts";
import type { Values } from "../../engine/param.ts";
import { Run } from "../../engine/run.ts";
import { cueScene, CUES, readCue } from "../../engine/show/cue.ts";
import { binOf, deskMediaIds } from "../../engine/show/desk.ts";
import type { Show } from "../../engine/show/show.ts";
import { Sources } from "../../engine/source-params.ts";
import type { Surface } from "../../render/surface.ts";
import type { Media } from "../../sources/media.ts";
import { pinPictures, rasterOf } from "../../sources/picture.ts";

/** The settings that a picture's costlier measurements depend on. */
const MEASURED = ["source.crop", "sample.by", "sample.local"];
const CUE_KEYS = Array.from({ length: CUES }, (_, i) => `cue.${i + 1}`);
/** Work starts once the settings have stood still for this many frames. */
const QUIET = 20;

type Job = () => void | Promise<true>;

/**
 * Keeps the bin and the cues ready, so that going to one costs a frame nothing: their pictures decoded, measured for
 * sampling and on the graphics device. It decodes on another thread, and does the rest a little each frame.
 */
export class Readier {
  #seen: unknown[] = [];
  #quiet = 0;
  #jobs: Job[] = [];
  #decoding = false;
  #rehearsed = new Set<string>();

  constructor(private readonly surface: Surface) {}

  /** Await it after each frame. It says whether it may have drawn on the surface. */
  async frame(show: Show): Promise<boolean> {
    const { desk, run } = show;
    const seen = [
      run.sketch,
      ...MEASURED.map((key) => run.values[key]),
      ...["bin.pictures", ...CUE_KEYS].map((key) => desk[key]),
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

  #decode(picture: Media): void {
    this.#decoding = true;
    const done = (): void => void (this.#decoding = false);
    preparePicture(picture).then(done, done);
  }

  /** Plays one tick of a cue and draws it, unseen, which compiles its code and its shaders. */
  async #rehearse(cue: string, { sketches, library }: Run): Promise<true> {
    this.#rehearsed.add(cue);
    const run = new Run(cueScene(sketches, readCue(cue)), sketches, library);
    run.step();
    await this.surface.draw(run.moment());
    return true;
  }

  #plan({ desk, run }: Show): Job[] {
    const { library, sketches } = run;
    const pictures = deskMediaIds(sketches, desk)
      .flatMap((id) => library.get(id) ?? [])
      .filter(({ kind }) => kind === "picture");
    const cues = CUE_KEYS.map((key) => String(desk[key])).filter(Boolean);
    this.#rehearsed = new Set(cues.filter((cue) => this.#rehearsed.has(cue)));
    const looks = [run.values, ...cues.map((cue) => cueScene(sketches, readCue(cue)).values)].filter(
      (look) => "source" in look,
    );
    const swaps = looks.flatMap((look) =>
      [look.source, ...binOf(desk["bin.pictures"])].map((source): Values => ({
        ...look,
        source,
        "source.second": "none",
      })),
    );
    const distinct = new Map(
      swaps
        .filter(({ source }) => pictures.some(({ id }) => id === source))
        .map((swap) => [["source", ...MEASURED].map((key) => swap[key]).join(), swap]),
    );
    return [
      ...pinPictures(pictures).map((picture) => () => this.#decode(picture)),
      ...[...distinct.values()].map(
        (swap) => () => void new Sources(library).at(swap, 0).densityAt(0.5, 0.5),
      ),
      ...cues.filter((cue) => !this.#rehearsed.has(cue)).map((cue) => () => this.#rehearse(cue, run)),
      ...pictures.map((picture) => () => this.surface.preload(rasterOf(picture))),
    ];
  }
}
