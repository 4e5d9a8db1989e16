import { motionOf } from "../sources/moving/motion.ts";
import { readWorkingPng } from "../sources/picture.ts";
import type { Raster } from "../sources/source.ts";

/** The latest frame of a camera or a video, and how much each pixel has moved. Plain data. */
export interface Feed {
  readonly frame: Uint8Array;
  readonly motion: Uint8Array;
}

const rasters = new WeakMap<Feed, Raster>();

/** The feed once another frame, a small PNG, has come in. It throws if the frame cannot be read. */
export function nextFeed(last: Feed | null, frame: Uint8Array): Feed {
  const raster = readWorkingPng(frame);
  const feed = { frame, motion: motionOf(raster, last ? rasterOfFeed(last) : undefined) };
  rasters.set(feed, { ...raster, motion: feed.motion });
  return feed;
}

/** What the `live` source shows. */
export function rasterOfFeed(feed: Feed): Raster {
  if (!rasters.has(feed)) rasters.set(feed, { ...readWorkingPng(feed.frame), motion: feed.motion });
  return rasters.get(feed)!;
}

/** Gives a feed's frame a sharper picture to be drawn from. */
export function sharpenFeed(feed: Feed, sharp: ImageBitmap): void {
  rasters.set(feed, { ...rasterOfFeed(feed), sharp });
}
