// Optical flow by Lucas and Kanade's method, from coarse to fine.

import { clamp } from "../../math/scalar.ts";
import type { Bounds, Raster } from "../source.ts";
import { shrink } from "./shrink.ts";

/** How far a picture has moved at each cell of a grid over it: x and y, as shares of its long side. */
export interface Flow {
  readonly width: number;
  readonly height: number;
  readonly moves: Float32Array;
}

/** A flow laid over a source. Its moves times `scale` are how far things go in a tick, in source units. */
export interface PlacedFlow extends Flow {
  readonly bounds: Bounds;
  readonly scale: number;
}

type FlowFrame = Pick<Raster, "width" | "height" | "rgba">;

/** A cell is this many pixels wide, and its window reaches this many past it. */
const [CELL, MARGIN] = [4, 1];
/** Where gradients are weaker than this, as on a blank wall or in noise, a cell keeps what a coarser one found. */
const DAMPING = 60_000;
/** The long side of the coarsest level, at most. */
const COARSEST = 24;

function grayOf({ rgba }: FlowFrame): Int16Array {
  const gray = new Int16Array(rgba.length / 4);
  for (let i = 0; i < gray.length; i++) gray[i] = rgba[4 * i] + 2 * rgba[4 * i + 1] + rgba[4 * i + 2];
  return gray;
}

/** No movement, on the grid that suits a frame. */
export function noFlow(frame: FlowFrame): Flow {
  const [width, height] = [Math.ceil(frame.width / CELL), Math.ceil(frame.height / CELL)];
  return { width, height, moves: new Float32Array(2 * width * height) };
}

/** The flow from one frame to the next, which are of one size. */
export function flowBetween(last: Raster, frame: Raster): Flow {
  const { width, height } = frame;
  const long = Math.max(width, height);
  const flow = noFlow(frame);
  if (Math.min(width, height) < 2 * CELL) return flow;
  const coarse = long > COARSEST ? flowBetween(shrink(last, long - 1), shrink(frame, long - 1)) : undefined;
  const [before, now] = [grayOf(last), grayOf(frame)];
  for (let row = 0, at = 0; row < flow.height; row++) {
    for (let column = 0; column < flow.width; column++, at += 2) {
      const parent = coarse
        ? 2 * (Math.min(row >> 1, coarse.height - 1) * coarse.width + Math.min(column >> 1, coarse.width - 1))
        : 0;
      const u = coarse ? coarse.moves[parent] * long : 0;
      const v = coarse ? coarse.moves[parent + 1] * long : 0;
      // The earlier frame is read at a whole number of pixels away, and the gradients give the rest.
      const dx = Math.round(u);
      const dy = Math.round(v);
      const left = Math.max(1, 1 + dx, CELL * column - MARGIN);
      const right = Math.min(width - 1, width - 1 + dx, CELL * (column + 1) + MARGIN);
      const bottom = Math.min(height - 1, height - 1 + dy, CELL * (row + 1) + MARGIN);
      let xx = DAMPING;
      let yy = DAMPING;
      let xy = 0;
      let xt = DAMPING * (u - dx);
      let yt = DAMPING * (v - dy);
      for (let y = Math.max(1, 1 + dy, CELL * row - MARGIN); y < bottom; y++) {
        for (let i = y * width + left, j = i - dy * width - dx; i < y * width + right; i++, j++) {
          const across = now[i + 1] - now[i - 1] + before[j + 1] - before[j - 1];
          const down = now[i + width] - now[i - width] + before[j + width] - before[j - width];
          const change = 4 * (before[j] - now[i]);
          xx += across * across;
          yy += down * down;
          xy += across * down;
          xt += across * change;
          yt += down * change;
        }
      }
      const determinant = xx * yy - xy * xy;
      flow.moves[at] = (dx + clamp((yy * xt - xy * yt) / determinant, -1.5, 1.5)) / long;
      flow.moves[at + 1] = (dy + clamp((xx * yt - xy * xt) / determinant, -1.5, 1.5)) / long;
    }
  }
  return flow;
}
