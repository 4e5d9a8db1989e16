import { preparePicture } from "../../control/import/index.ts";
import type { Values } from "../../engine/param.ts";
import { cueSettings, CUES, readCue } from "../../engine/show/cue.ts";
import { binOf, deskMediaIds } from "../../engine/show/desk.ts";
import type { Show } from "../../engine/show/show.ts";
import { Sources } from "../../engine/source-params.ts";
import type { Surface } from "../../render/surface.ts";
import { pinPictures, rasterOf } from "../../sources/picture.ts";

/** The settings that a picture's costlier measurements depend on. */
const MEASURED = ["source.crop", "sample.by", "sample.local"];
const CUE_KEYS = Array.from({ length: CUES }, (_, i) => `cue.${i + 1}`);
/** Work starts once the settings have stood still for this many frames. */
const QUIET = 20;

/**
 * Keeps the pictures of the bin and the cues ready, so that a swap costs a frame nothing: decoded, measured for
 * sampling, and on the graphics device. It decodes on another thread, and does the rest a little each frame.
 */
export class Readier {
  #seen: unknown[] = [];
  #quiet = 0;
  #jobs: (() => void | Promise<void>)[] = [];
  #waiting = false;

  constructor(private readonly surface: Surface) {}

  /** Call after each frame. */
  frame(show: Show): void {
    const { desk, run } = show;
    const seen = [
      run.sketch,
      ...MEASURED.map((key) => run.values[key]),
      ...["bin.pictures", ...CUE_KEYS].map((key) => desk[key]),
    ];
    if (seen.some((part, i) => part !== this.#seen[i])) [this.#seen, this.#quiet, this.#jobs] = [seen, 0, []];
    if (++this.#quiet === QUIET) this.#jobs = this.#plan(show);
    const job = !this.#waiting && this.#jobs.shift();
    if (!job) return;
    this.#waiting = true;
    // A picture that cannot be used says so when it is chosen.
    void (async () => job())()
      .catch(() => {})
      .then(() => (this.#waiting = false));
  }

  #plan({ desk, run }: Show): (() => void | Promise<void>)[] {
    const { library, sketches } = run;
    const pictures = deskMediaIds(sketches, desk)
      .flatMap((id) => library.get(id) ?? [])
      .filter(({ kind }) => kind === "picture");
    const cues = CUE_KEYS.filter((key) => desk[key]).map((key) =>
      cueSettings(sketches, readCue(String(desk[key])), run),
    );
    const looks = [run.values, ...cues].filter((look) => "source" in look);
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
      ...pinPictures(pictures).map((picture) => () => preparePicture(picture)),
      ...[...distinct.values()].map(
        (swap) => () => void new Sources(library).at(swap, 0).densityAt(0.5, 0.5),
      ),
      ...pictures.map((picture) => () => this.surface.preload(rasterOf(picture))),
    ];
  }
}
