import { type Lab, writeLab } from "../math/color.ts";

/** Draws over a whole canvas in its own pixels, whatever p5 has set. */
function cover(
  canvas: HTMLCanvasElement,
  operation: GlobalCompositeOperation,
  alpha: number,
  picture?: CanvasImageSource,
): void {
  const context = canvas.getContext("2d")!;
  context.save();
  context.resetTransform();
  context.globalCompositeOperation = operation;
  context.globalAlpha = alpha;
  context.fillStyle = "#000";
  if (picture) context.drawImage(picture, 0, 0);
  else context.fillRect(0, 0, canvas.width, canvas.height);
  context.restore();
}

/** A canvas's pixels, in `spare` if that is the right size. */
export function copyOf(canvas: HTMLCanvasElement, spare?: OffscreenCanvas): OffscreenCanvas {
  const { width, height } = canvas;
  const copy = spare?.width === width && spare.height === height ? spare : new OffscreenCanvas(width, height);
  const context = copy.getContext("2d")!;
  context.globalCompositeOperation = "copy";
  context.drawImage(canvas, 0, 0);
  return copy;
}

/** Keeps `share` of a canvas, and takes the rest from another picture. Clear pixels mix as they should. */
export function crossfade(canvas: HTMLCanvasElement, other: OffscreenCanvas, share: number): void {
  cover(canvas, "destination-in", share);
  cover(canvas, "lighter", 1 - share, other);
}

/** The canvas operation for one of `BLENDS`. */
export const operationOf = (blend: string): GlobalCompositeOperation =>
  blend === "normal" ? "source-over" : (blend as GlobalCompositeOperation);

/** Lays a picture of its own size over a canvas. */
export const layOver = (
  canvas: HTMLCanvasElement,
  picture: OffscreenCanvas,
  blend: string,
  opacity: number,
): void => cover(canvas, operationOf(blend), opacity, picture);

/** Gives a canvas the pixels of another of its size. */
export const replaceWith = (canvas: HTMLCanvasElement, picture: HTMLCanvasElement): void =>
  cover(canvas, "copy", 1, picture);

/** The color of a canvas's first pixel, over white. */
export function cornerOf(canvas: HTMLCanvasElement): Lab {
  const context = new OffscreenCanvas(1, 1).getContext("2d")!;
  context.fillStyle = "#fff";
  context.fillRect(0, 0, 1, 1);
  context.drawImage(canvas, 0, 0);
  const [[red, green, blue], color] = [context.getImageData(0, 0, 1, 1).data, [0, 0, 0] as Lab];
  writeLab(red, green, blue, color);
  return color;
}

/** Scales every level by `master`, and leaves clear pixels clear. */
export const dim = (canvas: HTMLCanvasElement, master: number): void =>
  cover(canvas, "source-atop", 1 - master);
