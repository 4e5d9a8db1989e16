import type { WeightGrid, WinnerGrid } from "../../engine/map-grids.ts";
import type { Grid } from "../../engine/painter.ts";
import { isPinned } from "../../sources/picture.ts";
import type { Raster } from "../../sources/source.ts";
import { toGrid } from "./map-textures.ts";

/** Four layers, each with a color and a height texture, and two more layers for a change of source. */
const KEPT = 12;

/** The textures that fields read. Pinned pictures apart, there are never more than a few, however long a show runs. */
export class Textures {
  readonly #rasters = new Map<ArrayBufferView, { raster: Raster; texture: WebGLTexture }>();
  readonly #grids: WebGLTexture[] = [];
  readonly #formats: number[];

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
    const { width, height, [part]: data } = raster;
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

  /** Uploads a grid to a unit. */
  bindGrid(unit: number, name: string, grid: Grid | WeightGrid | WinnerGrid): void {
    const { width, height, data, wrap } = "som" in grid ? toGrid(grid) : grid;
    if (![1, 2, 3, 4].includes(data.length / (width * height))) {
      throw new Error(
        `The grid ${name} must hold one to four numbers for each of its ${width}×${height} cells.`,
      );
    }
    this.#bind(unit, (this.#grids[unit] ??= this.gl.createTexture()));
    this.#upload(width, height, data, wrap ?? false);
  }

  #bind(unit: number, texture: WebGLTexture): void {
    this.gl.activeTexture(this.gl.TEXTURE0 + unit);
    this.gl.bindTexture(this.gl.TEXTURE_2D, texture);
  }

  #upload(width: number, height: number, data: Uint8Array | Float32Array, wrap: boolean): void {
    const { gl } = this;
    const channels = data.length / (width * height);
    const [stored, type] =
      data instanceof Float32Array ? [this.#formats[channels - 1], gl.FLOAT] : [gl.RGBA8, gl.UNSIGNED_BYTE];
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
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    for (const side of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) {
      gl.texParameteri(gl.TEXTURE_2D, side, wrap ? gl.REPEAT : gl.CLAMP_TO_EDGE);
    }
  }
}
