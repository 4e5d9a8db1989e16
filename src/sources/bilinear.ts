import { writeLab } from "../math/color.ts";
import { clamp } from "../math/scalar.ts";
import type { Bounds } from "./source.ts";

/** Goes so many 256ths of the way from one pixel to another. Red and blue are worked out in one product. */
const mixWords = (a: number, b: number, share: number): number =>
  (((Math.imul(a & 0xff00ff, 256 - share) + Math.imul(b & 0xff00ff, share) + 0x800080) >> 8) & 0xff00ff) |
  (((Math.imul(a & 0xff00, 256 - share) + Math.imul(b & 0xff00, share) + 0x8000) >> 8) & 0xff00);

/** Reads a grid of cells laid over some bounds, blending the four cells nearest a point. */
export class Bilinear {
  readonly #width: number;
  readonly #height: number;
  readonly #bounds: Bounds;
  /** Cells to a source unit. */
  readonly #scaleX: number;
  readonly #scaleY: number;
  // The point last sought: its top left cell, the steps to the next cells, and its place among them.
  #cell = 0;
  #right = 0;
  #down = 0;
  #across = 0.5;
  #along = 0.5;

  constructor({ width, height }: { width: number; height: number }, bounds: Bounds) {
    this.#width = width;
    this.#height = height;
    this.#bounds = bounds;
    this.#scaleX = width / bounds.width;
    this.#scaleY = height / bounds.height;
  }

  /** Moves to a point, or to the nearest edge if the point lies outside. */
  seek(x: number, y: number): this {
    const width = this.#width;
    const height = this.#height;
    const bounds = this.#bounds;
    const u = clamp((x - bounds.left) * this.#scaleX - 0.5, 0, width - 1);
    const v = clamp((y - bounds.top) * this.#scaleY - 0.5, 0, height - 1);
    const column = u | 0;
    const row = v | 0;
    this.#cell = row * width + column;
    this.#right = column < width - 1 ? 1 : 0;
    this.#down = row < height - 1 ? width : 0;
    this.#across = u - column;
    this.#along = v - row;
    return this;
  }

  /**
   * Reads the cells under some points, given as x, y, x, y…, only to bring them into the processor's cache. In a
   * loop this short the waits for memory overlap, where among other work each would be paid in full.
   */
  fetch(points: Float64Array, cells: Float32Array | Uint8Array, stride: number): number {
    const width = this.#width;
    const last = cells.length - stride;
    const { left, top } = this.#bounds;
    const [scaleX, scaleY] = [this.#scaleX, this.#scaleY];
    let sum = 0;
    for (let i = 0; i < points.length; i += 2) {
      const at =
        ((((points[i + 1] - top) * scaleY - 0.5) | 0) * width + (((points[i] - left) * scaleX - 0.5) | 0)) *
        stride;
      sum += cells[Math.min(at, last)] + cells[Math.min(at + width * stride, last)];
    }
    return sum;
  }

  /** The value here, of a grid that keeps it at index `offset` of each cell's `stride` numbers. */
  value(cells: Float32Array | Uint8Array, stride = 1, offset = 0): number {
    const at = this.#cell * stride + offset;
    const right = this.#right * stride;
    const below = at + this.#down * stride;
    const upper = cells[at] + (cells[at + right] - cells[at]) * this.#across;
    const lower = cells[below] + (cells[below + right] - cells[below]) * this.#across;
    return upper + (lower - upper) * this.#along;
  }

  /** The red, green and blue here, of pixels as `wordsOf` gives them. Alpha is left out. */
  word(pixels: Int32Array): number {
    const above = this.#cell;
    const below = above + this.#down;
    const across = (this.#across * 256) | 0;
    return mixWords(
      mixWords(pixels[above], pixels[above + this.#right], across),
      mixWords(pixels[below], pixels[below + this.#right], across),
      (this.#along * 256) | 0,
    );
  }

  /** Writes the OKLab color here to `out`. Pixels count by their alpha, so that clear ones tint nothing. */
  color(rgba: Uint8Array, out: { [index: number]: number }, at: number): void {
    const a = 4 * this.#cell;
    const b = a + 4 * this.#right;
    const c = a + 4 * this.#down;
    const d = c + 4 * this.#right;
    const across = this.#across;
    const along = this.#along;
    const wa = (1 - across) * (1 - along) * rgba[a + 3];
    const wb = across * (1 - along) * rgba[b + 3];
    const wc = (1 - across) * along * rgba[c + 3];
    const wd = across * along * rgba[d + 3];
    const scale = 1 / (wa + wb + wc + wd || 1);
    writeLab(
      ((wa * rgba[a] + wb * rgba[b] + wc * rgba[c] + wd * rgba[d]) * scale + 0.5) | 0,
      ((wa * rgba[a + 1] + wb * rgba[b + 1] + wc * rgba[c + 1] + wd * rgba[d + 1]) * scale + 0.5) | 0,
      ((wa * rgba[a + 2] + wb * rgba[b + 2] + wc * rgba[c + 2] + wd * rgba[d + 2]) * scale + 0.5) | 0,
      out,
      at,
    );
  }
}
