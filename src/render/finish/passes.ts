import {
  bindFramebufferInfo,
  createFramebufferInfo,
  createTexture,
  type FramebufferInfo,
  resizeFramebufferInfo,
} from "twgl.js";
import { COVER, Programs } from "../gl/programs.ts";
import type { Size } from "../shot.ts";

/** A floating-point picture on the graphics device. Its first row is the top one. */
export interface Target extends Size {
  readonly texture: WebGLTexture;
}

/** A WebGL canvas that runs fragment shaders over whole pictures. */
export class Passes {
  readonly canvas: HTMLCanvasElement = document.createElement("canvas");
  readonly gl: WebGL2RenderingContext;
  readonly #programs: Programs;
  readonly #input: WebGLTexture;
  readonly #buffers = new Map<string, FramebufferInfo>();

  constructor() {
    const options: WebGLContextAttributes = {
      antialias: false,
      depth: false,
      powerPreference: "high-performance",
    };
    const gl = this.canvas.getContext("webgl2", options);
    if (!(gl?.getExtension("EXT_color_buffer_float") ?? gl?.getExtension("EXT_color_buffer_half_float")))
      throw new Error(
        "This device cannot draw in floating point, as a finish needs. Set finish.look to none.",
      );
    this.gl = gl!;
    this.#programs = new Programs(this.gl);
    this.#input = createTexture(this.gl, {
      auto: false,
      minMag: this.gl.LINEAR,
      wrap: this.gl.CLAMP_TO_EDGE,
    });
  }

  /** A canvas as a texture of sRGB levels times opacity. It is good until the next call. */
  upload(picture: HTMLCanvasElement): Target {
    const { gl } = this;
    gl.bindTexture(gl.TEXTURE_2D, this.#input);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, picture);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
    return { width: picture.width, height: picture.height, texture: this.#input };
  }

  /** Runs a shader for every pixel of the target with this name. */
  run(name: string, { width, height }: Size, fragment: string, uniforms: object): Target {
    const { gl } = this;
    const parts = [{ internalFormat: gl.RGBA16F, minMag: gl.LINEAR, wrap: gl.CLAMP_TO_EDGE }];
    const buffer = this.#buffers.get(name) ?? createFramebufferInfo(gl, parts, width, height);
    this.#buffers.set(name, buffer);
    if (buffer.width !== width || buffer.height !== height)
      resizeFramebufferInfo(gl, buffer, parts, width, height);
    bindFramebufferInfo(gl, buffer);
    this.#cover(fragment, { ...uniforms, size: [width, height] });
    return { width, height, texture: buffer.attachments[0] };
  }

  /** Runs a shader for every pixel of the canvas, whose first row is the bottom one. */
  show({ width, height }: Size, fragment: string, uniforms: object): void {
    if (this.canvas.width !== width || this.canvas.height !== height)
      Object.assign(this.canvas, { width, height });
    bindFramebufferInfo(this.gl);
    this.#cover(fragment, { ...uniforms, size: [width, height] });
  }

  #cover(fragment: string, uniforms: object): void {
    const program = this.#programs.get(COVER, `uniform vec2 size;\nout vec4 result;\n${fragment}`);
    this.#programs.use(program, uniforms);
    this.gl.drawArrays(this.gl.TRIANGLES, 0, 3);
  }
}
