import type { Film } from "../film.ts";
import type { Size } from "../../render/shot.ts";
import type { Moment } from "../../sketch/run/moment.ts";
import { Exposure } from "./exposure.ts";
import { type Canvas, rgbaReader } from "./pixels.ts";

/** What moments are drawn on: a `Surface`. */
export interface Easel {
  readonly canvas: HTMLCanvasElement;
  resize(size: Size): void;
  draw(
    moment: Moment,
    options: { tile?: { of: Size; x: number; y: number }; transparent?: boolean },
  ): Promise<unknown>;
}

/** Draws a frame of a film. The canvas is good until the next call. */
export type Camera = (frame: number) => Promise<Canvas>;

/** The share of a frame's time that motion blur spans: a film camera's 180° shutter. */
const SHUTTER = 0.5;
/** A large frame is drawn in tiles of at most this side, which any graphics device takes. */
export const MAX_TILE = 4096;

/** Points a camera at a film, with the shot's supersampling and motion blur. */
export function createCamera(film: Pick<Film, "shot" | "moment">, easel: Easel): Camera {
  const { width, height, supersample = 1, blur = 1, transparent = false } = film.shot;
  if (supersample === 1 && blur === 1) {
    easel.resize({ width, height });
    return async (frame) => {
      await easel.draw(film.moment(frame), { transparent });
      return easel.canvas;
    };
  }

  const split = (side: number): number =>
    Math.ceil(side / Math.ceil(side / Math.floor(MAX_TILE / supersample)));
  const enlarge = (size: Size): Size => ({
    width: size.width * supersample,
    height: size.height * supersample,
  });
  const tile = { width: split(width), height: split(height) };
  const exposure = new Exposure(film.shot, supersample);
  const read = rgbaReader(enlarge(tile), transparent);
  easel.resize(enlarge(tile));
  return async (frame) => {
    for (let sample = 0; sample < blur; sample++) {
      const moment = film.moment(frame + (SHUTTER * sample) / blur);
      for (let top = 0; top < height; top += tile.height) {
        for (let left = 0; left < width; left += tile.width) {
          const place = { of: enlarge(film.shot), x: left * supersample, y: top * supersample };
          await easel.draw(moment, { tile: place, transparent });
          exposure.add(await read(easel.canvas), tile, left, top);
        }
      }
    }
    return exposure.develop(blur);
  };
}
