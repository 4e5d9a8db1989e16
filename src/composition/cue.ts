import * as z from "zod/mini";
import { Recent } from "../sources/recent.ts";
import type { Values } from "../sketch/params/param.ts";
import { createScene, type Scene, sceneMediaIds, sketchOf } from "../sketch/run/scene.ts";
import { paramsOf } from "../sketch/params/settings.ts";
import { type Sketch, type Sketches } from "../sketch/sketch.ts";
import { valueSchema } from "../sketch/params/value-schema.ts";
import type { GlobalParam } from "./modulators/modulator.ts";

export const CUES = 16;
/** `cue.1`, `cue.2` and so on. */
export const CUE_KEYS = Array.from({ length: CUES }, (_, i) => `cue.${i + 1}`);
export const MAX_CROSSFADE = 600;

const cueSchema = z.object({
  name: z.string().check(z.maxLength(60)),
  seconds: z.number().check(z.gte(0), z.lte(MAX_CROSSFADE)),
  piece: z.string(),
  seed: z.int(),
  values: z.record(z.string(), valueSchema),
});

/** A stored look, and the seconds that the change to it takes. */
export type Cue = z.infer<typeof cueSchema>;

/** A cue leaves the master fader, the brush and buttons alone. */
function cueValues(sketch: Sketch, values: Values): Values {
  const params = paramsOf(sketch);
  const isLeftOut = (key: string): boolean =>
    /^(master|brush\.(down|x|y))$/.test(key) || params[key].kind === "trigger";
  return Object.fromEntries(Object.entries(values).filter(([key]) => !isLeftOut(key)));
}

/** A cue for some settings, as the text that a key such as `cue.1` holds. It has every value, so a changed default does not change it. */
export function writeCue(
  sketches: Sketches,
  { piece, seed, values }: Pick<Scene, "piece" | "seed" | "values">,
  { name, seconds }: Pick<Cue, "name" | "seconds">,
): string {
  const sketch = sketchOf(sketches, { piece, values });
  return JSON.stringify({ name, seconds, piece, seed, values: cueValues(sketch, values) });
}

const parsed = new Recent<Cue>(2 * CUES);

export const readCue = (text: string): Cue => parsed.get([text], () => parseCue(text));

function parseCue(text: string): Cue {
  try {
    return cueSchema.parse(JSON.parse(text));
  } catch {
    throw new Error(`A cue needs a name, a piece, a seed, values and from 0 to ${MAX_CROSSFADE} seconds.`);
  }
}

/** Every cue that some globals hold. */
export const cuesOf = (globals: Values): Cue[] =>
  CUE_KEYS.flatMap((key) => (globals[key] ? readCue(String(globals[key])) : []));

/** A cue as a scene at its start. */
export const cueScene = (sketches: Sketches, { piece, seed, values }: Cue): Scene =>
  createScene(sketches, { ...values, piece, seed });

/** What to set to reach a cue from a scene. The piece plays on unless the cue needs it started again. */
export function cueSettings(sketches: Sketches, cue: Cue, from: Pick<Scene, "seed">): Values {
  const { piece, seed, values } = cueScene(sketches, cue);
  return {
    ...cueValues(sketchOf(sketches, { piece, values }), values),
    piece,
    ...(seed !== from.seed && { seed }),
    crossfade: cue.seconds,
  };
}

/** The number of the first stored cue after this one. */
export function nextCue(globals: Values, after = 0): number {
  for (let number = after + 1; number <= CUES; number++) if (globals[`cue.${number}`]) return number;
  throw new Error(
    after
      ? `Cue ${after} is the last. Choose another by its number.`
      : "There are no cues. Store a look under Perform.",
  );
}

const cueParam: GlobalParam = {
  kind: "text",
  default: "",
  read(text, sketches) {
    if (text) cueScene(sketches, readCue(text));
    return text;
  },
  mediaIds: (text, sketches) => (text ? sceneMediaIds(sketches, cueScene(sketches, readCue(text))) : []),
};

/** Each of these keys is empty or holds a cue. */
export const cueParams = Object.fromEntries(CUE_KEYS.map((key) => [key, cueParam]));
