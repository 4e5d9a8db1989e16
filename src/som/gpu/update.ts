import { d } from "typegpu";
import type { Config } from "../config.ts";
import type { Rows } from "../rows.ts";
import type { BmuLog } from "../bmu-log.ts";
import { measureBand, toBand } from "./bands.ts";
import type { Shader } from "./device.ts";
import type { MapBuffers } from "./map-buffers.ts";
import { findBmus } from "./search.ts";
import { accumulate, accumulateLayout } from "./shaders/accumulate.ts";
import { blend, blendLayout } from "./shaders/blend.ts";
import { blur, blurLayout } from "./shaders/blur.ts";
import { LINE, SQUARE, Update } from "./shaders/layouts.ts";

const ACCUMULATE: Shader = { layout: accumulateLayout, make: accumulate };
const BLUR: Shader = { layout: blurLayout, make: blur };
const BLEND: Shader = { layout: blendLayout, make: blend };

/** Values are summed as integers from 0 to this, which is the precision of a float. */
const PRECISION = 0x100_0000;

/** One update: the first `count` loaded rows are summed in cells `side` nodes wide, and spread by the radius. */
export interface MapUpdate {
  readonly count: number;
  readonly radius: number;
  readonly side: number;
  readonly rate: number;
  readonly budget: number;
}

/** The sizes in bytes of the buffers that an update needs. */
export function bufferSizes(
  { width, height, dimensions, wrap }: Config,
  { radius, side }: Pick<MapUpdate, "radius" | "side">,
): Record<"sums" | "lines" | "across" | "down", number> {
  const [across, down] = [width, height].map((length) => measureBand(length, wrap, radius, side));
  return {
    sums: 4 * across.cells * down.cells * (2 * dimensions + 1),
    lines: 4 * width * down.cells * (dimensions + 1),
    across: 4 * width * (across.taps + 2),
    down: 4 * height * (down.taps + 2),
  };
}

/** Finds BMUs, accumulates, blurs and blends. The rows' values lie within `range`. */
export function updateMap(
  map: MapBuffers,
  update: MapUpdate,
  range: Pick<Rows, "low" | "high">,
  log?: BmuLog,
): void {
  const { context, config, shape, weights } = map;
  const { device } = context;
  const { width, height, dimensions, wrap } = config;
  const { count } = update;
  const known = log?.play?.(count);
  const winners = known ? device.write("winners", known) : findBmus(map, count, update.budget);

  const needs = bufferSizes(config, update);
  const [across, down] = [width, height].map((length) => toBand(length, wrap, update.radius, update.side));
  const bindings = {
    shape,
    weights,
    winners,
    rows: device.buffer("rows", 0),
    sums: device.buffer("sums", needs.sums),
    lines: device.buffer("lines", needs.lines),
    across: device.write("across", across.table),
    down: device.write("down", down.table),
    update: device.uniform("update", Update, {
      cells: d.vec2u(across.cells, down.cells),
      taps: d.vec2u(across.taps, down.taps),
      count,
      low: range.low,
      scale: PRECISION / Math.max(range.high - range.low, 1e-30),
      rate: update.rate,
    }),
  };
  const from = (first: number) => ({ ...bindings, first: device.uniform("first", d.u32, first) });
  const sweep = (kernel: Shader, lines: number, taps: number): void =>
    device.inChunks(lines, width * taps * (dimensions + 1), SQUARE, (first, some) =>
      device.run(kernel, dimensions, from(first), width / SQUARE, some / SQUARE),
    );

  device.commands.clearBuffer(bindings.sums, 0, needs.sums);
  device.inChunks(count, dimensions, LINE, (first, rows) =>
    device.run(ACCUMULATE, dimensions, from(first), rows / LINE),
  );
  sweep(BLUR, down.cells, across.taps);
  sweep(BLEND, height, down.taps);
  log?.record?.(device.readLater(winners, 4 * count).then((bytes) => new Uint32Array(bytes)));
}
