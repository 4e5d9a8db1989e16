import { MAX_CLIP_SECONDS } from "./clip.ts";

export const MAX_CLIP_SIDE = 8192;

export const CUT_SHORT = "it is cut short or damaged. Copy or export it again";

/** Why a clip of this length and size is refused, if it is. */
export function overLimit(seconds: number, width: number, height: number): string | undefined {
  if (seconds > MAX_CLIP_SECONDS + 1)
    return `at ${Math.ceil(seconds / 60)} minutes it is over the limit of ${MAX_CLIP_SECONDS / 60} minutes for a clip. Trim it first`;
  if (Math.max(width, height) > MAX_CLIP_SIDE)
    return `at ${width}×${height} pixels it is over the limit of ${MAX_CLIP_SIDE} a side for a clip. Scale it down first`;
  return undefined;
}

export const isHd = (width: number, height: number): boolean => Math.min(width, height) >= 720;
