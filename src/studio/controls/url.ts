import type { Value, Values } from "../../sketch/params/param.ts";
import { createScene, seedParam, sketchOf } from "../../sketch/run/scene.ts";
import { changedValues, paramsOf } from "../../sketch/params/settings.ts";
import { type Sketches } from "../../sketch/sketch.ts";
import { messageOf } from "../../math/message.ts";
import { type Link, onState, type PlayerState } from "../../live/link.ts";

/** Safari refuses more than 100 changes of address in 30 seconds. */
const MIN_GAP_MS = 320;

/** The query that opens a piece with these settings. It names only what differs from the defaults. */
export function writeQuery(
  sketches: Sketches,
  { piece, seed, values }: Pick<PlayerState, "piece" | "seed" | "values">,
): string {
  const sketch = sketchOf(sketches, { piece, values });
  const query = new URLSearchParams({ piece });
  if (seed !== seedParam.default) query.set("seed", String(seed));
  for (const [key, value] of Object.entries(changedValues(sketch, values))) {
    const { kind } = paramsOf(sketch)[key];
    if (kind !== "trigger") query.set(key, kind === "color" ? String(value).slice(1) : String(value));
  }
  return `?${query}`;
}

/** The settings in a URL that can be used, and a sentence for each one that cannot. */
export function readQuery(
  sketches: Sketches,
  { search, hash }: Pick<URL, "search" | "hash">,
): { settings: Values; problems: string[] } {
  // A color typed as `ink=#c81e3c` puts the rest of the query in the fragment.
  const typed = [...new URLSearchParams(search.endsWith("=") ? search + hash : search)];
  const settings: Record<string, Value> = { piece: [...sketches.keys()][0] };
  const problems: string[] = [];
  // The pieces come first, since they say which other keys there are.
  const namesPiece = ([key]: [string, Value]): boolean => /^(layer\.\d\.)?piece$/.test(key);
  for (const [key, value] of [...typed.filter(namesPiece), ...typed.filter((entry) => !namesPiece(entry))]) {
    try {
      createScene(sketches, {
        ...Object.fromEntries(Object.entries(settings).filter(namesPiece)),
        [key]: value,
      });
      settings[key] = value;
    } catch (error) {
      problems.push(`Left out of the address: ${messageOf(error)}`);
    }
  }
  return { settings, problems };
}

/** Keeps the page's address in step with the player's settings. */
export function keepUrl(link: Link, sketches: Sketches): void {
  let query = "";
  let waiting = false;
  const write = (): void => {
    waiting = query !== location.search;
    if (!waiting) return;
    history.replaceState(history.state, "", query);
    setTimeout(write, MIN_GAP_MS);
  };
  onState(link, (state) => {
    query = writeQuery(sketches, state);
    if (!waiting) write();
  });
}
