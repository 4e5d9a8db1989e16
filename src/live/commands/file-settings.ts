import { namesFile, type Values } from "../../sketch/params/param.ts";
import { defaultValues, presetValues } from "../../sketch/params/settings.ts";
import type { Run } from "../../sketch/run/run.ts";
import { findSketch } from "../../sketch/sketch.ts";

/**
 * The values to set beside some others, for a piece that takes a file of its own, such as a table. A preset keeps the
 * artist's file, unless all it does is choose another. What `belongsTo` a file stays with it, and is reset for the next.
 */
export function fileSettings(run: Run, chosen: Values, asked: Values): Values {
  const { piece = run.piece, preset } = asked;
  const sketch = findSketch(run.sketches, String(piece));
  const before = { ...(piece === run.piece ? run.values : defaultValues(sketch)), ...chosen };
  const presetSets = preset === undefined ? {} : presetValues(sketch, String(preset));
  const keepsFile = Object.entries(sketch.presets ?? {}).some(
    ([name, values]) => name.toLowerCase() === String(preset).toLowerCase() && Object.keys(values).length > 1,
  );
  const fileAt = (key: string) =>
    asked[key] ??
    (keepsFile && namesFile(sketch.params[key], before[key])
      ? before[key]
      : (presetSets[key] ?? before[key]));
  const wanted = Object.entries(sketch.params).flatMap(([key, { belongsTo, default: fresh }]) =>
    belongsTo
      ? [
          [belongsTo, fileAt(belongsTo)],
          [key, fileAt(belongsTo) === before[belongsTo] ? before[key] : fresh],
        ]
      : [],
  );
  const otherwise: Values = { ...before, ...presetSets };
  return Object.fromEntries(wanted.filter(([key, value]) => value !== otherwise[String(key)]));
}
