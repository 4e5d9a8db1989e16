import type { Size } from "./shot.ts";
import type { View } from "../sketch/view.ts";

/** Where source units land on the canvas, in pixels: `x * scale + left`. */
export interface Frame extends Size {
  readonly scale: number;
  readonly left: number;
  readonly top: number;
}

/** Puts a canvas over part of a larger picture, for prints drawn in tiles. */
export interface Tile {
  /** The size of the whole picture. */
  readonly of: Size;
  readonly x: number;
  readonly y: number;
}

/** The frame of a canvas that shows a view, or one tile of it. */
export function createFrame(view: View, { width, height }: Size, tile: Tile): Frame {
  const scale = tile.of.width / view.visible.width;
  return {
    width,
    height,
    scale,
    left: -view.visible.left * scale - tile.x,
    top: -view.visible.top * scale - tile.y,
  };
}
