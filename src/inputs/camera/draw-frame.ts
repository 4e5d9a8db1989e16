/** Sizes a canvas so that a frame's long side is at most `long` pixels, and draws the frame on it. */
export function drawFrame(
  pen: OffscreenCanvasRenderingContext2D,
  frame: ImageBitmap,
  long: number,
  mirror: boolean,
): OffscreenCanvas {
  const { canvas } = pen;
  const scale = Math.min(1, long / Math.max(frame.width, frame.height));
  const width = (canvas.width = Math.ceil(frame.width * scale));
  const height = (canvas.height = Math.ceil(frame.height * scale));
  pen.imageSmoothingQuality = "medium";
  if (mirror) pen.setTransform(-1, 0, 0, 1, width, 0);
  pen.drawImage(frame, 0, 0, width, height);
  return canvas;
}
