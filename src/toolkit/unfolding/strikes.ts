// Learning made visible: a sample shows as a spark, and sends a ripple through the lattice from the node that it strikes.

import type { Dots } from "../../sketch/painter.ts";
import { exp } from "../../math/portable.ts";
import type { Som } from "../../som/index.ts";
import type { Source } from "../../sources/source.ts";
import type { Lattice } from "../geometry/lattice.ts";

/** The latest samples and their ripples. They belong in the piece's state. */
export interface Strikes {
  /** Each spark's x and y, its OKLab color, and its life, which falls from 1 to 0. */
  readonly sparks: Float32Array;
  /** The ripples' height at each node, about 1 on a young ring, and how fast that is changing. */
  readonly heights: Float32Array;
  readonly speeds: Float32Array;
}

const SPARK = 6;
/** This many sparks are lit each tick, and each lasts this many ticks. */
const [LIT, LIFE] = [8, 90];
/** Ticks between two ripples. */
const RIPPLE_TICKS = 45;

/** No sparks and no ripples yet. */
export const startStrikes = ({ width, height }: Lattice): Strikes => ({
  sparks: new Float32Array(SPARK * LIT * LIFE),
  heights: new Float32Array(width * height),
  speeds: new Float32Array(width * height),
});

/** One step of the damped wave equation, at the same speed across a lattice of any size. */
function spread({ heights, speeds }: Strikes, { width, height }: Lattice): void {
  const stiffness = Math.min(0.4, 1.1e-5 * width * height);
  for (let y = 0, node = 0; y < height; y++) {
    const [up, down] = [y > 0 ? width : 0, y < height - 1 ? width : 0];
    for (let x = 0; x < width; x++, node++) {
      const around =
        heights[x > 0 ? node - 1 : node] +
        heights[x < width - 1 ? node + 1 : node] +
        heights[node - up] +
        heights[node + down];
      speeds[node] = 0.99 * speeds[node] + stiffness * (around - 4 * heights[node]);
    }
  }
  for (let node = 0; node < heights.length; node++) heights[node] = 0.998 * heights[node] + speeds[node];
}

/** Pushes a lattice up around one node, and down in a ring around that. */
function push({ speeds }: Strikes, { width, height }: Lattice, node: number): void {
  const radius = Math.max(1.2, Math.sqrt(width * height) / 32);
  const [column, row, reach] = [node % width, Math.floor(node / width), Math.ceil(3 * radius)];
  for (let y = Math.max(0, row - reach); y <= Math.min(height - 1, row + reach); y++) {
    for (let x = Math.max(0, column - reach); x <= Math.min(width - 1, column + reach); x++) {
      const away = ((x - column) * (x - column) + (y - row) * (y - row)) / (radius * radius);
      speeds[y * width + x] += 1.6 * (1 - away) * exp(-away);
    }
  }
}

/** Shows a tick's training rows, which begin with x and y. */
export function strike(strikes: Strikes, som: Som, rows: Float32Array, source: Source, tick: number): void {
  const { sparks } = strikes;
  const { dimensions } = som;
  for (let at = SPARK - 1; at < sparks.length; at += SPARK) sparks[at] = Math.max(0, sparks[at] - 1 / LIFE);
  for (let i = 0; i < LIT && i * dimensions < rows.length; i++) {
    const at = SPARK * (LIT * (tick % LIFE) + i);
    source.colorAt(
      (sparks[at] = rows[i * dimensions]),
      (sparks[at + 1] = rows[i * dimensions + 1]),
      sparks,
      at + 2,
    );
    sparks[at + SPARK - 1] = 1;
  }
  if (tick % RIPPLE_TICKS === 0) push(strikes, som, som.bmu(rows.subarray(0, dimensions)));
  spread(strikes, som);
}

/** The sparks, for `paint.dots`. Those that sent out a ripple are the largest, and all that show on a settled lattice. */
export function sparkDots({ sparks }: Strikes, amount: number, loose: number): Dots {
  const every = loose > 0 ? 1 : LIT * RIPPLE_TICKS;
  const count = sparks.length / SPARK / every;
  const [points, color, opacity, size] = [2, 3, 1, 1].map((each) => new Float32Array(each * count));
  for (let i = 0, at = 0; i < count; i++, at += SPARK * every) {
    const life = sparks[at + SPARK - 1];
    const flash = Math.min(1, 12 * (1 - life)) * life;
    const large = (i * every) % (LIT * RIPPLE_TICKS) === 0;
    for (let k = 0; k < 2; k++) {
      points[2 * i + k] = sparks[at + k];
      color[3 * i + 1 + k] = 1.5 * sparks[at + 3 + k];
    }
    color[3 * i] = 0.72 + 0.28 * sparks[at + 2];
    opacity[i] = Math.min(1, 2.4 * amount) * flash * (large ? 1 : Math.min(1, 2.5 * loose));
    size[i] = (large ? 0.045 * flash * flash : 0.003 + 0.005 * flash * flash) * (0.5 + amount);
  }
  return { points, color, opacity, size, soft: 0.9, blend: "glow" };
}
