// What a tile looks like, as numbers: enough to tell a blank one, a near copy, and which belong side by side.

import { writeLab } from "../../math/color.ts";
import { arrange } from "../../som/index.ts";

/** The pixels along each side of a look. */
export const LOOK_SIDE = 48;
/** The OKLab distance at which a pixel stands out from the ground, and the share that must. */
const [MARKED, LEAST_MARKED] = [0.04, 0.03];
/** The blocks along each side of the coarser look that tiles are laid out by. */
const BLOCKS = 4;
/** Hue counts for more than its size in OKLab, where lightness would decide nearly everything. */
const WEIGHTS = [1, 2, 2];

/** An OKLab color for each pixel of a picture that has been scaled to a small square. */
export type TileFeatures = Float32Array;

export function lookOf(rgba: Uint8ClampedArray): TileFeatures {
  const look = new Float32Array((3 * rgba.length) / 4);
  for (let i = 0; i < rgba.length / 4; i++)
    writeLab(rgba[4 * i], rgba[4 * i + 1], rgba[4 * i + 2], look, 3 * i);
  return look;
}

/** How far each pixel is from the picture's median color. */
function marksOf(look: TileFeatures): number[] {
  const length = look.length / 3;
  const ground = [0, 1, 2].map((channel) => look.filter((_, i) => i % 3 === channel).sort()[length >> 1]);
  return Array.from({ length }, (_, pixel) =>
    Math.hypot(...ground.map((value, i) => look[3 * pixel + i] - value)),
  );
}

/** Whether nearly all of a picture is one color. */
export const isBlank = (look: TileFeatures): boolean =>
  marksOf(look).filter((mark) => mark > MARKED).length < LEAST_MARKED * LOOK_SIDE ** 2;

/** The distance between a picture and its median color. */
export const contrastOf = (look: TileFeatures): number => Math.hypot(...marksOf(look)) / LOOK_SIDE;

/** The root mean square of the OKLab distances between two pictures' pixels. */
export function distanceBetween(a: TileFeatures, b: TileFeatures): number {
  return Math.sqrt(a.reduce((sum, value, i) => sum + (value - b[i]) ** 2, 0) / (a.length / 3));
}

function coarsely(look: TileFeatures): Float32Array {
  const [row, size] = [new Float32Array(3 * BLOCKS * BLOCKS), LOOK_SIDE / BLOCKS];
  look.forEach((value, i) => {
    const [pixel, channel] = [Math.floor(i / 3), i % 3];
    const block = BLOCKS * Math.floor(pixel / LOOK_SIDE / size) + Math.floor((pixel % LOOK_SIDE) / size);
    row[3 * block + channel] += (WEIGHTS[channel] * value) / (size * size);
  });
  return row;
}

/** The grid of a sheet, and the tiles that must stay on their cells. */
export interface SheetGrid {
  readonly across: number;
  readonly cells: number;
  readonly pins?: readonly (readonly [tile: number, cell: number])[];
}

/** Each tile's cell, in reading order, with like looks side by side. */
export function layOut(looks: readonly TileFeatures[], { across, cells, pins = [] }: SheetGrid): Uint32Array {
  const height = Math.ceil(cells / across);
  return arrange(looks.map(coarsely), {
    width: across,
    height,
    dimensions: 3 * BLOCKS * BLOCKS,
    mask: Array.from({ length: across * height }, (_, cell) => cell < cells),
    pins,
  });
}
