// Learning made visible: a sample shows as a spark, and sends a ripple through the lattice from the node that it strikes.

import type { Dots } from "../../sketch/painter.ts";
import { TICK_RATE } from "../../sketch/clock.ts";
import type { Som } from "../../som/index.ts";
import type { Source } from "../../sources/source.ts";
import type { Lattice } from "../geometry/lattice.ts";
import { type Impacts, impactsIn, startImpacts, stepImpacts } from "../impacts.ts";

/** The latest samples and their ripples. They belong in the piece's state. */
export interface Strikes {
  /** Each spark's x and y, its OKLab color, and its life, which falls from 1 to 0. */
  readonly sparks: Float32Array;
  /** The ripples' height at each node, about 1 on a young ring. */
  readonly heights: Float32Array;
  readonly impacts: Impacts;
}

const SPARK = 6;
/** This many sparks are lit each tick, and each lasts this many ticks. */
const [LIT, LIFE] = [8, 90];
/** Ticks between two ripples, and how many spread at a time. */
const [RIPPLE_TICKS, RIPPLES] = [45, 4];

/** No sparks and no ripples yet. */
export const startStrikes = ({ width, height }: Lattice): Strikes => ({
  sparks: new Float32Array(SPARK * LIT * LIFE),
  heights: new Float32Array(width * height),
  impacts: startImpacts(RIPPLES),
});

/** Raises a ring around each impact's node, with a trough on either side. It crosses a lattice of any size alike. */
function ripple({ impacts, heights }: Strikes, { width, height }: Lattice): void {
  const side = Math.sqrt(width * height);
  const thickness = Math.max(2.4, side / 16);
  heights.fill(0);
  for (const { node, age, strength } of impactsIn(impacts)) {
    const [column, row, front] = [node % width, Math.floor(node / width), 0.6 * side * age];
    const [reach, crest] = [Math.ceil(front + thickness), strength / Math.sqrt(0.3 + 7 * age)];
    for (let y = Math.max(0, row - reach); y < Math.min(height, row + reach); y++) {
      for (let x = Math.max(0, column - reach); x < Math.min(width, column + reach); x++) {
        const off = (Math.sqrt((x - column) * (x - column) + (y - row) * (y - row)) - front) / thickness;
        const within = 1 - off * off;
        if (within > 0) heights[y * width + x] += crest * within * within * (1 - 6 * off * off);
      }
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
  const land = () => ({ x: rows[0], y: rows[1], node: som.bmu(rows.subarray(0, dimensions)) });
  stepImpacts(strikes.impacts, tick, (RIPPLES * RIPPLE_TICKS) / TICK_RATE, land);
  ripple(strikes, som);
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
