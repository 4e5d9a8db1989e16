import { readdirSync, readFileSync } from "node:fs";
import { encode } from "fast-png";
import { pngChunk } from "../../src/formats/scene/png-chunks.ts";
import { ORIGINAL_CHUNK } from "../../src/sources/original.ts";
import { loadShaper } from "../../src/sources/text/shaper.ts";

await loadShaper();

const folder = new URL("../../media/", import.meta.url);

/** The bundled media, by id. */
export const library = new Map(
  readdirSync(folder)
    .filter((name) => /\.(png|otf)$/.test(name))
    .map((name) => {
      const id = name.slice(0, -4);
      const kind = name.endsWith(".png") ? "picture" : "font";
      return [id, { id, name, kind, bytes: new Uint8Array(readFileSync(new URL(name, folder))) }];
    }),
);

/** A picture whose pixels are `[red, green, blue, alpha = 255]`, as `colorAt(x, y)` gives them. */
export function paintPicture(id, width, height, colorAt) {
  const data = new Uint8Array(4 * width * height).fill(255);
  for (let i = 0; i < width * height; i++) data.set(colorAt(i % width, Math.floor(i / width)), 4 * i);
  return { id, name: `${id}.png`, kind: "picture", bytes: encode({ width, height, data }) };
}

/** A picture with a stand-in for a photo's full-size copy. */
export function withOriginal({ bytes, ...file }) {
  const parts = [bytes.subarray(0, 33), pngChunk(ORIGINAL_CHUNK, new Uint8Array(99)), bytes.subarray(33)];
  return { ...file, bytes: new Uint8Array(Buffer.concat(parts)) };
}
