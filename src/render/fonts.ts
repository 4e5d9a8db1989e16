import inter from "../../media/inter.woff?url";
import spartan from "../../media/spartan.otf?url";
import { FACES } from "../toolkit/slides/board.ts";

let loading: Promise<unknown> | undefined;

/** Loads the bundled fonts, once, so that no frame is drawn in a fallback font. */
export function loadFonts(): Promise<unknown> {
  const load = async (family: string, url: string): Promise<unknown> =>
    document.fonts.add(await new FontFace(family, `url("${url}")`).load());
  return (loading ??= Promise.all([load(FACES.text, inter), load(FACES.title, spartan)]));
}
