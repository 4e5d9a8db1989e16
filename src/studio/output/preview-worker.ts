// Shrinks and reads a copy of the screen, which on the page's own thread would take a third of a frame.

const PIXELS = 640 * 360;

const canvas = new OffscreenCanvas(1, 1);
const context = canvas.getContext("2d", { willReadFrequently: false })!;

addEventListener("message", ({ data: picture, ports: [port] }: MessageEvent<ImageBitmap>) => {
  const scale = Math.min(1, Math.sqrt(PIXELS / (picture.width * picture.height)));
  [canvas.width, canvas.height] = [picture.width, picture.height].map((side) => Math.ceil(side * scale));
  context.imageSmoothingQuality = "medium";
  context.drawImage(picture, 0, 0, canvas.width, canvas.height);
  picture.close();
  // Not a blob, which the browser would keep until this worker's next garbage collection.
  const pixels = context.getImageData(0, 0, canvas.width, canvas.height);
  port.postMessage(pixels, [pixels.data.buffer]);
});
