import { countFrames, readFps, readSize, type Shot } from "../../render/shot.ts";
import type { RenderOptions } from "../../cli/render.ts";

/** Frames from `from` up to, but not including, `to`. */
export interface Range {
  readonly from: number;
  readonly to: number;
}

/** The flags that every moving format takes. */
export const FILM_FLAGS = [
  "size",
  "fps",
  "seconds",
  "at",
  "loop",
  "frames",
  "supersample",
  "blur",
  "allowFlashes",
  "jobs",
  "farm",
  "farmCommand",
] as const;

/** The shot that the flags describe, over a format's own defaults. */
export function readShot(options: RenderOptions, defaults: Partial<RenderOptions> = {}): Shot {
  const { size = "1920x1080", fps: rate = "30", seconds = 15, ...given } = { ...defaults, ...options };
  const { at, loop = false, supersample = 1, blur = 1, transparent = false } = given;
  const fps = readFps(rate);
  return {
    ...readSize(size),
    fps,
    frames: countFrames(seconds, fps),
    at,
    loop,
    supersample,
    blur,
    transparent,
  };
}

/** The frames that `--frames` asks for; either end may be left out. */
export function readRange({ frames: typed = ":" }: RenderOptions, { frames }: Shot): Range {
  const match = /^\s*(\d*)\s*:\s*(\d*)\s*$/.exec(typed);
  if (!match) throw new Error(`--frames takes A:B, such as 0:300, not "${typed}".`);
  const [from, to] = [Number(match[1]), Number(match[2] || frames)];
  if (Math.max(from + 1, to) > frames) {
    throw new Error(
      `--frames ${typed} goes past the end of the whole, which is 0:${frames}. Raise --seconds.`,
    );
  }
  if (from >= to) throw new Error(`--frames ${typed} holds no frame: B is left out, so it must be above A.`);
  return { from, to };
}

/** Such as `300 frames at 1920x1080`. */
export const describeShot = ({ width, height }: Shot, { from, to }: Range): string =>
  `${to - from} frames at ${width}x${height}`;
