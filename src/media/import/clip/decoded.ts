import { pixelSize } from "../../../sources/bounds.ts";
import { CLIP_SIDE } from "../../../sources/clip.ts";
import type { Size } from "../../../render/shot.ts";

/** A frame at its stored size, with its start and its end in seconds. The canvas is good until the next frame. */
export interface DecodedFrame {
  readonly canvas: OffscreenCanvas;
  readonly start: number;
  readonly end: number;
}

/** A stretch of sound: left and right samples in turn, from -1 to 1, and the second at which they start. */
export interface DecodedSound {
  readonly samples: Float32Array;
  readonly rate: number;
  readonly start: number;
}

/** Footage that has been opened, whatever its format. */
export interface Decoded {
  readonly frames: AsyncIterable<DecodedFrame>;
  readonly sound?: AsyncIterable<DecodedSound>;
  /** Whether a frame may have clear pixels. */
  readonly transparent: boolean;
  /** Whether its frames are HDR, which a browser brings down to SDR much darker than they look. */
  readonly hdr?: boolean;
  /** The share of the whole that is done after so many frames, or seconds. */
  shareAt(frames: number, seconds: number): number;
}

/** The size at which frames of some size are stored. */
export const storedSize = (size: Size): Size =>
  pixelSize(size, Math.min(CLIP_SIDE, Math.max(size.width, size.height)));
