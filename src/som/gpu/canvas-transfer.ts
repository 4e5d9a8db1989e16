// WebGPU can read a buffer back only asynchronously, and cannot share one with WebGL. A canvas can do both. A packed
// image holds a buffer's bytes in its red, green and blue levels, row after row. WebGL uploads it as a texture
// without leaving the GPU, and a 2-D canvas reads it synchronously.

import type { Device, Shader } from "./device.ts";
import { SQUARE } from "./shaders/layouts.ts";
import { PackHeader, packBytes, packLayout } from "./shaders/pack.ts";

const PACK: Shader = { layout: packLayout, make: () => packBytes };
/** Every adapter allows an image of this many pixels each way. */
const LONGEST = 8192;
/** The most bytes in a packed image. */
export const PACKED_BYTES: number = 3 * LONGEST * (LONGEST - 1);

/** Makes packed images. Each is valid until the next is made. */
export class CanvasTransfer {
  readonly #canvas = new OffscreenCanvas(1, 1);
  readonly #context = this.#canvas.getContext("webgpu") as GPUCanvasContext;
  #image: ImageBitmap | undefined;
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

  /** A buffer's first `count` words as a packed image, once the commands so far have run. */
  pack(contents: GPUBuffer, count: number): ImageBitmap {
    const { device } = this;
    const pixels = Math.ceil((4 * count) / 3) + 1;
    const width = SQUARE * Math.ceil(Math.sqrt(pixels) / SQUARE);
    const height = Math.ceil(pixels / width);
    if (this.#canvas.width !== width || this.#canvas.height !== height)
      Object.assign(this.#canvas, { width, height });
    this.#stamp = (this.#stamp % 0xff_ffff) + 1;
    const header = device.uniform("header", PackHeader, { count, stamp: this.#stamp });
    this.#image?.close();
    const view = this.#context.getCurrentTexture().createView();
    device.run(PACK, 0, { header, contents, image: view }, width / SQUARE, height / SQUARE);
    device.submit();
    return (this.#image = this.#canvas.transferToImageBitmap());
  }

  /** Waits for a buffer's first `count` words, and gives nothing if the device was lost on the way. */
  read(contents: GPUBuffer, count: number): Uint32Array | undefined {
    const image = this.pack(contents, count);
    const { width, height } = image;
    const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true })!;
    context.drawImage(image, 0, 0);
    const pixels = new Uint32Array(context.getImageData(0, 0, width, height).data.buffer);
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
