import type { Field } from "../../engine/painter.ts";
import { toLab } from "../../math/color.ts";
import type { Bounds, Layer } from "../../sources/source.ts";
import type { Frame } from "../frame.ts";
import { FIELD_VERTEX, fieldFragment } from "./field-shader.ts";
import { type Program, Programs } from "./program.ts";
import { Textures } from "./textures.ts";

type Input = NonNullable<Field["inputs"]>[string];

/** The texture units before this one hold the source's layers: up to four, each a color and a height. */
const FIRST_GRID = 8;

function glslType(input: Input): string {
  if (typeof input === "number") return "float";
  if (typeof input === "string") return "vec3";
  return "length" in input ? `vec${input.length}` : "sampler2D";
}

const asVector = ({ left, top, width, height }: Bounds): number[] => [left, top, width, height];

/** Draws fields: one rectangle and one shader each. */
export class FieldPass {
  readonly #programs: Programs;
  readonly textures: Textures;

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.#programs = new Programs(gl, FIELD_VERTEX);
    this.textures = new Textures(gl);
  }

  draw(field: Field, bounds: Bounds, layers: readonly Layer[], frame: Frame): void {
    const { gl } = this;
    const inputs = Object.entries(field.inputs ?? {});
    const declarations = inputs.map(([name, input]) => `uniform ${glslType(input)} ${name};`).join("\n");
    const program = this.#programs.get(fieldFragment(declarations, field.shader, layers.length));
    gl.useProgram(program.handle);

    const { width, height, scale, left, top } = frame;
    gl.uniform4f(
      program.uniform("_toClip"),
      (2 * scale) / width,
      (-2 * scale) / height,
      (2 * left) / width - 1,
      1 - (2 * top) / height,
    );
    gl.uniform4fv(program.uniform("_bounds"), asVector(bounds));
    gl.uniform2f(program.uniform("_origin"), Math.round(left), Math.round(top) - height);
    gl.uniform1f(program.uniform("pixel"), 1 / scale);
    layers.forEach((layer, i) => this.#setLayer(program, layer, i));
    let unit = FIRST_GRID;
    for (const [name, input] of inputs) {
      this.#setInput(program, name, input, glslType(input) === "sampler2D" ? unit++ : unit);
    }

    gl.disable(gl.DEPTH_TEST);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.bindVertexArray(null);
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  }

  #setLayer(program: Program, { raster, bounds, weight }: Layer, i: number): void {
    const { gl } = this;
    gl.uniform4fv(program.uniform(`_layers[${i}]`), asVector(bounds));
    gl.uniform1f(program.uniform(`_shares[${i}]`), weight);
    (["rgba", "heights"] as const).forEach((part, offset) => {
      const location = program.uniform(`_${part}${i}`);
      if (!location) return;
      this.textures.bindRaster(2 * i + offset, raster, part);
      gl.uniform1i(location, 2 * i + offset);
    });
  }

  #setInput(program: Program, name: string, input: Input, unit: number): void {
    const { gl } = this;
    const location = program.uniform(name);
    if (!location) return;
    if (typeof input === "number") return gl.uniform1f(location, input);
    if (typeof input === "string") return gl.uniform3fv(location, toLab(input));
    if ("length" in input) return gl[`uniform${input.length as 2 | 3 | 4}fv`](location, [...input]);
    this.textures.bindGrid(unit, name, input);
    gl.uniform1i(location, unit);
  }
}
