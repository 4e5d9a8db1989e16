// The four primitives, set up for one map.

import { d } from "typegpu";
import type { Config } from "../config.ts";
import type { Pixels } from "../pixels.ts";
import type { Rows } from "../rows.ts";
import type { Tape } from "../tape.ts";
import { measureBand, toBand } from "./bands.ts";
import type { Bindings, Device, Kernel } from "./device.ts";
import { accumulate, accumulateLayout } from "./shaders/accumulate.ts";
import { blend, blendLayout } from "./shaders/blend.ts";
import { blur, blurLayout } from "./shaders/blur.ts";
import { boxesLayout, fitBoxes } from "./shaders/boxes.ts";
import { find, findLayout } from "./shaders/find.ts";
import { LEAF, LINE, MAX_LEVELS, Search, Shape, SQUARE, Update } from "./shaders/job.ts";
import { Grid, pixelsLayout, readPixels } from "./shaders/read-pixels.ts";

const FIT: Kernel = { layout: boxesLayout, make: fitBoxes };
const FIND: Kernel = { layout: findLayout, make: find };
const ACCUMULATE: Kernel = { layout: accumulateLayout, make: accumulate };
const BLUR: Kernel = { layout: blurLayout, make: blur };
const BLEND: Kernel = { layout: blendLayout, make: blend };
const READ_PIXELS: Kernel = { layout: pixelsLayout, make: readPixels };

/** The most boxes that the search tests for a row: all that it takes, enough to train by, or none, to draw by. */
export const BUDGETS = { exact: 0xffff_ffff, training: 1024, drawing: 0 } as const;
/** About how many nodes the first, coarse look reads. */
const GLANCE = 256;
/** The most distances that one submission may have to work out. A system resets a GPU that is held for seconds. */
const MOST_WORK = 0x8_0000_0000;
/** The whole number that the greatest value is summed as: all that a float holds. */
const PRECISION = 0x100_0000;

/** The picture that each device's `picture` buffer holds. Pictures never change. */
const pictures = new WeakMap<Device, Uint8Array>();

/** One update: rows are summed in cells `side` nodes wide, and spread by the radius. */
export interface Move {
  readonly radius: number;
  readonly side: number;
  readonly rate: number;
  readonly budget: number;
}

/** A map's weights on a device, and what can be done with them there. */
export class Passes {
  readonly weights: GPUBuffer;
  readonly #levels: d.v4u[] = [];
  readonly #shape: GPUBuffer;
  readonly #boxCount: number = 0;

  constructor(
    readonly device: Device,
    private readonly config: Config,
  ) {
    const { width, height, dimensions } = config;
    for (let side = LEAF; side === LEAF || side < 2 * Math.max(width, height); side *= 2) {
      const [across, down] = [Math.ceil(width / side), Math.ceil(height / side)];
      this.#levels.push(d.vec4u(across, down, this.#boxCount, 0));
      this.#boxCount += across * down;
    }
    this.weights = device.createBuffer(4 * width * height * dimensions);
    this.#shape = device.createBuffer(d.sizeOf(Shape), GPUBufferUsage.UNIFORM);
    device.fill(this.#shape, Shape, {
      size: d.vec2u(width, height),
      top: this.#levels.length - 1,
      levels: Array.from({ length: MAX_LEVELS }, (_, level) => this.#levels[level] ?? d.vec4u()),
    });
  }

  /** Puts rows, or makes those of some pixels, where the other calls read them. It returns their count. */
  load(rows: Float32Array | Required<Pixels>): number {
    const { device } = this;
    const { dimensions } = this.config;
    if (rows instanceof Float32Array) {
      device.write("rows", rows);
      return rows.length / dimensions;
    }
    const { picture, width, height, crop, place } = rows;
    if (pictures.get(device) !== picture.rgba) device.write("picture", picture.rgba);
    pictures.set(device, picture.rgba);
    const bindings = {
      rows: device.buffer("rows", 4 * width * height * dimensions),
      picture: device.buffer("picture", 0),
      grid: device.uniform("grid", Grid, {
        picture: d.vec2u(picture.width, picture.height),
        size: d.vec2u(width, height),
        crop: d.vec4f(...crop),
        place: d.vec4f(...place),
      }),
    };
    device.run(READ_PIXELS, dimensions, bindings, width / SQUARE, height / SQUARE);
    device.submit();
    return width * height;
  }

  /** Finds the BMUs of the first `count` rows, and gives the buffer that holds them. */
  find(count: number, budget: number): GPUBuffer {
    const bindings = this.#bindings(count);
    const { device } = this;
    const { dimensions } = this.config;
    for (const [index, { x, y }] of budget > 0 ? this.#levels.entries() : []) {
      const level = device.uniform(`level ${index}`, d.u32, index);
      device.run(FIT, dimensions, { ...bindings, level }, x / SQUARE, y / SQUARE);
    }
    this.#overRows(FIND, bindings, count, budget);
    return bindings.winners;
  }

  /** The sizes in bytes of the buffers that a move needs. */
  needs({
    radius,
    side,
  }: Pick<Move, "radius" | "side">): Record<"sums" | "lines" | "across" | "down", number> {
    const { width, height, dimensions } = this.config;
    const [across, down] = [width, height].map((length) =>
      measureBand(length, this.config.wrap, radius, side),
    );
    return {
      sums: 4 * across.cells * down.cells * (2 * dimensions + 1),
      lines: 4 * width * down.cells * (dimensions + 1),
      across: 4 * width * (across.taps + 2),
      down: 4 * height * (down.taps + 2),
    };
  }

  /** Moves the map toward the first `count` rows, whose values lie within `range`. */
  move(count: number, range: Pick<Rows, "low" | "high">, move: Move, tape?: Tape): void {
    const { device } = this;
    const { width, height, dimensions, wrap } = this.config;
    const needs = this.needs(move);
    const [across, down] = [width, height].map((length) => toBand(length, wrap, move.radius, move.side));
    const bindings = {
      ...this.#bindings(count),
      sums: device.buffer("sums", needs.sums),
      lines: device.buffer("lines", needs.lines),
      across: device.write("across", across.table),
      down: device.write("down", down.table),
      update: device.uniform("update", Update, {
        cells: d.vec2u(across.cells, down.cells),
        taps: d.vec2u(across.taps, down.taps),
        low: range.low,
        scale: PRECISION / Math.max(range.high - range.low, 1e-30),
        rate: move.rate,
      }),
    };
    const known = tape?.play?.(count);
    if (known) device.write("winners", known);
    else this.find(count, move.budget);
    device.commands.clearBuffer(bindings.sums, 0, needs.sums);
    this.#overRows(ACCUMULATE, bindings, count);
    device.run(BLUR, dimensions, bindings, width / SQUARE, down.cells / SQUARE);
    device.run(BLEND, dimensions, bindings, width / SQUARE, height / SQUARE);
    device.submit();
    tape?.record?.(device.readLater(bindings.winners, 4 * count).then((bytes) => new Uint32Array(bytes)));
  }

  #bindings(count: number): Record<"shape" | "weights" | "boxes" | "rows" | "winners", GPUBuffer> {
    const { device } = this;
    return {
      shape: this.#shape,
      weights: this.weights,
      boxes: device.buffer("boxes", 8 * this.#boxCount * this.config.dimensions),
      rows: device.buffer("rows", 0),
      winners: device.buffer("winners", 4 * count),
    };
  }

  /** Runs a kernel for each row, in as many submissions as the adapter's limits and the search's budget call for. */
  #overRows(kernel: Kernel, bindings: Bindings, count: number, budget = 0): void {
    const { device } = this;
    const { width, height, dimensions } = this.config;
    const stride = Math.ceil(
      Math.max(Math.sqrt((width * height) / GLANCE), Math.max(width, height) / GLANCE),
    );
    const work = Math.min(width * height, 2 * GLANCE + LEAF * LEAF * budget);
    const chunk = Math.min(
      Math.floor(MOST_WORK / work),
      LINE * device.gpu.limits.maxComputeWorkgroupsPerDimension,
    );
    for (let first = 0; first < count; first += chunk) {
      const run = { first, count: Math.min(chunk, count - first), stride, budget };
      device.run(
        kernel,
        dimensions,
        { ...bindings, search: device.uniform("search", Search, run) },
        run.count / LINE,
      );
      device.submit();
    }
  }
}
