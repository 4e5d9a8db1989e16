import type { Size } from "../shot.ts";
import type { LatticeMarks } from "../../sketch/painter.ts";
import type { Frame } from "../frame.ts";
import { useProgram } from "./inputs.ts";
import { COVER, Programs } from "./program.ts";
import { DITHER } from "./shader-library.ts";

const SAMPLES = 4;

/** From the sums on the plate to a color times its opacity. Smoke and glow follow the Beer-Lambert law. */
const DEVELOP = {
  solid: "sum",
  smoke: "sum / max(sum.a, 1e-6) * (1.0 - exp(-sum.a))",
  glow: "1.0 - exp(-sum)",
};

const fragment = (develop: string): string => `${DITHER}
uniform sampler2D plate;
out vec4 result;

void main() {
  vec4 sum = min(texelFetch(plate, ivec2(gl_FragCoord.xy), 0), 6e4);
  result = clamp(${develop} + _dither(), 0.0, 1.0);
  result.rgb = min(result.rgb, result.a);
}`;

/** A floating-point picture the size of the canvas, on which marks too faint for eight bits add up. */
export class Plate {
  readonly #programs: Programs;
  readonly #texture: WebGLTexture;
  readonly #plain: WebGLFramebuffer;
  readonly #sampled: WebGLFramebuffer;
  readonly #colors: WebGLRenderbuffer;
  readonly #depths: WebGLRenderbuffer;
  /** The size at which each buffer was last made. */
  readonly #sizes = new Map<object, string>();

  constructor(private readonly gl: WebGL2RenderingContext) {
    const floats =
      gl.getExtension("EXT_color_buffer_float") ?? gl.getExtension("EXT_color_buffer_half_float");
    if (!floats && !gl.isContextLost())
      throw new Error(
        "This device cannot draw in floating point, as a fine form needs. Choose another preset.",
      );
    this.#programs = new Programs(gl);
    this.#texture = gl.createTexture();
    [this.#plain, this.#sampled] = [gl.createFramebuffer(), gl.createFramebuffer()];
    [this.#colors, this.#depths] = [gl.createRenderbuffer(), gl.createRenderbuffer()];
  }

  /** Runs `draw` on a clear plate, with several samples a pixel for cells, and lays the result on the canvas. */
  expose({ as, blend }: LatticeMarks, frame: Frame, draw: () => void): void {
    const { gl } = this;
    const { width, height } = frame;
    const sampled = as === "cells";
    this.#preparePlain(frame);
    if (sampled) this.#prepareSampled(frame);
    gl.depthMask(true);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.blendFunc(gl.ONE, blend ? gl.ONE : gl.ONE_MINUS_SRC_ALPHA);
    if (blend) gl.disable(gl.DEPTH_TEST);
    else gl.enable(gl.DEPTH_TEST);
    gl.bindVertexArray(null);
    draw();
    if (sampled) {
      gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, this.#plain);
      gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    }

    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    useProgram(gl, this.#programs.get(COVER, fragment(DEVELOP[blend ?? "solid"])), frame);
    this.#bindTexture();
    gl.disable(gl.DEPTH_TEST);
    const under = blend === "glow" ? gl.ONE_MINUS_SRC_COLOR : gl.ONE_MINUS_SRC_ALPHA;
    gl.blendFuncSeparate(gl.ONE, under, gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }

  #preparePlain({ width, height }: Size): void {
    const { gl } = this;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#plain);
    if (this.#fits(this.#plain, width, height)) return;
    this.#bindTexture();
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA16F, width, height, 0, gl.RGBA, gl.HALF_FLOAT, null);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, this.#texture, 0);
  }

  #prepareSampled({ width, height }: Size): void {
    const { gl } = this;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#sampled);
    if (this.#fits(this.#sampled, width, height)) return;
    for (const [buffer, format, attachment] of [
      [this.#colors, gl.RGBA16F, gl.COLOR_ATTACHMENT0],
      [this.#depths, gl.DEPTH_COMPONENT24, gl.DEPTH_ATTACHMENT],
    ] as const) {
      gl.bindRenderbuffer(gl.RENDERBUFFER, buffer);
      gl.renderbufferStorageMultisample(gl.RENDERBUFFER, SAMPLES, format, width, height);
      gl.framebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, buffer);
    }
  }

  /** Whether a buffer already has this size. From now on it counts as having it. */
  #fits(buffer: object, width: number, height: number): boolean {
    const before = this.#sizes.get(buffer);
    return before === this.#sizes.set(buffer, `${width}x${height}`).get(buffer);
  }

  #bindTexture(): void {
    this.gl.activeTexture(this.gl.TEXTURE0);
    this.gl.bindTexture(this.gl.TEXTURE_2D, this.#texture);
  }
}
