import { type Color, toRgb } from "../math/color.ts";
import { type Frame, turnMatrix } from "./frame.ts";
import { type Batch, COLOR_STEPS, SHADINGS, VERTEX } from "./geometry.ts";
import bytes from "./kernels/raster.ts?wasm";

/** What kernels/raster.ts exports. Each function's arguments are addresses and other plain numbers. */
type RasterKernel = { readonly memory: WebAssembly.Memory } & Record<
  | "setTarget"
  | "setStyle"
  | "prepare"
  | "fillInOrder"
  | "fillIndexed"
  | "overImage"
  | "overGround"
  | "straighten",
  (...given: (number | boolean)[]) => void
>;

/** A batch whose vertices lie in the kernel's memory from `start` to `middle`, and its indices from there to `end`. */
interface QueuedBatch {
  readonly batch: Batch;
  readonly start: number;
  readonly middle: number;
  readonly end: number;
}

/** An image of the whole frame: its pixels as `readPixels` gives them, and the way to draw it in WebGL instead. */
export interface Overlay {
  pixels(): Uint8Array;
  draw(): void;
}

const PAGE = 65_536;
const kernelModule = new WebAssembly.Module(bytes);

/**
 * Draws lines, meshes and dots on the CPU. Without a GPU, WebGL spends about a microsecond on each triangle however
 * small, which is most of a frame. Batches wait in a queue, so that WebGL can still take those that a shader's marks follow.
 */
export class Rasterizer {
  readonly #kernel = new WebAssembly.Instance(kernelModule).exports as unknown as RasterKernel;
  #queue: (QueuedBatch | Overlay)[] = [];
  #end = 0;
  #frame!: Frame;
  /** Memory holds the pixels, then from here the depths (and last the finished image), a page of an overlay, and the queue. */
  #second = 0;

  /** Starts with an empty queue. */
  begin(frame: Frame): void {
    this.#frame = frame;
    this.#queue = [];
    this.#second = 4 * frame.width * frame.height + VERTEX;
    this.#end = 2 * this.#second + PAGE;
    this.#reserve(this.#end);
  }

  /** Whether a batch in the queue has depths. */
  get deep(): boolean {
    return this.#queue.some((queued) => "batch" in queued && queued.batch.deep);
  }

  add(batch: Batch): void {
    const { vertices, triangles = new Uint32Array() } = batch;
    const start = this.#end;
    const middle = start + vertices.length;
    const end = (this.#end = middle + 4 * triangles.length);
    const buffer = this.#reserve(end);
    new Uint8Array(buffer).set(vertices, start);
    new Uint32Array(buffer).set(triangles, middle / 4);
    this.#queue.push({ batch, start, middle, end });
  }

  addImage(overlay: Overlay): void {
    this.#queue.push(overlay);
  }

  /** Empties the queue, and gives it for WebGL to draw. */
  take(): (Batch | Overlay)[] {
    const { buffer } = this.#kernel.memory;
    return this.#queue.splice(0).map((queued) => {
      if (!("batch" in queued)) return queued;
      const { batch, start, middle, end } = queued;
      return {
        ...batch,
        vertices: new Uint8Array(buffer, start, middle - start),
        triangles: batch.triangles && new Uint32Array(buffer, middle, (end - middle) / 4),
      };
    });
  }

  /** Draws the queue over what `gl` has drawn, if anything, and that over `ground`. The image is good until the next call. */
  finish(gl: WebGL2RenderingContext | undefined, ground: Color | undefined): ImageData {
    const [kernel, second, { width, height }] = [this.#kernel, this.#second, this.#frame];
    const { buffer } = kernel.memory;
    const row = 4 * width;
    const pixels = new Uint8Array(buffer, 0, row * height);
    const [first] = this.#queue;
    if (gl) gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    else if (first && "pixels" in first) pixels.set((this.#queue.shift() as Overlay).pixels());
    else pixels.fill(0);
    if (this.deep) new Float32Array(buffer, second, width * height).fill(1);
    kernel.setTarget(0, second, width, height);
    for (const queued of this.#queue.splice(0)) {
      if ("batch" in queued) this.#fill(queued);
      else this.#lay(queued.pixels());
    }
    const [red, green, blue] = ground ? toRgb(ground) : [0, 0, 0];
    const copy = ground ? kernel.overGround : kernel.straighten;
    for (let y = 0; y < height; y++) copy((height - 1 - y) * row, second + y * row, row, red, green, blue);
    return new ImageData(new Uint8ClampedArray(buffer, second, row * height), width, height);
  }

  #fill({ batch, start, middle, end }: QueuedBatch): void {
    const kernel = this.#kernel;
    const { left, top, height } = this.#frame;
    const [cos, sin] = turnMatrix(this.#frame);
    kernel.setStyle(SHADINGS.indexOf(batch.shading), batch.amount, batch.glow, batch.deep);
    kernel.prepare(start, middle, 1 / COLOR_STEPS, cos, sin, left, top, height);
    if (batch.triangles) kernel.fillIndexed(start, (middle - start) / VERTEX, middle, end);
    else kernel.fillInOrder(start, middle, batch.shading === "dot" ? 3 : 1);
  }

  #lay(image: Uint8Array): void {
    const [page, memory] = [2 * this.#second, new Uint8Array(this.#kernel.memory.buffer)];
    for (let at = 0; at < image.length; at += PAGE) {
      const part = image.subarray(at, at + PAGE);
      memory.set(part, page);
      this.#kernel.overImage(page, at, part.length);
    }
  }

  #reserve(end: number): ArrayBuffer {
    const { memory } = this.#kernel;
    if (end > memory.buffer.byteLength) memory.grow(Math.ceil((end - memory.buffer.byteLength) / PAGE));
    return memory.buffer;
  }
}
