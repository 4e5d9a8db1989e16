import { createTexture, setEmptyTexture, setTextureFromArray, setTextureParameters } from "twgl.js";
import type { Grid } from "../../sketch/painter.ts";
import { isPinned } from "../../sources/picture.ts";
import { type Raster, sharpest } from "../../sources/source.ts";
import { scratch } from "../../toolkit/scratch.ts";
import { type MapGrid, numbersOf, sizeOf, Unpacker } from "./map-textures.ts";
import type { Programs } from "./programs.ts";
import { TextureCache } from "./texture-cache.ts";

/** Four layers, each with a color and a height texture, and two more layers for a change of source. */
const KEPT = 12;

const whilePinned = (held: WeakRef<Raster>) => (): boolean => {
  const raster = held.deref();
  return raster !== undefined && isPinned(raster);
};

/** Cells of three numbers as cells of four, which a software renderer reads in two thirds of the time. */
function padded(cells: Float32Array): Float32Array {
  const wider = scratch((4 * cells.length) / 3).fill(1);
  for (let from = 0, to = 0; to < wider.length; from += 3, to += 4) {
    wider[to] = cells[from];
    wider[to + 1] = cells[from + 1];
    wider[to + 2] = cells[from + 2];
  }
  return wider;
}

/** A cache of the textures that shaders read. It keeps those of pinned pictures, and only a few others. */
export class Textures {
  readonly #rasters: TextureCache;
  #readsRasters = false;
  readonly #grids: { readonly texture: WebGLTexture; shape?: string; holds?: Grid }[] = [];
  /** The format for one to four floats a pixel. */
  readonly #formats: number[];
  #unpacker: Unpacker | undefined;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly programs: Programs,
    private readonly software: boolean,
  ) {
    this.#rasters = new TextureCache(gl, KEPT);
    // Phones cannot filter 32-bit textures.
    this.#formats = gl.getExtension("OES_texture_float_linear")
      ? [gl.R32F, gl.RG32F, gl.RGB32F, gl.RGBA32F]
      : [gl.R16F, gl.RG16F, gl.RGB16F, gl.RGBA16F];
  }

  /** A raster's colors or heights, which are uploaded the first time only. */
  raster(raster: Raster, part: "rgba" | "heights", sharper?: ImageBitmap): WebGLTexture {
    const { gl } = this;
    const shown = part === "rgba" ? (sharper ?? sharpest(raster)) : raster;
    const { width, height } = shown;
    const src = "rgba" in shown ? shown[part] : shown;
    this.#readsRasters = true;
    const known = this.#rasters.get(src);
    if (known) return known;
    const internalFormat = part === "rgba" ? gl.RGBA8 : this.#formats[0];
    const options = {
      src,
      width,
      height,
      internalFormat,
      auto: false,
      min: gl.LINEAR,
      wrap: gl.CLAMP_TO_EDGE,
    };
    return this.#rasters.add(
      src,
      createTexture(gl, options),
      sharper ? undefined : whilePinned(new WeakRef(raster)),
    );
  }

  /** Uploads a raster ahead of its use, unless no shader has ever read one. */
  preload(raster: Raster): void {
    if (this.#readsRasters) for (const part of ["rgba", "heights"] as const) this.raster(raster, part);
  }

  /** The texture for a shader's grid number `index`. That of a map on the GPU never passes through the CPU. */
  grid(index: number, name: string, grid: Grid | MapGrid): WebGLTexture {
    const { gl } = this;
    const { width, height, wrap = false } = "som" in grid ? sizeOf(grid) : grid;
    const slot = (this.#grids[index] ??= { texture: gl.createTexture() });
    const { texture } = slot;
    if (slot.holds === grid) return texture;
    slot.holds = undefined;
    setTextureParameters(gl, texture, { min: gl.LINEAR, wrap: wrap ? gl.REPEAT : gl.CLAMP_TO_EDGE });
    const image = "som" in grid && grid.som.packedImage("pixels" in grid ? grid.pixels : undefined);
    if (image) {
      // Three channels cannot be drawn to.
      const channels = "pixels" in grid ? 2 : grid.count === 3 ? 4 : grid.count;
      const shape = [width, height, channels].join();
      if (slot.shape !== shape)
        setEmptyTexture(gl, texture, { width, height, internalFormat: this.#formats[channels - 1] });
      slot.shape = shape;
      (this.#unpacker ??= new Unpacker(gl, this.programs)).unpack(image, grid, texture);
      return texture;
    }
    const given = "som" in grid ? numbersOf(grid) : grid.data;
    const data = this.software && given.length === 3 * width * height ? padded(given) : given;
    const internalFormat = this.#formats[data.length / (width * height) - 1];
    if (!internalFormat)
      throw new Error(
        `The grid ${name} must hold one to four numbers for each of its ${width}×${height} cells.`,
      );
    slot.shape = undefined;
    setTextureFromArray(gl, texture, data, { width, height, internalFormat });
    if (!("som" in grid) && grid.fixed) slot.holds = grid;
    return texture;
  }
}
