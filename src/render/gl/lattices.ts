import type { LatticeMarks } from "../../sketch/painter.ts";
import { LATTICE_SHADERS, WIDEST_DOT } from "./lattice-shaders.ts";
import type { GlLayer } from "./layer.ts";
import { declare, type Scope, scopeUniforms } from "./uniforms.ts";

/** As many as the largest map has nodes. A draw that takes seconds would cost the WebGL context. */
const MOST_MARKS = 2048 * 2048;

/** Draws a lattice, whose geometry is made by its shaders and never passes through the CPU. */
export function drawLattice(layer: GlLayer, marks: LatticeMarks, scope: Scope): void {
  const { gl, programs, textures, floatTarget, splatter } = layer;
  const { frame } = scope;
  const { width, height } = marks.size;
  if (![width, height].every((side) => Number.isInteger(side) && side > 0) || width * height > MOST_MARKS)
    throw new RangeError(`A lattice has whole sides and 1 to ${MOST_MARKS} marks, not ${width}×${height}.`);
  const splats = marks.as === "dots" && marks.blend && splatter.suits(width * height, frame);
  const program = programs.get(...LATTICE_SHADERS[splats ? "splats" : marks.as](declare(scope), marks));
  const uniforms = scopeUniforms(textures, program, scope);
  // A point whose center is outside the viewport may be dropped whole, which would leave seams between tiles.
  const [wide, high] = [frame.width + WIDEST_DOT, frame.height + WIDEST_DOT];
  floatTarget.render(marks, frame, (texture) => {
    programs.use(program, uniforms, {
      _size: [width, height],
      _shrink: [frame.width / wide, frame.height / high],
    });
    if (splats) return splatter.draw(program, width * height, frame, texture);
    if (marks.as === "cells") return gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 2 * width + 2, height);
    gl.viewport(-WIDEST_DOT / 2, -WIDEST_DOT / 2, wide, high);
    gl.drawArrays(gl.POINTS, 0, width * height);
  });
}
