import { defaultsOf, type Values } from "../sketch/params/param.ts";
import { presetValues } from "../sketch/params/settings.ts";
import type { Sketches } from "../sketch/sketch.ts";
import { sourceParams } from "../sketch/source/source-params.ts";

/** A preset, with all that it and its piece set. */
export interface PresetEntry {
  readonly piece: string;
  readonly preset: string;
  readonly values: Values;
}

/** All that the studio has a stored picture of. The fractal and the text count as presets of "source". */
export function listPresets(sketches: Sketches): PresetEntry[] {
  const presets = [...sketches].flatMap(([piece, sketch]) =>
    Object.keys(sketch.presets ?? {}).map((preset) => ({
      piece,
      preset,
      values: { ...sketch.defaults, ...presetValues(sketch, preset) } as Values,
    })),
  );
  const sources = ["fractal", "text"].map((preset) => {
    const own = Object.entries(defaultsOf(sourceParams)).filter(([key]) => key.startsWith(`${preset}.`));
    return { piece: "source", preset, values: Object.fromEntries(own) };
  });
  return [...presets, ...sources];
}
