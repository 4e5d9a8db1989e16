import { createStore, get, set, type UseStore } from "idb-keyval";
import { type Link, onState, type PlayerState } from "../../live/link.ts";
import { isSketchVersion } from "../../media/sketch-version.ts";
import { hasUpperLayers } from "../../sketch/params/layers.ts";
import type { Sketches } from "../../sketch/sketch.ts";
import { holds, presetsOf } from "../panel/preset-values.ts";
import { builtInPictures } from "./built-in.ts";
import { createPicture, smallCopyOf } from "./picture.ts";

/** An artist's sketch is photographed after it has kept one look for these many seconds. The last picture stays. */
const SHOT_SECONDS = [2, 8, 24];

/** A picture of one version of a sketch. */
interface SketchPicture {
  readonly hash: string;
  readonly file: Blob;
}

const keyOf = (piece: string, preset?: string): string =>
  preset === undefined ? piece : `${piece}.${preset}`;

/**
 * Pictures of the pieces and their presets. Those of an artist's own sketch are copied from the screen as it plays, so
 * none of its code runs unasked. The browser keeps them until the sketch is edited.
 */
export class PiecePictures {
  #opened?: UseStore;
  #look = "";
  #timers: number[] = [];

  constructor(
    link: Link,
    private readonly sketches: Sketches,
    private readonly stage: HTMLElement,
  ) {
    onState(link, (state) => this.#follow(state));
  }

  get #store(): UseStore {
    return (this.#opened ??= createStore("somscape-pictures", "sketches"));
  }

  /** The picture of a piece, or of one of its presets. It is blank while there is none. */
  create(piece: string, preset?: string): HTMLElement {
    const [sketch, key] = [this.sketches.get(piece), keyOf(piece, preset)];
    if (!isSketchVersion(sketch)) return createPicture(builtInPictures.get(key));
    const stored = get<SketchPicture>(key, this.#store);
    const picture = createPicture(
      stored.then((kept) => (kept?.hash === sketch.hash ? kept.file : undefined)),
    );
    picture.dataset.shows = key;
    return picture;
  }

  #follow({ piece, values, globals }: PlayerState): void {
    const sketch = this.sketches.get(piece);
    const isShown = !hasUpperLayers(values) && !globals.blackout && !globals.freeze && values.master !== 0;
    const own = isShown && isSketchVersion(sketch) ? sketch : undefined;
    const presets = own ? presetsOf(own, 1).filter(([, wanted]) => holds(values, wanted)) : [];
    const keys = [piece, ...presets.map(([preset]) => keyOf(piece, preset))];
    if (this.#look === (this.#look = own ? JSON.stringify([own.hash, keys]) : "")) return;
    this.#timers.forEach(clearTimeout);
    // A picture is only a convenience, so a full disk or an empty canvas is no problem to report.
    const shoot = (): void => void this.#shoot(keys, own!.hash).catch(() => {});
    this.#timers = own ? SHOT_SECONDS.map((seconds) => window.setTimeout(shoot, 1000 * seconds)) : [];
  }

  async #shoot(keys: readonly string[], hash: string): Promise<void> {
    if (document.hidden) return;
    // The last canvas is the preview, while another window plays.
    const file = await smallCopyOf([...this.stage.querySelectorAll("canvas")].at(-1)!);
    for (const picture of document.querySelectorAll<HTMLElement>("[data-shows]"))
      if (keys.includes(picture.dataset.shows!)) picture.replaceChildren(createPicture(file).firstChild!);
    for (const key of keys) await set(key, { hash, file } satisfies SketchPicture, this.#store);
  }
}
