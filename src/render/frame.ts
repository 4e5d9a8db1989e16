import type { Size } from "./shot.ts";
import { seenIn, turned } from "../sketch/eye.ts";
import type { View } from "../sketch/view.ts";
import type { Bounds } from "../sources/source.ts";

/** Where source units land on the canvas: a point is multiplied by `scale`, turned, and moved by `left` and `top`. */
export interface Frame extends Size {
  readonly scale: number;
  /** Clockwise, in radians. */
  readonly turn: number;
  readonly left: number;
  readonly top: number;
  /** The upright rectangle around all that this canvas shows, in source units. */
  readonly seen: Bounds;
}

/** Puts a canvas over part of a larger picture, for prints drawn in tiles. */
export interface Tile {
  /** The size of the whole picture. */
  readonly of: Size;
  readonly x: number;
  readonly y: number;
}

/** The frame of a canvas that shows a view through its eye, or one tile of that. */
export function createFrame(view: View, { width, height }: Size, { of, x, y }: Tile): Frame {
  const { eye, visible } = view;
  const scale = (eye.zoom * of.width) / visible.width;
  const middle = turned(
    { x: visible.left + eye.x / view.scale, y: visible.top + eye.y / view.scale },
    eye.turn,
  );
  const part = {
    left: x / of.width,
    top: y / of.height,
    width: width / of.width,
    height: height / of.height,
  };
  // Rounding away the last bits keeps a picture that should start on a pixel's edge exactly there.
  const place = (pixels: number): number => Math.round(pixels * 2 ** 20) / 2 ** 20;
  return {
    width,
    height,
    scale,
    turn: eye.turn,
    left: place(of.width / 2 - middle.x * scale) - x,
    top: place(of.height / 2 - middle.y * scale) - y,
    seen: seenIn(view, part),
  };
}

/** A frame's turn as the columns of a matrix. */
export function turnMatrix({ turn }: Frame): [number, number, number, number] {
  const [along, across] = [Math.cos(turn), Math.sin(turn)];
  return [along, across, -across, along];
}

/** A point of the canvas in source units. */
export function toSource({ scale, turn, left, top }: Frame, x: number, y: number): number[] {
  const point = turned({ x: x - left, y: y - top }, -turn);
  return [point.x / scale, point.y / scale];
}

/** Turns what a 2-D context draws next as the frame is turned. */
export function turnContext(context: CanvasRenderingContext2D, { turn, left, top }: Frame): void {
  if (turn === 0) return;
  context.translate(left, top);
  context.rotate(turn);
  context.translate(-left, -top);
}
