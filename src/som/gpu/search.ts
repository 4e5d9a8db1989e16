import { d } from "typegpu";
import type { Shader } from "./device.ts";
import type { MapBuffers } from "./map-buffers.ts";
import { boxesLayout, fitBoxes } from "./shaders/boxes.ts";
import { find, findLayout } from "./shaders/find.ts";
import { LEAF, LINE, Search, SQUARE } from "./shaders/layouts.ts";

const FIT: Shader = { layout: boxesLayout, make: fitBoxes };
const FIND: Shader = { layout: findLayout, make: find };

/** The most boxes that the search tests for a row, by what the BMUs are for. */
export const BUDGETS = { exact: 0xffff_ffff, training: 1024, drawing: 0 } as const;
/** About how many nodes the first, coarse look reads. */
const COARSE_NODES = 256;

/** Finds the BMUs of the first `count` loaded rows, and gives the buffer that holds them. */
export function findBmus(map: MapBuffers, count: number, budget: number): GPUBuffer {
  const { context, config, shape, weights, levels } = map;
  const { device } = context;
  const { width, height, dimensions } = config;
  const bindings = {
    shape,
    weights,
    boxes: device.buffer("boxes", 8 * dimensions * (levels.at(-1)!.z + 1)),
    rows: device.buffer("rows", 0),
    winners: device.buffer("winners", 4 * count),
    unsure: device.buffer("unsure", 4 * (count + 1)),
  };
  for (const [index, { x, y }] of budget > 0 ? levels.entries() : []) {
    const level = device.uniform(`level ${index}`, d.u32, index);
    device.run(FIT, dimensions, { ...bindings, level }, x / SQUARE, y / SQUARE);
  }

  const stride = Math.ceil(
    Math.max(Math.sqrt((width * height) / COARSE_NODES), Math.max(width, height) / COARSE_NODES),
  );
  const cost = (boxes: number): number =>
    dimensions * Math.min(width * height, 2 * COARSE_NODES + LEAF * LEAF * boxes);
  const look = (boxes: number, again: boolean): void =>
    device.inChunks(count, cost(boxes), LINE, (first, rows) => {
      const search = device.uniform("search", Search, {
        first,
        count: rows,
        stride,
        budget: boxes,
        again: Number(again),
      });
      device.run(FIND, dimensions, { ...bindings, search }, rows / LINE);
    });

  // An exact search may read every node, so few rows fit in a submission. A short search goes first, since on an
  // ordered map it finds every BMU.
  if (budget < BUDGETS.exact || cost(budget) <= cost(BUDGETS.training)) look(budget, false);
  else {
    device.commands.clearBuffer(bindings.unsure, 0, 4);
    look(BUDGETS.training, false);
    if (context.read(bindings.unsure, 1)?.[0]) look(budget, true);
  }
  return bindings.winners;
}
