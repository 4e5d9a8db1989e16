import type { Moment } from "../sketch/run/moment.ts";
import { pictureAt } from "../sketch/source/clip-time.ts";
import type { View } from "../sketch/view.ts";
import type { Media } from "../sources/media.ts";
import { originalIn } from "../sources/original.ts";
import { Recent } from "../sources/recent.ts";
import type { Raster } from "../sources/source.ts";
import { type Frame, turnContext } from "./frame.ts";
import type { Originals } from "./originals.ts";

const canvases = new Recent<OffscreenCanvas>(4);

function canvasOf({ width, height, rgba }: Raster): OffscreenCanvas {
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d")!.putImageData(new ImageData(new Uint8ClampedArray(rgba), width, height), 0, 0);
  return canvas;
}

/** Covers the whole view with a picture, cropped and never stretched. It grows to fill the corners of a turned frame. */
export function drawBackground(
  context: CanvasRenderingContext2D,
  picture: Media,
  { values, clipTime }: Moment,
  { visible, seen }: View,
  frame: Frame,
  originals: Originals,
): void {
  const raster = pictureAt(picture, values, clipTime);
  const canvas = canvases.get([raster], () => canvasOf(raster));
  const [middleX, middleY] = [visible.left + visible.width / 2, visible.top + visible.height / 2];
  const wide = Math.max(visible.width, seen.width + 2 * Math.abs(seen.left + seen.width / 2 - middleX));
  const high = Math.max(visible.height, seen.height + 2 * Math.abs(seen.top + seen.height / 2 - middleY));
  const scale = frame.scale * Math.max(wide / canvas.width, high / canvas.height);
  const [width, height] = [canvas.width * scale, canvas.height * scale];
  const x = middleX * frame.scale + frame.left;
  const y = middleY * frame.scale + frame.top;
  turnContext(context, frame);
  const sharper = originals.get(originalIn(picture.bytes), canvas, scale);
  context.drawImage(sharper ?? canvas, x - width / 2, y - height / 2, width, height);
}
