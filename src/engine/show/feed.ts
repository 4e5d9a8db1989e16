import { readWorkingPng } from "../../sources/picture.ts";
import type { Raster } from "../../sources/source.ts";

/** The frames of a camera or a video, as far as the `live` source needs them. Plain data. */
export interface Feed {
  readonly frame: Uint8Array;
}

const rasters = new WeakMap<Feed, Raster>();

/** The feed once another frame, a small PNG, has come in. It throws if the frame cannot be read. */
export function nextFeed(_last: Feed | null, frame: Uint8Array): Feed {
  const feed = { frame };
  rasterOfFeed(feed);
  return feed;
}

/** What the `live` source shows. */
export function rasterOfFeed(feed: Feed): Raster {
  if (!rasters.has(feed)) rasters.set(feed, readWorkingPng(feed.frame));
  return rasters.get(feed)!;
}
