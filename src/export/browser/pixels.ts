import type { Canvas } from "../../render/screen.ts";
import type { Size } from "../../render/shot.ts";
import bytes from "./kernels/yuv.ts?wasm";

/** Reads canvases of one size. What it gives is good until the next call. */
export type PixelReader = (canvas: Canvas) => Promise<Uint8Array<ArrayBuffer>>;

export const REC_709: VideoColorSpaceInit = {
  primaries: "bt709",
  transfer: "iec61966-2-1",
  matrix: "bt709",
  fullRange: false,
};

interface YuvKernel {
  readonly memory: WebAssembly.Memory;
  convert(pixels: number, planes: number, width: number, height: number, blueFirst: boolean): void;
}

const PAGE = 65_536;
const kernelModule = new WebAssembly.Module(bytes);

/** Reads Rec. 709 4:2:0 planes. By default, browsers convert by Rec. 601 or in full range. */
export function yuvReader({ width, height }: Size): PixelReader {
  const kernel = new WebAssembly.Instance(kernelModule).exports as unknown as YuvKernel;
  const area = width * height;
  kernel.memory.grow(Math.ceil((area * 5.5) / PAGE));
  const pixels = new Uint8Array(kernel.memory.buffer, 0, area * 4);
  const planes = new Uint8Array(kernel.memory.buffer, area * 4, area * 1.5);
  return async (canvas) => {
    // A VideoFrame gives the canvas's bytes unconverted, where getImageData allocates and converts.
    const frame = new VideoFrame(canvas, { timestamp: 0 });
    try {
      const blueFirst = frame.format?.startsWith("BGR") ?? false;
      await frame.copyTo(pixels, blueFirst ? undefined : { format: "RGBA" });
      kernel.convert(pixels.byteOffset, planes.byteOffset, width, height, blueFirst);
      return planes;
    } finally {
      frame.close();
    }
  };
}

/** Reads RGBA with straight alpha, or else laid over black. */
export function rgbaReader({ width, height }: Size, transparent: boolean): PixelReader {
  // Reading the drawing canvas itself would make the browser switch its renderer, and so its pixels, midway.
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true })!;
  return async (canvas) => {
    if (transparent) context.clearRect(0, 0, width, height);
    else context.fillRect(0, 0, width, height);
    context.drawImage(canvas, 0, 0);
    return new Uint8Array(context.getImageData(0, 0, width, height).data.buffer);
  };
}
