// Makes the frames that a take stores. Each is decoded again here, so that the piece sees what a replay will.

import { readJpeg } from "../../sources/jpeg.ts";
import { drawFrame } from "./draw-frame.ts";

const [LONG_SIDE, QUALITY] = [640, 0.8];

const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true, alpha: false })!;

addEventListener("message", async ({ data }: MessageEvent<{ picture: ImageBitmap; mirror: boolean }>) => {
  const { picture, mirror } = data;
  drawFrame(pen, picture, LONG_SIDE, mirror);
  picture.close();
  const jpeg = await pen.canvas.convertToBlob({ type: "image/jpeg", quality: QUALITY });
  const bytes = new Uint8Array(await jpeg.arrayBuffer());
  const pixels = readJpeg(bytes);
  postMessage({ bytes, pixels }, { transfer: [bytes.buffer, pixels.rgba.buffer] });
});
