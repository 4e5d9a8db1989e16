import type { Bidi } from "bidi-js";

/** HarfBuzz, which turns characters into placed glyphs, and the Unicode bidirectional algorithm. */
interface Shaper {
  readonly hb: typeof import("harfbuzzjs");
  readonly bidi: Bidi;
}

let loaded: Shaper | undefined;

/** Fetches the libraries that set text, which are half a megabyte. Await it before any text is set. */
export async function loadShaper(): Promise<void> {
  const [hb, { default: createBidi }] = await Promise.all([import("harfbuzzjs"), import("bidi-js")]);
  loaded ??= { hb, bidi: createBidi() };
}

/** Loads the shaper if one of these values chooses text as a source, or is a cue (which is JSON) that does. */
export async function loadShaperFor(values: readonly unknown[]): Promise<void> {
  if (values.some((value) => /^text$|:"text"/.test(String(value)))) await loadShaper();
}

/** The libraries, once `loadShaper` has finished. */
export function shaper(): Shaper {
  if (!loaded) throw new Error("Text cannot be set before loadShaper() has finished.");
  return loaded;
}
