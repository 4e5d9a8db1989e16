/** A size in pixels. */
export interface Size {
  readonly width: number;
  readonly height: number;
}

/** One screen's part of a wall of screens that are all the same shape. */
export interface Slice {
  /** From 1, along the top row and then down. */
  readonly number: number;
  readonly columns: number;
  readonly rows: number;
  /** The share of its width, or of its height, that it has in common with each neighbor. */
  readonly overlap: number;
  /** The projector's gamma. Without it, the overlaps are not blended. */
  readonly gamma?: number;
}

/** How a piece is filmed. With the scene, it decides every pixel of every frame. */
export interface Shot extends Size {
  readonly fps: number;
  /** The length of the whole film. */
  readonly frames: number;
  /** Seconds to skip. Without it a film starts at once, and a loop where it looks best. */
  readonly at?: number;
  readonly loop?: boolean;
  /** Draws this many times larger each way, and averages down. */
  readonly supersample?: number;
  /** Moments averaged into each frame. */
  readonly blur?: number;
  /** Leaves out the ground color. */
  readonly transparent?: boolean;
  /** The part of a wall that the frame is. */
  readonly slice?: Slice;
  /** In order, the frames that repeat the one before, because they would flash. */
  readonly held?: readonly number[];
}

/** The sizes that a format can take. */
export interface SizeRule {
  readonly multiple: number;
  readonly maxPixels?: number;
}

export const MIN_SIDE = 16;
export const MAX_SIDE = 8192;
/** Six hours. */
export const MAX_SECONDS = 21_600;
export const MAX_FPS = 240;

const NAMED_SIZES: Readonly<Record<string, string>> = {
  "720p": "1280x720",
  "1080p": "1920x1080",
  "4k": "3840x2160",
  "8k": "7680x4320",
};

/** Reads `1920x1080`, or a name such as `4k`. */
export function readSize(typed: string): Size {
  const text = typed.trim().toLowerCase();
  const match = /^(\d+)\s*[x×*]\s*(\d+)$/.exec(Object.hasOwn(NAMED_SIZES, text) ? NAMED_SIZES[text] : text);
  const size = { width: Number(match?.[1]), height: Number(match?.[2]) };
  if (size.width > 0 && size.height > 0) return size;
  const names = Object.keys(NAMED_SIZES).join(", ");
  throw new Error(`The size must be pixels such as 1920x1080, or one of ${names}, not "${typed}".`);
}

/** Reads a frame rate. 23.976, 29.97 and 59.94 stand for the exact broadcast rates, such as 60000/1001. */
export function readFps(typed: string): number {
  const [top, bottom = "1", ...rest] = typed.split("/");
  const fps = Number(top) / Number(bottom);
  if (rest.length > 0 || !(fps >= 1 && fps <= MAX_FPS)) {
    throw new Error(`The frame rate must be a number from 1 to ${MAX_FPS}, not "${typed}".`);
  }
  return (
    [24_000, 30_000, 48_000, 60_000, 120_000].map((n) => n / 1001).find((n) => Math.abs(n - fps) < 0.005) ??
    fps
  );
}

/** The number of frames nearest to a length. */
export function countFrames(seconds: number, fps: number): number {
  const frames = Math.round(seconds * fps);
  if (frames >= 1 && seconds <= MAX_SECONDS) return frames;
  throw new Error(`The length must be from one frame to ${MAX_SECONDS} seconds, not ${seconds} seconds.`);
}

/** The size that obeys a rule and is nearest to one wanted, in about the same proportions. */
function nearestSize({ width, height }: Size, { multiple, maxPixels = Infinity }: SizeRule): Size {
  const scale = Math.min(1, MAX_SIDE / Math.max(width, height), Math.sqrt(maxPixels / (width * height)));
  const fit = (round: (x: number) => number): Size => {
    const side = (length: number): number =>
      Math.max(MIN_SIDE, round((length * scale) / multiple) * multiple);
    return { width: side(width), height: side(height) };
  };
  const rounded = fit(Math.round);
  return rounded.width * rounded.height <= maxPixels ? rounded : fit(Math.floor);
}

/** Whether a size obeys a rule. */
export function fits(size: Size, rule: SizeRule): boolean {
  const { width, height } = nearestSize(size, rule);
  return width === size.width && height === size.height;
}

/** Refuses a size that a format cannot take, naming the nearest that it can. */
export function checkSize(size: Size, format: string, rule: SizeRule, advice = ""): void {
  if (fits(size, rule)) return;
  const { width, height } = nearestSize(size, rule);
  const odd = size.width % rule.multiple > 0 || size.height % rule.multiple > 0;
  const cause = odd
    ? `its sides must divide by ${rule.multiple}`
    : `that is too ${width * height < size.width * size.height ? "large" : "small"}`;
  throw new Error(
    `${format} cannot be ${size.width}x${size.height}: ${cause}. The nearest size that works is ${width}x${height}.${advice}`,
  );
}
