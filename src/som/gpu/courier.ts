// WebGPU hands a buffer to the CPU only after a wait, and to WebGL not at all. A canvas can do both: a parcel is an
// image whose red, green and blue levels, row after row, are a buffer's bytes. WebGL takes it as a texture without
// its leaving the GPU, and a 2-D canvas reads it at once.

import type { Device, Kernel } from "./device.ts";
import { SQUARE } from "./shaders/job.ts";
import { Label, pack, packLayout } from "./shaders/pack.ts";

const PACK: Kernel = { layout: packLayout, make: () => pack };
/** Every adapter allows an image of this many pixels each way. */
const LONGEST = 8192;
/** The most bytes in a parcel. */
export const PARCEL_ROOM: number = 3 * LONGEST * (LONGEST - 1);

/** Makes parcels, one at a time: each is good until the next. */
export class Courier {
  readonly #canvas = new OffscreenCanvas(1, 1);
  readonly #context = this.#canvas.getContext("webgpu") as GPUCanvasContext;
  #parcel: ImageBitmap | undefined;
  #stamp = 0;

  constructor(private readonly device: Device) {
    this.#context.configure({
      device: device.gpu,
      format: "rgba8unorm",
      // Alpha is full already, and "opaque" would cost a pass to make it so.
      alphaMode: "premultiplied",
      usage: GPUTextureUsage.STORAGE_BINDING,
    });
  }

  /** A buffer's first `count` words as a parcel, once the commands so far have run. */
  send(contents: GPUBuffer, count: number): ImageBitmap {
    const { device } = this;
    const pixels = Math.ceil((4 * count) / 3) + 1;
    const width = SQUARE * Math.ceil(Math.sqrt(pixels) / SQUARE);
    const height = Math.ceil(pixels / width);
    if (this.#canvas.width !== width || this.#canvas.height !== height)
      Object.assign(this.#canvas, { width, height });
    this.#stamp = (this.#stamp % 0xff_ffff) + 1;
    const label = device.uniform("label", Label, { count, stamp: this.#stamp });
    this.#parcel?.close();
    const image = this.#context.getCurrentTexture().createView();
    device.run(PACK, 0, { label, contents, image }, width / SQUARE, height / SQUARE);
    device.submit();
    return (this.#parcel = this.#canvas.transferToImageBitmap());
  }

  /** Waits for a buffer's first `count` words, and gives nothing if the device was lost on the way. */
  read(contents: GPUBuffer, count: number): Uint32Array | undefined {
    const parcel = this.send(contents, count);
    const { width, height } = parcel;
    const pen = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true })!;
    pen.drawImage(parcel, 0, 0);
    const pixels = new Uint32Array(pen.getImageData(0, 0, width, height).data.buffer);
    if ((pixels[pixels.length - 1] & 0xff_ffff) !== this.#stamp) return undefined;
    const read = new Uint32Array(count);
    // Four pixels hold three words. Those past the last are dropped.
    for (let word = 0, at = 0; word < count; word += 3, at += 4) {
      read[word] = (pixels[at] & 0xff_ffff) | (pixels[at + 1] << 24);
      read[word + 1] = ((pixels[at + 1] >>> 8) & 0xffff) | (pixels[at + 2] << 16);
      read[word + 2] = ((pixels[at + 2] >>> 16) & 0xff) | (pixels[at + 3] << 8);
    }
    return read;
  }
}
