// libheif is under the LGPL. It is loaded on demand and stays a file of its own, which a user can replace.
import loadLibheif from "libheif-js/libheif-wasm/libheif-bundle.mjs";
import { checkPixels } from "./limits.ts";

/**
 * libheif leaves colors as stored, and phones store Display P3. The boxes before the pixels say so with an ICC
 * profile of that name, in ASCII or UTF-16, or with color primaries number 12.
 */
export function isDisplayP3(bytes: Uint8Array): boolean {
  const boxes = new TextDecoder("latin1").decode(bytes.subarray(0, 1 << 16)).replaceAll("\0", "");
  return boxes.includes("Display P3") || boxes.includes("colrnclx\f");
}

/** The main picture of a HEIC file, upright. */
export async function decodeHeic(bytes: Uint8Array): Promise<ImageData> {
  const { HeifDecoder } = await loadLibheif();
  const images = new HeifDecoder().decode(bytes);
  const image = images.find((each) => each.is_primary()) ?? images[0];
  if (!image) throw new Error("no picture in it");
  checkPixels(image.get_width(), image.get_height());
  const pixels = new ImageData(image.get_width(), image.get_height());
  return new Promise((resolve, reject) => {
    // The decoder runs from a timer of its own, where a crash would leave this waiting.
    self.addEventListener("unhandledrejection", ({ reason }) => reject(reason), { once: true });
    image.display(pixels, (done) => (done ? resolve(done) : reject(new Error("libheif failed"))));
  });
}
