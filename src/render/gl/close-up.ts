import type { ProgramInfo } from "twgl.js";
import type { CloseUp, Lines, Mesh } from "../../sketch/painter.ts";
import { lineShaders, meshShaders, NO_SHADING } from "./close-up-shaders.ts";
import { lineVertices, meshVertices, VERTEX } from "./close-up-vertices.ts";
import type { Programs } from "./programs.ts";
import type { Textures } from "./textures.ts";
import { declare, type Scope, scopeUniforms } from "./uniforms.ts";

/** Draws lines and meshes through their close-up shaders. */
export class CloseUpPass {
  readonly #array: WebGLVertexArrayObject;
  readonly #buffers: [vertices: WebGLBuffer, indices: WebGLBuffer];

  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly programs: Programs,
    private readonly textures: Textures,
    private readonly software: boolean,
  ) {
    [this.#array, this.#buffers] = [gl.createVertexArray(), [gl.createBuffer(), gl.createBuffer()]];
  }

  /** `share` is how far the close-up has taken the plain marks' place, from 0 to 1. */
  draw(marks: Lines | Mesh, closeUp: CloseUp, share: number, scope: Scope): void {
    const { gl, programs } = this;
    const isMesh = "triangles" in marks;
    const vertices = isMesh ? meshVertices(marks, closeUp) : lineVertices(marks, closeUp, scope.frame);
    if (vertices.length === 0) return;
    const prepare = (shader: string): ProgramInfo => {
      const program = programs.get(...(isMesh ? meshShaders : lineShaders)(declare(scope), shader));
      programs.use(program, scopeUniforms(this.textures, program, scope), { _share: share });
      return program;
    };
    // A software renderer would run the whole shader in both of a line's rounds. A GPU needs one program, for equal depths.
    const depthsOnly = this.software && !isMesh ? prepare(NO_SHADING) : undefined;
    const program = prepare(closeUp.shader);
    this.#load(vertices, isMesh);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.depthMask(true);
    gl[marks.depths || !isMesh ? "enable" : "disable"](gl.DEPTH_TEST);
    if (isMesh) {
      gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, this.#buffers[1]);
      gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, marks.triangles, gl.STREAM_DRAW);
      return gl.drawElements(gl.TRIANGLES, marks.triangles.length, gl.UNSIGNED_INT, 0);
    }
    // The first round lays down only depths, so that the second shades each pixel once where pieces overlap.
    if (!marks.depths) gl.clear(gl.DEPTH_BUFFER_BIT);
    for (const [shading, each] of [depthsOnly ?? program, program].entries()) {
      programs.use(each, { _shading: shading, _deep: Number(!!marks.depths), _round: marks.round ?? 0 });
      gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, vertices.length / VERTEX - 1);
    }
    if (!marks.depths) gl.clear(gl.DEPTH_BUFFER_BIT);
  }

  /** A mesh reads one vertex at a time, and a piece of a line reads its own and the next. */
  #load(vertices: Float32Array, isMesh: boolean): void {
    const { gl } = this;
    gl.bindVertexArray(this.#array);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#buffers[0]);
    gl.bufferData(gl.ARRAY_BUFFER, vertices, gl.STREAM_DRAW);
    for (let location = 0; location < (isMesh ? 3 : 6); location++) {
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, 4, gl.FLOAT, false, 4 * VERTEX, 16 * location);
      gl.vertexAttribDivisor(location, isMesh ? 0 : 1);
    }
  }
}
