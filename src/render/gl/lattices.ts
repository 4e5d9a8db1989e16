import type { LatticeMarks } from "../../sketch/painter.ts";
import { declare, type Scope, supply } from "./inputs.ts";
import { LATTICE_SHADERS, WIDEST_DOT } from "./lattice-shaders.ts";
import { Plate } from "./plate.ts";
import { Programs } from "./program.ts";
import type { Textures } from "./textures.ts";

/** As many as the largest map has nodes. A draw that takes seconds would cost the WebGL context. */
const MOST_MARKS = 2048 * 2048;

/** Draws lattices, whose geometry is made by their shaders and never passes through the CPU. */
export class LatticePass {
  readonly #programs: Programs;
  #plate: Plate | undefined;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly textures: Textures,
  ) {
    this.#programs = new Programs(gl);
  }

  draw(marks: LatticeMarks, scope: Scope): void {
    const { gl } = this;
    const { frame } = scope;
    const { width, height } = marks.size;
    if (![width, height].every((side) => Number.isInteger(side) && side > 0) || width * height > MOST_MARKS)
      throw new RangeError(`A lattice has whole sides and 1 to ${MOST_MARKS} marks, not ${width}×${height}.`);
    const program = this.#programs.get(...LATTICE_SHADERS[marks.as](declare(scope), marks));
    (this.#plate ??= new Plate(gl)).expose(marks, frame, () => {
      supply(gl, this.textures, program, scope);
      gl.uniform2f(program.uniform("_size"), width, height);
      if (marks.as === "cells") return gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 2 * width + 2, height);
      // A point whose center is outside the viewport may be dropped whole, which would leave seams between tiles.
      const [wide, high] = [frame.width + WIDEST_DOT, frame.height + WIDEST_DOT];
      gl.viewport(-WIDEST_DOT / 2, -WIDEST_DOT / 2, wide, high);
      gl.uniform2f(program.uniform("_shrink"), frame.width / wide, frame.height / high);
      gl.drawArrays(gl.POINTS, 0, width * height);
      gl.viewport(0, 0, frame.width, frame.height);
    });
  }
}
