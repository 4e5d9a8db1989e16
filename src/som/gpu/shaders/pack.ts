import { d, std, tgpu, type TgpuComputeFn } from "typegpu";
import { SQUARE, words } from "./layouts.ts";

/** How many words to pack, and a number for the last pixel, which tells the reader that the image is complete. */
export const PackHeader = d.struct({ count: d.u32, stamp: d.u32 });

export const packLayout = tgpu.bindGroupLayout({
  header: { uniform: PackHeader },
  contents: { storage: words },
  image: { storageTexture: d.textureStorage2d("rgba8unorm", "write-only") },
});

/** Writes a buffer's bytes to an image, three a pixel. Alpha stays full, so that nothing on the way alters them. */
export const packBytes: TgpuComputeFn = tgpu.computeFn({
  in: { id: d.builtin.globalInvocationId },
  workgroupSize: [SQUARE, SQUARE],
})(({ id }) => {
  "use gpu";
  const size = std.textureDimensions(packLayout.$.image);
  if (id.x >= size.x || id.y >= size.y) return;
  const byte = 3 * (id.y * size.x + id.x);
  const word = byte >>> 2;
  const shift = 8 * (byte & 3);
  let bits = d.u32(0);
  if (word < packLayout.$.header.count) bits = packLayout.$.contents[word] >>> shift;
  if (shift > 8 && word + 1 < packLayout.$.header.count)
    bits |= packLayout.$.contents[word + 1] << (32 - shift);
  if (id.x + 1 === size.x && id.y + 1 === size.y) bits = packLayout.$.header.stamp;
  std.textureStore(packLayout.$.image, id.xy, d.vec4f(std.unpack4x8unorm(bits).xyz, 1));
});
