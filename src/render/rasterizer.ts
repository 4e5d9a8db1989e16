import { type Color, toRgb } from "../math/color.ts";
import { clamp } from "../math/scalar.ts";
import { type Frame, turnMatrix } from "./frame.ts";
import { type MarkBatch, COLOR_STEPS, SHADINGS, VERTEX } from "./geometry.ts";
import bytes from "./kernels/raster.ts?wasm";

/** What kernels/raster.ts exports. Each function's arguments are addresses and other plain numbers. */
type RasterKernel = { readonly memory: WebAssembly.Memory } & Record<
  "setTarget" | "setStyle" | "prepare" | "sort" | "fill" | "overImage" | "overGround" | "straighten",
  (...given: (number | boolean)[]) => void
>;

/** A batch whose vertices lie in the kernel's memory from `start` to `middle`, and its indices from there to `end`. */
interface QueuedBatch {
  readonly batch: MarkBatch;
  readonly start: number;
  readonly middle: number;
  readonly end: number;
}

/** An image of the whole frame: its pixels as `readPixels` gives them, and the way to draw it in WebGL instead. */
export interface Overlay {
  /** `place` is its number in the queue. */
  pixels(place: number): Uint8Array;
  draw(): void;
}

const PAGE = 65_536;
/** The frame is drawn in bands of about this many pixels, which stay in the processor's cache. */
const BAND = 48_000;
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
  /** The rows in a band. */
  #rows = 0;
  /** The addresses of a band's pixels, depths and overlay, and of the finished image. The queue follows them. */
  #parts: number[] = [];
  /** What WebGL has drawn. */
  #read = new Uint8Array();

  /** Starts with an empty queue. */
  begin(frame: Frame): void {
    this.#frame = frame;
    this.#queue = [];
    this.#rows = clamp(Math.round(BAND / frame.width), 16, 128);
    // The kernel's constants lie in the first page. Each part has room for a last vector that sticks out.
    this.#end = PAGE;
    this.#parts = [this.#rows, this.#rows, this.#rows, frame.height].map((rows) =>
      this.#allocate(4 * frame.width * rows + 16),
    );
  }

  /** Whether a batch in the queue has depths. */
  get deep(): boolean {
    return this.#queue.some((queued) => "batch" in queued && queued.batch.deep);
  }

  add(batch: MarkBatch): void {
    const { vertices, triangles = new Uint32Array() } = batch;
    const start = this.#allocate(vertices.length);
    const middle = this.#allocate(4 * triangles.length);
    const { buffer } = this.#kernel.memory;
    new Uint8Array(buffer).set(vertices, start);
    new Uint32Array(buffer).set(triangles, middle / 4);
    this.#queue.push({ batch, start, middle, end: this.#end });
  }

  addImage(overlay: Overlay): void {
    this.#queue.push(overlay);
  }

  /** Empties the queue, and gives it for WebGL to draw. */
  take(): (MarkBatch | Overlay)[] {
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
    const [kernel, rows, { width, height }] = [this.#kernel, this.#rows, this.#frame];
    const [pixels, depthBuffer, overlay, image] = this.#parts;
    const [row, deep] = [4 * width, this.deep];
    const steps = [
      ...(gl ? [this.#readBack(gl)] : []),
      ...this.#queue
        .splice(0)
        .map((queued, i) => ("batch" in queued ? this.#sort(queued) : queued.pixels(i))),
    ];
    const { buffer } = kernel.memory;
    const [memory, depths] = [new Uint8Array(buffer), new Float32Array(buffer, depthBuffer, width * rows)];
    const [red, green, blue] = ground ? toRgb(ground) : [0, 0, 0];
    const copy = ground ? kernel.overGround : kernel.straighten;
    // From the top down, since each row that is copied may spill into the next.
    for (let band = Math.ceil(height / rows) - 1; band >= 0; band--) {
      const [from, to] = [band * rows, Math.min(height, (band + 1) * rows)];
      kernel.setTarget(pixels, depthBuffer, width, from, to);
      if (deep) depths.fill(1);
      if (!(steps[0] instanceof Uint8Array)) memory.fill(0, pixels, depthBuffer);
      steps.forEach((step, i) => {
        if (!(step instanceof Uint8Array)) return step(band);
        memory.set(step.subarray(from * row, to * row), i === 0 ? pixels : overlay);
        if (i > 0) kernel.overImage(overlay, pixels, (to - from) * row);
      });
      for (let y = to - 1; y >= from; y--)
        copy(pixels + (y - from) * row, image + (height - 1 - y) * row, row, red, green, blue);
    }
    return new ImageData(new Uint8ClampedArray(buffer, image, row * height), width, height);
  }

  #readBack(gl: WebGL2RenderingContext): Uint8Array {
    const { width, height } = this.#frame;
    if (this.#read.length !== 4 * width * height) this.#read = new Uint8Array(4 * width * height);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, this.#read);
    return this.#read;
  }

  /** Sorts a batch's triangles into bands, and gives the way to fill those of one. */
  #sort({ batch, start, middle, end }: QueuedBatch): (band: number) => void {
    const [kernel, { left, top, height }] = [this.#kernel, this.#frame];
    const [cos, sin] = turnMatrix(this.#frame);
    kernel.prepare(start, middle, 1 / COLOR_STEPS, cos, sin, left, top, height);
    const [bands, vertices] = [Math.ceil(height / this.#rows), (middle - start) / VERTEX];
    const corners = batch.triangles
      ? [middle, (end - middle) / 4, 3]
      : [0, vertices, batch.shading === "dot" ? 3 : 1];
    const table = this.#allocate(4 * bands);
    const cursors = (): Uint32Array => new Uint32Array(kernel.memory.buffer, table, bands);
    const sort = (writes: boolean): void =>
      kernel.sort(start, vertices, ...corners, this.#rows, height, table, writes);
    cursors().fill(0);
    sort(false);
    const sizes = cursors().slice();
    const lists = sizes.map((size) => this.#allocate(size));
    cursors().set(lists);
    sort(true);
    return (band) => {
      kernel.setStyle(SHADINGS.indexOf(batch.shading), batch.amount, batch.glow, batch.deep);
      kernel.fill(lists[band], lists[band] + sizes[band]);
    };
  }

  #allocate(bytes: number): number {
    const { memory } = this.#kernel;
    const missing = (this.#end += bytes) - memory.buffer.byteLength;
    if (missing > 0) memory.grow(Math.ceil(missing / PAGE));
    return this.#end - bytes;
  }
}
