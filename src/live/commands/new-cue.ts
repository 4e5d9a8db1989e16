import { type Cue, CUE_KEYS, CUES, cuesOf } from "../../composition/cue.ts";
import type { Values } from "../../sketch/params/param.ts";
import type { Run } from "../../sketch/run/run.ts";
import type { MediaEntry } from "../../sources/media.ts";

const SECONDS = 4;

/** The first free number for a cue of this run, and a name that no other cue has. */
export function newCue(
  globals: Values,
  { sketch: { title }, values }: Run,
  media: readonly MediaEntry[],
): Pick<Cue, "name" | "seconds"> & { cue: number } {
  const cue = CUE_KEYS.findIndex((key) => !globals[key]) + 1;
  if (cue === 0) throw new Error(`All ${CUES} cues are in use. Remove one first.`);
  const source = media.find(({ id }) => id === values.source)?.name.replace(/\.\w+$/, "") ?? values.source;
  const plain = (source ? `${title}, ${source}` : title).slice(0, 56);
  const taken = cuesOf(globals).map(({ name }) => name);
  const name = [plain, ...CUE_KEYS.map((_, i) => `${plain} ${i + 2}`)].find((each) => !taken.includes(each))!;
  return { cue, name, seconds: SECONDS };
}
