import { readValue } from "./params/param.ts";
import { paramsOf, presetValues } from "./params/settings.ts";
import type { Sketch } from "./sketch.ts";

/** Checks what an artist's file exports, which no type checker may have seen. */
export function checkSketch(exported: unknown): Sketch {
  if (typeof exported !== "object" || exported === null)
    throw new Error("It needs `export default defineSketch({ … })`. Put helpers in a folder below it.");
  const sketch = exported as Sketch;
  const types = { title: "string", params: "object", setup: "function", step: "function", draw: "function" };
  for (const [key, type] of Object.entries(types)) {
    const part = sketch[key as keyof Sketch];
    if (typeof part !== type || part === null) throw new Error(`defineSketch needs \`${key}\`.`);
  }
  for (const [key, declared] of Object.entries(sketch.params)) {
    if (!declared?.kind) throw new Error(`Declare ${key} with param.number, param.color or the like.`);
    if (declared.kind === "number" || declared.kind === "int") {
      if (!(declared.min < declared.max)) throw new Error(`${key} needs a min, and a max above it.`);
      if (declared.scale === "log" && declared.min <= 0)
        throw new Error(`${key} needs a min above 0 for its log scale.`);
    }
    readValue(key, declared, declared.default);
  }
  paramsOf(sketch);
  for (const [name, values] of Object.entries(sketch.presets ?? {})) {
    const unknown = Object.keys(values).find((key) => !Object.hasOwn(paramsOf(sketch), key));
    if (unknown) throw new Error(`The preset ${name} sets "${unknown}", which is not a parameter.`);
  }
  for (const name of Object.keys(sketch.presets ?? {})) presetValues(sketch, name);
  return sketch;
}
