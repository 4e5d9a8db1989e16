import type { WeightGrid, WinnerGrid } from "../../sketch/map-grids.ts";
import type { Grid } from "../../sketch/painter.ts";
import { isPinned } from "../../sources/picture.ts";
import { type Raster, sharpest } from "../../sources/source.ts";
import { numbersOf, sizeOf, Unpacker } from "./map-textures.ts";

/** Four layers, each with a color and a height texture, and two more layers for a change of source. */
const KEPT = 12;

/** The textures that fields read. Pinned pictures apart, there are never more than a few, however long a show runs. */
export class Textures {
  readonly #rasters = new Map<object, { raster: Raster; texture: WebGLTexture }>();
  readonly #grids: { readonly texture: WebGLTexture; shape?: string; holds?: Grid }[] = [];
  readonly #formats: number[];
  #unpacker: Unpacker | undefined;

  constructor(private readonly gl: WebGL2RenderingContext) {
    // Phones cannot filter 32-bit textures.
    this.#formats = gl.getExtension("OES_texture_float_linear")
      ? [gl.R32F, gl.RG32F, gl.RGB32F, gl.RGBA32F]
      : [gl.R16F, gl.RG16F, gl.RGB16F, gl.RGBA16F];
    gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
  }

  /** Binds a raster's colors or heights to a unit, and uploads them the first time only. */
  bindRaster(unit: number, raster: Raster, part: "rgba" | "heights"): void {
    const { gl } = this;
    const shown = part === "rgba" ? sharpest(raster) : raster;
    const { width, height } = shown;
    const data = "rgba" in shown ? shown[part] : shown;
    const known = this.#rasters.get(data);
    const texture = known?.texture ?? gl.createTexture();
    this.#bind(unit, texture);
    if (!known) this.#upload(width, height, data, false);
    this.#rasters.delete(data);
    this.#rasters.set(data, { raster, texture });
    if (known) return;
    const loose = [...this.#rasters].filter(([, kept]) => !isPinned(kept.raster));
    for (const [oldest, unused] of loose.slice(0, -KEPT)) {
      gl.deleteTexture(unused.texture);
      this.#rasters.delete(oldest);
    }
  }

  /** Uploads a raster ahead of its use, unless no field has ever read one. */
  preload(raster: Raster): void {
    if (this.#rasters.size > 0)
      for (const part of ["rgba", "heights"] as const) this.bindRaster(0, raster, part);
  }

  /** Puts a grid on a unit. That of a map on the GPU gets there without passing through the CPU. */
  bindGrid(unit: number, name: string, grid: Grid | WeightGrid | WinnerGrid): void {
    const { width, height, wrap = false } = "som" in grid ? sizeOf(grid) : grid;
    const slot = (this.#grids[unit] ??= { texture: this.gl.createTexture() });
    this.#bind(unit, slot.texture);
    if (slot.holds === grid) return;
    slot.holds = undefined;
    const parcel = "som" in grid && grid.som.parcel("pixels" in grid ? grid.pixels : undefined);
    if (parcel) {
      // Three channels cannot be drawn to.
      const channels = "pixels" in grid ? 2 : grid.count === 3 ? 4 : grid.count;
      const shape = [width, height, channels, wrap].join();
      if (slot.shape !== shape) this.#upload(width, height, channels, wrap);
      slot.shape = shape;
      return (this.#unpacker ??= new Unpacker(this.gl)).unpack(parcel, grid, slot.texture);
    }
    const data = "som" in grid ? numbersOf(grid) : grid.data;
    if (![1, 2, 3, 4].includes(data.length / (width * height))) {
      throw new Error(
        `The grid ${name} must hold one to four numbers for each of its ${width}×${height} cells.`,
      );
    }
    slot.shape = undefined;
    this.#upload(width, height, data, wrap);
    if (!("som" in grid) && grid.fixed) slot.holds = grid;
  }

  #bind(unit: number, texture: WebGLTexture): void {
    this.gl.activeTexture(this.gl.TEXTURE0 + unit);
    this.gl.bindTexture(this.gl.TEXTURE_2D, texture);
  }

  /** Fills the bound texture, or leaves it empty if it is given only a number of channels. */
  #upload(
    width: number,
    height: number,
    given: Uint8Array | Float32Array | ImageBitmap | number,
    wrap: boolean,
  ): void {
    const { gl } = this;
    if (given instanceof ImageBitmap)
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, given);
    else {
      const [data, channels] =
        typeof given === "number" ? [null, given] : [given, given.length / (width * height)];
      const [stored, type] =
        data instanceof Uint8Array ? [gl.RGBA8, gl.UNSIGNED_BYTE] : [this.#formats[channels - 1], gl.FLOAT];
      gl.texImage2D(
        gl.TEXTURE_2D,
        0,
        stored,
        width,
        height,
        0,
        [gl.RED, gl.RG, gl.RGB, gl.RGBA][channels - 1],
        type,
        data,
      );
    }
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    for (const side of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) {
      gl.texParameteri(gl.TEXTURE_2D, side, wrap ? gl.REPEAT : gl.CLAMP_TO_EDGE);
    }
  }
}
