import { FlashLimiter, PROBE } from "./flash-limiter.ts";

export type Canvas = HTMLCanvasElement | OffscreenCanvas;

/** The canvas that people see. Every frame reaches it through the flash limiter. */
export class Screen {
  readonly canvas: HTMLCanvasElement = document.createElement("canvas");
  limited = true;
  readonly #limiter = new FlashLimiter();
  readonly #context = this.canvas.getContext("2d")!;
  // By default Chromium moves a canvas that is often read to the CPU, and would then copy every whole frame back.
  readonly #probe = new OffscreenCanvas(PROBE.width, PROBE.height).getContext("2d", {
    willReadFrequently: false,
  })!;

  /** Shows a picture at its own size, unless it would be one flash too many at this time in milliseconds. */
  present(picture: Canvas, time: number): boolean {
    if (this.limited && !this.#limiter.admits(this.#sample(picture), time)) return false;
    const { width, height } = picture;
    if (this.canvas.width !== width || this.canvas.height !== height)
      Object.assign(this.canvas, { width, height });
    this.#context.globalCompositeOperation = "copy";
    this.#context.drawImage(picture, 0, 0);
    return true;
  }

  #sample(picture: Canvas): Uint8ClampedArray {
    this.#probe.globalCompositeOperation = "copy";
    this.#probe.drawImage(picture, 0, 0, PROBE.width, PROBE.height);
    const { buffer } = this.#probe.getImageData(0, 0, PROBE.width, PROBE.height).data;
    // Left with its ImageData, the memory could be freed only by a full collection, and would soon cause one.
    return new Uint8ClampedArray(buffer.transferToFixedLength());
  }
}
