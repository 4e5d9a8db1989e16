import {
  bindFramebufferInfo,
  createFramebufferInfo,
  type FramebufferInfo,
  resizeFramebufferInfo,
} from "twgl.js";
import type { LatticeMarks } from "../../sketch/painter.ts";
import type { Frame } from "../frame.ts";
import { COVER, type Programs } from "./programs.ts";
import { DITHER } from "./shader-library.ts";
import { frameUniforms } from "./uniforms.ts";

/** From the sums in the target to a color times its opacity. Smoke and glow follow the Beer-Lambert law. */
const TO_COLOR = {
  solid: "sum",
  smoke: "sum / max(sum.a, 1e-6) * (1.0 - exp(-sum.a))",
  glow: "1.0 - exp(-sum)",
};

const fragment = (toColor: string): string => `${DITHER}
uniform sampler2D sums;
out vec4 result;

void main() {
  vec4 sum = min(texelFetch(sums, ivec2(gl_FragCoord.xy), 0), 6e4);
  result = clamp(${toColor} + _dither(), 0.0, 1.0);
  result.rgb = min(result.rgb, result.a);
}`;

/** A floating-point render target the size of the canvas, in which marks too faint for eight bits add up. */
export class FloatTarget {
  readonly #buffers: FramebufferInfo[] = [];

  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly programs: Programs,
  ) {}

  /** Runs `draw` on the cleared target, multisampled for cells, and blends the result onto the canvas. */
  render({ as, blend }: LatticeMarks, frame: Frame, draw: (texture: WebGLTexture) => void): void {
    const { gl, programs } = this;
    const { width, height } = frame;
    const plain = this.#bind(frame, 1);
    if (as === "cells") this.#bind(frame, 4);
    gl.depthMask(true);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.blendFunc(gl.ONE, blend ? gl.ONE : gl.ONE_MINUS_SRC_ALPHA);
    gl[blend ? "disable" : "enable"](gl.DEPTH_TEST);
    gl.bindVertexArray(null);
    draw(plain.attachments[0]);
    if (as === "cells") {
      gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, plain.framebuffer);
      gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    }

    bindFramebufferInfo(gl);
    const program = programs.get(COVER, fragment(TO_COLOR[blend ?? "solid"]));
    programs.use(program, frameUniforms(frame), { sums: plain.attachments[0] });
    gl.disable(gl.DEPTH_TEST);
    const under = blend === "glow" ? gl.ONE_MINUS_SRC_COLOR : gl.ONE_MINUS_SRC_ALPHA;
    gl.blendFuncSeparate(gl.ONE, under, gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }

  /** Binds the framebuffer that has this many samples a pixel, at the frame's size. */
  #bind({ width, height }: Frame, samples: number): FramebufferInfo {
    const { gl } = this;
    if (!(gl.getExtension("EXT_color_buffer_float") ?? gl.getExtension("EXT_color_buffer_half_float")))
      throw new Error(
        "This device cannot draw in floating point, as a fine form needs. Choose another preset.",
      );
    const parts =
      samples > 1
        ? [gl.RGBA16F, gl.DEPTH_COMPONENT24].map((format) => ({ format, samples }))
        : [{ internalFormat: gl.RGBA16F, minMag: gl.NEAREST }];
    const buffer = (this.#buffers[samples] ??= createFramebufferInfo(gl, parts, width, height));
    if (buffer.width !== width || buffer.height !== height)
      resizeFramebufferInfo(gl, buffer, parts, width, height);
    bindFramebufferInfo(gl, buffer);
    return buffer;
  }
}
