import { element } from "../dom.ts";

/** The width of a small copy, which is twice that of a card. */
const SMALL_WIDTH = 400;

/** A URL, an image file, or a drawing that stands for a picture. */
export type PictureContents = string | Blob | SVGElement | undefined;

function imageOf(contents: string | Blob): HTMLImageElement {
  // A lazy image might outlive its blob's URL.
  if (typeof contents === "string") return element("img", { loading: "lazy", src: contents, alt: "" });
  const image = element("img", { src: URL.createObjectURL(contents), alt: "" });
  image.onload = image.onerror = () => URL.revokeObjectURL(image.src);
  return image;
}

/** A box for a thumbnail, which keeps its size while it is empty. */
export function createPicture(contents: PictureContents | Promise<PictureContents>): HTMLElement {
  const box = element("span", { class: "picture" });
  const fill = (ready: PictureContents): void =>
    ready ? box.replaceChildren(ready instanceof SVGElement ? ready : imageOf(ready)) : undefined;
  if (contents instanceof Promise) contents.then(fill, () => {});
  else fill(contents);
  return box;
}

/** A small copy of a canvas or an image file. The browser decodes, scales and encodes it off the page's thread. */
export async function smallCopyOf(picture: Blob | HTMLCanvasElement): Promise<Blob> {
  const bitmap = await createImageBitmap(picture, { resizeWidth: SMALL_WIDTH, resizeQuality: "medium" });
  const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
  canvas.getContext("bitmaprenderer")!.transferFromImageBitmap(bitmap);
  return canvas.convertToBlob({ type: "image/webp" });
}
