// Shrinks and encodes a copy of the screen, which on the page's own thread would take a third of a frame.

const [PIXELS, QUALITY] = [640 * 360, 0.9];

const canvas = new OffscreenCanvas(1, 1);
const context = canvas.getContext("2d")!;

addEventListener("message", async ({ data: picture, ports: [port] }: MessageEvent<ImageBitmap>) => {
  const scale = Math.min(1, Math.sqrt(PIXELS / (picture.width * picture.height)));
  [canvas.width, canvas.height] = [picture.width, picture.height].map((side) => Math.ceil(side * scale));
  context.imageSmoothingQuality = "medium";
  context.drawImage(picture, 0, 0, canvas.width, canvas.height);
  picture.close();
  port.postMessage(
    await canvas.convertToBlob({ type: "image/jpeg", quality: QUALITY }).catch(() => new Blob()),
  );
});
