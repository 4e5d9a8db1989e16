import { d } from "typegpu";
import { GpuRefusal } from "../backend.ts";
import type { PixelInput, Pixels } from "../pixels.ts";
import type { Device, Shader } from "./device.ts";
import { SQUARE } from "./shaders/layouts.ts";
import { PixelGrid, pixelsLayout, readPixels } from "./shaders/read-pixels.ts";

const READ_PIXELS: Shader = { layout: pixelsLayout, make: readPixels };

/** The picture that each device was last given. */
const shown = new WeakMap<Device, { readonly picture: PixelInput; readonly texture: GPUTexture }>();

function upload(device: Device, picture: PixelInput): GPUTexture {
  const { gpu } = device;
  const { width, height } = picture;
  const longest = gpu.limits.maxTextureDimension2D;
  if (Math.max(width, height) > longest)
    throw new GpuRefusal(`The GPU takes a picture of ${longest} pixels a side at most.`);
  let texture = shown.get(device)?.texture;
  if (texture?.width !== width || texture.height !== height) {
    texture?.destroy();
    const usage =
      GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST | GPUTextureUsage.RENDER_ATTACHMENT;
    texture = gpu.createTexture({ size: [width, height], format: "rgba8unorm", usage });
  }
  if ("rgba" in picture)
    gpu.queue.writeTexture({ texture }, picture.rgba as Uint8Array<ArrayBuffer>, { bytesPerRow: 4 * width }, [
      width,
      height,
    ]);
  else gpu.queue.copyExternalImageToTexture({ source: picture }, { texture }, [width, height]);
  shown.set(device, { picture, texture });
  return texture;
}

/** Loads the rows of some pixels, and gives their count. An `unchanged` picture is uploaded only once in a row. */
export function loadPixels(
  device: Device,
  pixels: Required<Pixels>,
  dimensions: number,
  unchanged: boolean,
): number {
  const { picture, width, height, crop, place } = pixels;
  const last = shown.get(device);
  const bindings = {
    picture: (unchanged && last?.picture === picture ? last.texture : upload(device, picture)).createView(),
    rows: device.buffer("rows", 4 * width * height * dimensions),
    grid: device.uniform("grid", PixelGrid, {
      size: d.vec2u(width, height),
      crop: d.vec4f(...crop),
      place: d.vec4f(...place),
    }),
  };
  device.run(READ_PIXELS, dimensions, bindings, width / SQUARE, height / SQUARE);
  device.submit();
  return width * height;
}
