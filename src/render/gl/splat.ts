// A software renderer runs a vertex shader quickly, but takes about a microsecond to set up each point. So there the
// dots are read back by transform feedback, and a SIMD kernel sums them into the float target's texture.

import type { Size } from "../shot.ts";
import bytes from "./kernels/splat.ts?wasm";

interface SplatKernel {
  readonly memory: WebAssembly.Memory;
  splat(dots: number, count: number, sums: number, width: number, height: number): void;
  takeHalves(sums: number, halves: number, pixels: number): void;
}

/** The outputs of the dots' vertex shader that the kernel reads, and their size. */
export const DOT_OUTPUTS = ["_ink", "_spot"];
const DOT_BYTES = 28;
/** How many dots are read back at once. */
const BATCH = 1 << 15;
/** Where the dots and the sums lie in the kernel's memory. */
const [DOTS, SUMS] = [4096, 4096 + BATCH * DOT_BYTES];
const PAGE = 65_536;
/** Clearing and uploading this many pixels takes as long as the renderer takes for one point. */
const PIXELS_PER_DOT = 32;
/** The kernel needs 24 bytes a pixel. */
const MOST_PIXELS = 3840 * 2160;

/** Sums dots on the CPU. */
export class Splatter {
  #kernel: SplatKernel | undefined;
  #buffer: WebGLBuffer | undefined;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly software: boolean,
  ) {}

  /** Whether this many dots are quicker to sum here than to draw. */
  suits(count: number, { width, height }: Size): boolean {
    return this.software && width * height <= Math.min(count * PIXELS_PER_DOT, MOST_PIXELS);
  }

  /** Runs the current program for each dot, and fills a half-float texture with their sum. */
  draw(count: number, { width, height }: Size, target: WebGLTexture): void {
    const { gl } = this;
    this.#kernel ??= new WebAssembly.Instance(new WebAssembly.Module(bytes))
      .exports as unknown as SplatKernel;
    const { memory, splat, takeHalves } = this.#kernel;
    const pixels = width * height;
    const halves = SUMS + 16 * pixels;
    memory.grow(Math.max(0, Math.ceil((halves + 8 * pixels - memory.buffer.byteLength) / PAGE)));

    gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, this.#buffer ?? this.#createBuffer());
    gl.enable(gl.RASTERIZER_DISCARD);
    const shade = (first: number): void => {
      gl.beginTransformFeedback(gl.POINTS);
      gl.drawArrays(gl.POINTS, first, Math.min(count - first, BATCH));
      gl.endTransformFeedback();
      gl.flush();
    };
    shade(0);
    for (let first = 0; first < count; first += BATCH) {
      const size = Math.min(count - first, BATCH);
      gl.getBufferSubData(
        gl.TRANSFORM_FEEDBACK_BUFFER,
        0,
        new Uint8Array(memory.buffer, DOTS, size * DOT_BYTES),
      );
      // The renderer shades the next dots while these are summed.
      if (first + BATCH < count) shade(first + BATCH);
      splat(DOTS, size, SUMS, width, height);
    }
    gl.disable(gl.RASTERIZER_DISCARD);

    takeHalves(SUMS, halves, pixels);
    const data = new Uint16Array(memory.buffer, halves, 4 * pixels);
    gl.bindTexture(gl.TEXTURE_2D, target);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, width, height, gl.RGBA, gl.HALF_FLOAT, data);
    // A larger frame's sums will lie here.
    data.fill(0);
  }

  #createBuffer(): WebGLBuffer {
    const { gl } = this;
    gl.bindBuffer(gl.TRANSFORM_FEEDBACK_BUFFER, (this.#buffer = gl.createBuffer()));
    gl.bufferData(gl.TRANSFORM_FEEDBACK_BUFFER, BATCH * DOT_BYTES, gl.STREAM_COPY);
    return this.#buffer;
  }
}
