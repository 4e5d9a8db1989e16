// Ways of moving a lattice that are not learning. Each changes, in place, weights that begin with x and y.

import { cos, sin } from "../../math/portable.ts";
import { clamp } from "../../math/scalar.ts";
import type { Som } from "../../som/index.ts";
import type { Bounds } from "../../sources/source.ts";
import { scratch } from "../scratch.ts";

type CurrentShape = Pick<Som, "width" | "height" | "size" | "dimensions">;

/**
 * One tick of a tumble toward some target points. Nodes go on a curve, and those toward the angle `sweep` go last.
 * `done` runs from 0 to 1 over the tumble.
 */
export function tumble(
  weights: Float32Array,
  som: CurrentShape,
  target: Float32Array,
  sweep: number,
  done: number,
): void {
  const { width, size, dimensions } = som;
  const [across, down] = [cos(sweep), sin(sweep)];
  const curl = across > 0 ? 0.9 : -0.9;
  for (let node = 0, at = 0; node < size; node++, at += dimensions) {
    const place = across * ((node % width) / width - 0.5) + down * (node / size - 0.5);
    const t = clamp((done - 0.18 - 0.3 * place) / 0.62);
    const share = 0.17 * t * t * (1 - t);
    const dx = share * (target[2 * node] - weights[at]);
    const dy = share * (target[2 * node + 1] - weights[at + 1]);
    weights[at] += dx - curl * (1 - t) * dy;
    weights[at + 1] += dy + curl * (1 - t) * dx;
  }
}

/**
 * Draws nodes a `share` of the way to where a flat lattice would have them, which works twists out toward the
 * border. That lattice's middle is turned by about `swirl` radians.
 */
export function flatten(
  weights: Float32Array,
  som: CurrentShape,
  bounds: Bounds,
  swirl: number,
  share: number,
): void {
  const { width, height, dimensions } = som;
  for (let y = 0, at = 0; y < height; y++) {
    const v = (y + 0.5) / height - 0.5;
    for (let x = 0; x < width; x++, at += dimensions) {
      const u = (x + 0.5) / width - 0.5;
      const inner = (1 - 4 * u * u) * (1 - 4 * v * v);
      const turn = swirl * inner;
      const scale = 0.8 / Math.sqrt(1 + turn * turn);
      const pull = share * (0.25 + 1.5 * inner);
      weights[at] += pull * (bounds.left + bounds.width * (0.5 + scale * (u - turn * v)) - weights[at]);
      weights[at + 1] +=
        pull * (bounds.top + bounds.height * (0.5 + scale * (v + turn * u)) - weights[at + 1]);
    }
  }
}

/** Slides nodes along the lattice in slow eddies that never repeat. Its border stays, and so do its folds. */
export function drift(weights: Float32Array, som: CurrentShape, speed: number, time: number): void {
  const { width, height, size, dimensions } = som;
  const side = Math.sqrt(size);
  // The flow is the curl of a product of two waves, so it neither gathers nodes nor thins them.
  const wave = (count: number, phase: number): Float32Array =>
    new Float32Array(count).map(
      (_, i) =>
        sin((Math.PI * i) / (count - 1)) * sin((11 * i) / side + phase + sin((6 * i) / side - 0.62 * phase)),
    );
  const [across, down] = [wave(width, 0.23 * time), wave(height, 2 - 0.171 * time)];
  const [still, row, scale] = [scratch(weights), dimensions * width, (speed * size) / 4];
  for (let y = 1; y < height - 1; y++) {
    for (let x = 1, at = y * row + dimensions; x < width - 1; x++, at += dimensions) {
      const u = scale * across[x] * (down[y + 1] - down[y - 1]);
      const v = scale * down[y] * (across[x - 1] - across[x + 1]);
      for (let i = at; i < at + 2; i++)
        weights[i] +=
          u * (still[i + dimensions] - still[i - dimensions]) + v * (still[i + row] - still[i - row]);
    }
  }
}
