import { countFrames, readFps, readSize, type Shot } from "../../render/shot.ts";
import type { SettingOptions } from "../../server/setting-flags.ts";
import { readSlice, SLICE_FLAGS, type SliceOptions } from "./slices.ts";

/** The flags of `somscape render`. Sizes, rates and ranges are as typed: each format reads them its own way. */
export interface RenderOptions extends SettingOptions, SliceOptions {
  readonly output: string;
  readonly size?: string;
  readonly fps?: string;
  readonly seconds?: number;
  readonly at?: number;
  readonly loop?: boolean;
  readonly frames?: string;
  readonly codec?: string;
  readonly bitrate?: number;
  readonly audio?: string;
  readonly followBeat?: boolean;
  readonly supersample?: number;
  readonly blur?: number;
  readonly transparent?: boolean;
  readonly dpi?: number;
  readonly bleed?: string;
  readonly embedSource?: boolean;
  readonly pens?: number;
  readonly nib?: number;
  readonly allowFlashes?: boolean;
  readonly jobs?: number;
  readonly farm?: string;
  readonly farmCommand?: string;
  readonly split?: number;
  readonly browserFlag?: readonly string[];
  readonly quiet?: boolean;
}

/** Frames from `from` up to, but not including, `to`. */
export interface FrameRange {
  readonly from: number;
  readonly to: number;
}

const SHOT_FLAGS = ["size", "fps", "seconds", "at", "loop", "supersample", "blur"] as const;
/** The flags that every moving format takes. */
export const FILM_FLAGS = [
  ...SHOT_FLAGS,
  ...SLICE_FLAGS,
  "frames",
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
    slice: readSlice(options),
  };
}

/** The frames that `--frames` asks for; either end may be left out. */
export function readRange({ frames: typed = ":" }: RenderOptions, { frames }: Shot): FrameRange {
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
export const describeShot = ({ width, height }: Shot, { from, to }: FrameRange): string =>
  `${to - from} frames at ${width}x${height}`;
