// A software renderer takes about a microsecond to set up each point, and runs vertex shaders on one thread. So there
// a fragment shader works out the dots, and a SIMD kernel sums them into the float target's texture.

import {
  bindFramebufferInfo,
  createFramebufferInfo,
  type FramebufferInfo,
  type ProgramInfo,
  setUniforms,
} from "twgl.js";
import type { Size } from "../shot.ts";
import bytes from "./kernels/splat.ts?wasm";

interface SplatKernel {
  readonly memory: WebAssembly.Memory;
  splat(inks: number, spots: number, count: number, sums: number, width: number, height: number): void;
  takeHalves(sums: number, halves: number, pixels: number): void;
}

/** Dots are shaded in batches, as the pixels of a square with this side. */
const SIDE = 256;
const BATCH = SIDE * SIDE;
/** Where a batch's inks and spots, and the sums, lie in the kernel's memory. */
const [INKS, SPOTS, SUMS] = [0, 1, 2].map((part) => 4096 + 16 * BATCH * part);
const PAGE = 65_536;
/** Clearing and uploading this many pixels takes as long as the renderer takes for one point. */
const PIXELS_PER_DOT = 32;
/** The kernel needs 24 bytes a pixel. */
const MOST_PIXELS = 3840 * 2160;

/** Sums dots on the CPU. */
export class Splatter {
  #kernel: SplatKernel | undefined;
  #targets: FramebufferInfo | undefined;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly software: boolean,
  ) {}

  /** Whether this many dots are quicker to sum here than to draw. */
  suits(count: number, { width, height }: Size): boolean {
    return this.software && width * height <= Math.min(count * PIXELS_PER_DOT, MOST_PIXELS);
  }

  /** Runs the current program for each dot, and fills a half-float texture with their sum. */
  draw(program: ProgramInfo, count: number, { width, height }: Size, target: WebGLTexture): void {
    const { gl } = this;
    this.#kernel ??= new WebAssembly.Instance(new WebAssembly.Module(bytes))
      .exports as unknown as SplatKernel;
    const { memory, splat, takeHalves } = this.#kernel;
    const pixels = width * height;
    const halves = SUMS + 16 * pixels;
    memory.grow(Math.max(0, Math.ceil((halves + 8 * pixels - memory.buffer.byteLength) / PAGE)));

    // Renderbuffers, since making a texture would unbind one of the program's.
    const part = { format: gl.RGBA32F, samples: 1 };
    bindFramebufferInfo(gl, (this.#targets ??= createFramebufferInfo(gl, [part, part], SIDE, SIDE)));
    gl.disable(gl.BLEND);
    const sizeAt = (first: number): number => Math.min(count - first, BATCH);
    const rowsAt = (first: number): number => Math.ceil(sizeAt(first) / SIDE);
    const shade = (first: number): void => {
      setUniforms(program, { _batch: [first, SIDE] });
      gl.viewport(0, 0, SIDE, rowsAt(first));
      gl.drawArrays(gl.TRIANGLES, 0, 3);
      gl.flush();
    };
    shade(0);
    for (let first = 0; first < count; first += BATCH) {
      [INKS, SPOTS].forEach((address, i) => {
        gl.readBuffer(gl.COLOR_ATTACHMENT0 + i);
        const floats = new Float32Array(memory.buffer, address, 4 * BATCH);
        gl.readPixels(0, 0, SIDE, rowsAt(first), gl.RGBA, gl.FLOAT, floats);
      });
      // The renderer shades the next dots while these are summed.
      if (first + BATCH < count) shade(first + BATCH);
      splat(INKS, SPOTS, sizeAt(first), SUMS, width, height);
    }
    gl.enable(gl.BLEND);

    takeHalves(SUMS, halves, pixels);
    const data = new Uint16Array(memory.buffer, halves, 4 * pixels);
    gl.bindTexture(gl.TEXTURE_2D, target);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, width, height, gl.RGBA, gl.HALF_FLOAT, data);
    // A larger frame's sums will lie here.
    data.fill(0);
  }
}
