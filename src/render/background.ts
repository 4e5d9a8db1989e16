import type { View } from "../sketch/view.ts";
import type { Media } from "../sources/media.ts";
import { rasterOf } from "../sources/picture.ts";
import type { Frame } from "./frame.ts";

const canvases = new WeakMap<Media, OffscreenCanvas>();

function canvasOf(picture: Media): OffscreenCanvas {
  let canvas = canvases.get(picture);
  if (canvas) return canvas;
  const { width, height, rgba } = rasterOf(picture);
  canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d")!.putImageData(new ImageData(new Uint8ClampedArray(rgba), width, height), 0, 0);
  canvases.set(picture, canvas);
  return canvas;
}

/** Covers the whole view with a picture, cropped and never stretched. */
export function drawBackground(
  context: CanvasRenderingContext2D,
  picture: Media,
  { visible }: View,
  frame: Frame,
): void {
  const canvas = canvasOf(picture);
  const scale = frame.scale * Math.max(visible.width / canvas.width, visible.height / canvas.height);
  const [width, height] = [canvas.width * scale, canvas.height * scale];
  const x = (visible.left + visible.width / 2) * frame.scale + frame.left;
  const y = (visible.top + visible.height / 2) * frame.scale + frame.top;
  context.drawImage(canvas, x - width / 2, y - height / 2, width, height);
}
