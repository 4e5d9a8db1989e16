import type { Canvas } from "../../render/screen.ts";

/** A canvas as a PNG file. The pixels are taken at once, so the canvas may be drawn on meanwhile. */
export function toPng(canvas: Canvas): Promise<Blob> {
  if ("convertToBlob" in canvas) return canvas.convertToBlob();
  return new Promise((resolve, reject) =>
    canvas.toBlob((blob) =>
      blob ? resolve(blob) : reject(new Error("The browser cannot make a PNG this large.")),
    ),
  );
}
