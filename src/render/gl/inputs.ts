import type { Inputs } from "../../sketch/painter.ts";
import { toLab } from "../../math/color.ts";
import type { Bounds, Layer } from "../../sources/source.ts";
import type { Frame } from "../frame.ts";
import type { Program } from "./program.ts";
import { shaderLibrary } from "./shader-library.ts";
import type { Textures } from "./textures.ts";

type Input = Inputs[string];

/** All that a sketch's shader can read. */
export interface Scope {
  readonly inputs: Inputs;
  readonly bounds: Bounds;
  readonly layers: readonly Layer[];
  readonly frame: Frame;
}

/** The texture units before this one hold the source's layers: up to four, each a color and a height. */
const FIRST_GRID = 8;

function glslType(input: Input): string {
  if (typeof input === "number") return "float";
  if (typeof input === "string") return "vec3";
  return "length" in input ? `vec${input.length}` : "sampler2D";
}

const asVector = ({ left, top, width, height }: Bounds): number[] => [left, top, width, height];

/** The GLSL that goes before a sketch's own. */
export function declare({ inputs, layers }: Scope): string {
  const declarations = Object.entries(inputs).map(([name, input]) => `uniform ${glslType(input)} ${name};`);
  return shaderLibrary(declarations.join("\n"), layers.length);
}

/** Starts using a program, and tells it where the picture lies on the canvas. */
export function useProgram(gl: WebGL2RenderingContext, program: Program, frame: Frame): void {
  const { width, height, scale, left, top } = frame;
  gl.useProgram(program.handle);
  gl.uniform4f(
    program.uniform("_toClip"),
    (2 * scale) / width,
    (-2 * scale) / height,
    (2 * left) / width - 1,
    1 - (2 * top) / height,
  );
  gl.uniform2f(program.uniform("_origin"), Math.round(left), Math.round(top) - height);
  gl.uniform1f(program.uniform("pixel"), 1 / scale);
}

/** Starts using a program that begins with `declare(scope)`, and gives it the values that it reads. */
export function supply(gl: WebGL2RenderingContext, textures: Textures, program: Program, scope: Scope): void {
  useProgram(gl, program, scope.frame);
  gl.uniform4fv(program.uniform("_bounds"), asVector(scope.bounds));
  scope.layers.forEach(({ raster, bounds, weight }, i) => {
    gl.uniform4fv(program.uniform(`_layers[${i}]`), asVector(bounds));
    gl.uniform1f(program.uniform(`_shares[${i}]`), weight);
    (["rgba", "heights"] as const).forEach((part, offset) => {
      const location = program.uniform(`_${part}${i}`);
      if (!location) return;
      textures.bindRaster(2 * i + offset, raster, part);
      gl.uniform1i(location, 2 * i + offset);
    });
  });
  let unit = FIRST_GRID;
  for (const [name, input] of Object.entries(scope.inputs)) {
    const location = program.uniform(name);
    if (!location) continue;
    if (typeof input === "number") gl.uniform1f(location, input);
    else if (typeof input === "string") gl.uniform3fv(location, toLab(input));
    else if ("length" in input) gl[`uniform${input.length as 2 | 3 | 4}fv`](location, [...input]);
    else {
      textures.bindGrid(unit, name, input);
      gl.uniform1i(location, unit++);
    }
  }
}
