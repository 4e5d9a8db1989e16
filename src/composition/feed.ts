import { hasPngSignature } from "fast-png";
import { cameraRaster } from "../sources/frames.ts";
import type { FramePixels } from "../sources/jpeg.ts";
import { motionOf } from "../sources/moving/motion.ts";
import { readWorkingPng } from "../sources/picture.ts";
import { type Raster, rasterWith } from "../sources/source.ts";

/** The camera's latest frame, a JPEG. Plain data. */
export interface Feed {
  readonly frame: Uint8Array;
  /** In version 1's takes the frames are small PNGs, and how much each pixel has moved is counted by frames, here. */
  readonly motion?: Uint8Array;
}

const rasters = new WeakMap<Feed, Raster>();

/** The feed once another frame has come in, whose `pixels` may be known. It throws if the frame cannot be read. */
export function nextFeed(last: Feed | null, frame: Uint8Array, pixels?: FramePixels): Feed {
  const small = hasPngSignature(frame) ? readWorkingPng(frame) : undefined;
  const feed = { frame, motion: small && motionOf(small, last ? rasterOfFeed(last) : undefined) };
  rasters.set(feed, small ? { ...small, motion: feed.motion } : cameraRaster(frame, pixels));
  return feed;
}

/** What the `live` source shows. */
export function rasterOfFeed(feed: Feed): Raster {
  const { frame, motion } = feed;
  if (!rasters.has(feed))
    rasters.set(feed, motion ? { ...readWorkingPng(frame), motion } : cameraRaster(frame));
  return rasters.get(feed)!;
}

/** Gives a feed's frame a sharper picture to be drawn from. */
export function sharpenFeed(feed: Feed, sharp: ImageBitmap): void {
  const raster = rasterOfFeed(feed);
  const { width, height, rgba, jpeg } = raster;
  rasters.set(
    feed,
    rasterWith({ width, height, rgba, jpeg, sharp }, () => raster.heights),
  );
}
