import type { ProgramInfo } from "twgl.js";
import type { Inputs } from "../../sketch/painter.ts";
import { toLab } from "../../math/color.ts";
import type { Bounds, SourceLayer } from "../../sources/source.ts";
import { type Frame, turnMatrix } from "../frame.ts";
import { shaderLibrary } from "./shader-library.ts";
import type { Textures } from "./textures.ts";

type ShaderInput = Inputs[string];

/** All that a sketch's shader can read. */
export interface Scope {
  readonly inputs: Inputs;
  readonly bounds: Bounds;
  /** What a field covers. */
  readonly area: Bounds;
  readonly layers: readonly SourceLayer[];
  readonly frame: Frame;
  /** A layer's original, if it has one and this frame needs it. */
  sharper(layer: SourceLayer): ImageBitmap | undefined;
}

function glslType(input: ShaderInput): string {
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

/** The uniforms that say where the picture lies on the canvas. */
export function frameUniforms(frame: Frame): object {
  const { width, height, scale, left, top } = frame;
  return {
    _toClip: [(2 * scale) / width, (-2 * scale) / height, (2 * left) / width - 1, 1 - (2 * top) / height],
    _turn: turnMatrix(frame),
    _origin: [Math.round(left), Math.round(top) - height],
    pixel: 1 / scale,
  };
}

/** The uniforms of a program that begins with `declare(scope)`. It uploads only the textures that the program reads. */
export function scopeUniforms(textures: Textures, { uniformSetters }: ProgramInfo, scope: Scope): object {
  const uniforms: Record<string, unknown> = {
    ...frameUniforms(scope.frame),
    _bounds: asVector(scope.bounds),
    _area: asVector(scope.area),
    _layers: scope.layers.flatMap(({ bounds }) => asVector(bounds)),
    _shares: scope.layers.map(({ weight }) => weight),
  };
  for (const [i, layer] of scope.layers.entries()) {
    if (uniformSetters[`_rgba${i}`])
      uniforms[`_rgba${i}`] = textures.raster(layer.raster, "rgba", scope.sharper(layer));
    if (uniformSetters[`_heights${i}`]) uniforms[`_heights${i}`] = textures.raster(layer.raster, "heights");
  }
  let slot = 0;
  for (const [name, input] of Object.entries(scope.inputs)) {
    if (!uniformSetters[name]) continue;
    if (typeof input === "number") uniforms[name] = input;
    else if (typeof input === "string") uniforms[name] = toLab(input);
    else uniforms[name] = "length" in input ? [...input] : textures.grid(slot++, name, input);
  }
  return uniforms;
}
