import { pow } from "../math/portable.ts";
import type { Random } from "../math/random.ts";
import { clamp, lerp } from "../math/scalar.ts";
import type { Bounds } from "./source.ts";
import type { Tones } from "./tones.ts";

/** The curve from a tone to how strongly it draws samples. */
export interface DensityCurve {
  /** Tones up to `low` count as 0 and from `high` as 1. Swapped, they invert the tones. */
  readonly low: number;
  readonly high: number;
  /** The power that the tone is then raised to. */
  readonly contrast: number;
  /** The density that is left where the tone is 0. */
  readonly floor: number;
}

const TONES = 256;
const ALPHAS = 16;

/** A grid's cells sorted by tone and alpha, so that a change of levels reweighs the kinds and not the cells. */
export interface SortedCells {
  readonly width: number;
  readonly height: number;
  /** Each cell's tone, from 0 to 255. */
  readonly tones: Uint8Array;
  /** Cell indices, kind after kind. */
  readonly order: Uint32Array;
  /** Where each kind starts in `order`. A kind is alpha * TONES + tone. */
  readonly starts: Uint32Array;
}

/** Sorts cells by counting, after adding `amount` of `detail` to their tones. */
export function sortCells(grid: Tones, amount: number, detail?: Float32Array): SortedCells {
  const { width, height, values, alphas } = grid;
  const tones = new Uint8Array(values.length);
  const starts = new Uint32Array(TONES * ALPHAS + 1);
  const kindOf = (cell: number): number => (((alphas[cell] + 8) / 17) | 0) * TONES + tones[cell];
  for (let i = 0; i < tones.length; i++) {
    tones[i] = clamp(detail ? values[i] + amount * detail[i] : values[i]) * (TONES - 1) + 0.5;
    starts[kindOf(i) + 1]++;
  }
  for (let kind = 1; kind < starts.length; kind++) starts[kind] += starts[kind - 1];
  const order = new Uint32Array(tones.length);
  const next = starts.slice();
  for (let i = 0; i < tones.length; i++) order[next[kindOf(i)]++] = i;
  return { width, height, tones, order, starts };
}

/** Draws points in proportion to tone and alpha, in the same time however sparse they are. */
export class Density {
  readonly cells: SortedCells;
  /** The density of each tone. */
  readonly #curve = new Float64Array(TONES + 1);
  /** The kinds that have any weight, and the running total of their weights. */
  readonly #kinds: number[] = [];
  readonly #totals: number[] = [];
  /** For equal slices of the total, the first kind to look at (Chen and Asau's guide table). */
  readonly #guide = new Uint16Array(1024);

  constructor(cells: SortedCells, { low, high, contrast, floor }: DensityCurve) {
    this.cells = cells;
    for (let tone = 0; tone <= TONES; tone++) {
      const level = clamp((tone / (TONES - 1) - low) / (high - low || 1e-9));
      this.#curve[tone] = lerp(floor, 1, pow(level, contrast));
    }
    // Levels that leave nothing fall back on all that is visible.
    if (!this.#weigh((tone) => this.#curve[tone])) this.#weigh(() => 1);
  }

  #weigh(weightOf: (tone: number) => number): boolean {
    const { starts } = this.cells;
    const totals = this.#totals;
    let total = 0;
    for (let kind = TONES; kind < TONES * ALPHAS; kind++) {
      const count = starts[kind + 1] - starts[kind];
      const weight = count && count * Math.floor(kind / TONES) * weightOf(kind % TONES);
      if (weight === 0) continue;
      this.#kinds.push(kind);
      totals.push((total += weight));
    }
    if (total === 0) return false;
    for (let i = 0; i < totals.length; i++) totals[i] /= total;
    for (let slice = 0, i = 0; slice < this.#guide.length; slice++) {
      while (totals[i] <= slice / this.#guide.length) i++;
      this.#guide[slice] = i;
    }
    return true;
  }

  /** The density of a tone from 0 to 255, which need not be whole. */
  of(tone: number): number {
    const below = tone | 0;
    return lerp(this.#curve[below], this.#curve[below + 1], tone - below);
  }

  /** Writes a random point to `point`, with the grid laid over `frame`. A grid with nothing visible is even. */
  draw(random: Random, frame: Bounds, point: Float64Array): void {
    const { width, height, order, starts } = this.cells;
    let u = random.next();
    let v = random.next();
    if (order.length > 1 && this.#kinds.length > 0) {
      const pick = random.next();
      let i = this.#guide[(pick * this.#guide.length) | 0];
      while (this.#totals[i] <= pick) i++;
      const kind = this.#kinds[i];
      const cell = order[starts[kind] + random.int(starts[kind + 1] - starts[kind])];
      const row = (cell / width) | 0;
      u = (cell - row * width + u) / width;
      v = (row + v) / height;
    }
    point[0] = frame.left + u * frame.width;
    point[1] = frame.top + v * frame.height;
  }
}
