import type { Canvas } from "../../render/screen.ts";
import type { Film } from "../film.ts";
import type { Size } from "../../render/shot.ts";
import type { Moment } from "../../sketch/run/moment.ts";
import { FrameAverager } from "./frame-averager.ts";
import { rgbaReader } from "./pixels.ts";

/** What moments are drawn on: a `Surface`. */
export interface DrawTarget {
  readonly canvas: HTMLCanvasElement;
  resize(size: Size): void;
  draw(
    moment: Moment,
    options: { tile?: { of: Size; x: number; y: number }; transparent?: boolean },
  ): Promise<unknown>;
}

/** Draws a frame of a film. The canvas is good until the next call. */
export type FrameDrawer = (frame: number) => Promise<Canvas>;

/** The share of a frame's time that motion blur spans: a film camera's 180° shutter. */
const SHUTTER = 0.5;
/** A large frame is drawn in tiles of at most this side, which any graphics device takes. */
export const MAX_TILE = 4096;

/** Gives a function that draws a film's frames, with the shot's supersampling and motion blur. */
export function createFrameDrawer(film: Pick<Film, "shot" | "moment">, target: DrawTarget): FrameDrawer {
  const { width, height, supersample = 1, blur = 1, transparent = false } = film.shot;
  if (supersample === 1 && blur === 1) {
    target.resize({ width, height });
    return async (frame) => {
      await target.draw(film.moment(frame), { transparent });
      return target.canvas;
    };
  }

  const split = (side: number): number =>
    Math.ceil(side / Math.ceil(side / Math.floor(MAX_TILE / supersample)));
  const enlarge = (size: Size): Size => ({
    width: size.width * supersample,
    height: size.height * supersample,
  });
  const tile = { width: split(width), height: split(height) };
  const averager = new FrameAverager(film.shot, supersample);
  const read = rgbaReader(enlarge(tile), transparent);
  target.resize(enlarge(tile));
  return async (frame) => {
    for (let sample = 0; sample < blur; sample++) {
      const moment = film.moment(frame + (SHUTTER * sample) / blur);
      for (let top = 0; top < height; top += tile.height) {
        for (let left = 0; left < width; left += tile.width) {
          const place = { of: enlarge(film.shot), x: left * supersample, y: top * supersample };
          await target.draw(moment, { tile: place, transparent });
          averager.add(await read(target.canvas), tile, left, top);
        }
      }
    }
    return averager.average(blur);
  };
}
