import { MINIATURE } from "somscape";
import { LOOK } from "./works.ts";

export const QUALITIES = ["color", "light", "layout", "texture", "columns"] as const;
export type Quality = (typeof QUALITIES)[number];

const POINTS = MINIATURE * MINIATURE;
/** Hue counts for more than its size in OKLab, where lightness would decide nearly everything. */
const HUE = 2.2;

/** A miniature's mean OKLab color. */
export function meanOf(look: Float32Array): number[] {
  const mean = [0, 0, 0];
  for (let i = 0; i < LOOK; i++) mean[i % 3] += look[i] / POINTS;
  return mean;
}

/** How a miniature's lightness differs from its mean, in three by three blocks. */
function layoutOf(look: Float32Array, lightness: number): number[] {
  const blocks = Array.from({ length: 9 }, () => -lightness);
  for (let point = 0; point < POINTS; point++) {
    const [x, y] = [point % MINIATURE, Math.floor(point / MINIATURE)];
    const block = 3 * Math.floor((3 * y) / MINIATURE) + Math.floor((3 * x) / MINIATURE);
    blocks[block] += (9 * look[3 * point]) / POINTS;
  }
  return blocks;
}

/** How sharply a miniature's lightness changes across and down. */
function textureOf(look: Float32Array): number[] {
  let [across, down] = [0, 0];
  for (let point = 0; point < POINTS; point++) {
    if (point % MINIATURE > 0) across += Math.abs(look[3 * point] - look[3 * point - 3]);
    if (point >= MINIATURE) down += Math.abs(look[3 * point] - look[3 * (point - MINIATURE)]);
  }
  return [(7 * across) / POINTS, (7 * down) / POINTS];
}

/** The row that a work is sorted by. Each has some color in it, which settles ties and keeps the wall smooth. */
export function rowOf(quality: Quality, look: Float32Array, columns: readonly number[]): number[] {
  const [lightness, a, b] = meanOf(look);
  const color = (weight: number): number[] => [weight * lightness, weight * HUE * a, weight * HUE * b];
  if (quality === "light") return [lightness, 0.5 * a, 0.5 * b];
  if (quality === "layout") return [...color(1.6), ...layoutOf(look, lightness)];
  if (quality === "texture") return [...color(0.8), ...textureOf(look)];
  if (quality === "columns" && columns.length > 0) return [...color(0.3), ...columns];
  return color(1);
}
