// The frames of clips and the pictures of folders, decoded as they are needed. Only the latest few are kept.

import { decode } from "@msgpack/msgpack";
import { hasPngSignature } from "fast-png";
import { clipOf, describeMissing, SEGMENT_FRAMES, segmentPath } from "./clip.ts";
import { collectionOf } from "./collection.ts";
import { type FramePixels, readJpeg } from "./jpeg.ts";
import type { Media } from "./media.ts";
import { movingRaster, readWorkingPng } from "./picture.ts";
import { Recent } from "./recent.ts";
import type { Raster } from "./source.ts";

/** One frame of a clip, or one picture of a folder. */
export interface FrameId {
  readonly media: Media;
  readonly index: number;
}

const segments = new Recent<Uint8Array[]>(16);
const clipFrames = new Recent<Raster>(32);
const folderPictures = new Recent<Raster>(6);
let readSegment: (path: string) => Uint8Array | undefined = () => undefined;

/** Says how to read a segment that nothing has fetched ahead. A step cannot wait, so this must block. */
export function setSegmentReader(read: typeof readSegment): void {
  readSegment = read;
}

/** The path of the segment that holds a clip's frame. A folder has none. */
export function segmentOf({ media, index }: FrameId): string | undefined {
  const clip = clipOf(media);
  return clip && segmentPath(clip, clip.segments[Math.floor(index / SEGMENT_FRAMES)]);
}

export const hasSegment = (path: string): boolean => segments.has([path]);

export const keepSegment = (path: string, read: () => Uint8Array): Uint8Array[] =>
  segments.get([path], () => decode(read()) as Uint8Array[]);

/** A frame as it is stored: a JPEG or a PNG. */
export function storedFrame(frame: FrameId): Uint8Array {
  const path = segmentOf(frame);
  if (!path) return collectionOf(frame.media)!.works[frame.index].closeUp;
  try {
    return keepSegment(path, () => readSegment(path)!)[frame.index % SEGMENT_FRAMES];
  } catch (cause) {
    throw new Error(`${describeMissing(frame.media.name)} Add the clip again.`, { cause });
  }
}

export const decodeFrame = (stored: Uint8Array): FramePixels =>
  hasPngSignature(stored) ? readWorkingPng(stored) : readJpeg(stored);

/** A camera's frame, whose `pixels` may be known. */
export const cameraRaster = (jpeg: Uint8Array, pixels = readJpeg(jpeg)): Raster =>
  Object.assign(movingRaster(pixels), { jpeg });

const cacheOf = ({ media }: FrameId): Recent<Raster> => (clipOf(media) ? clipFrames : folderPictures);

export const hasFrame = (frame: FrameId): boolean => cacheOf(frame).has([frame.media.bytes, frame.index]);

/** A frame's pixels. If another thread has `decoded` them, there is nothing left to do. */
export function rasterOfFrame(frame: FrameId, decoded?: FramePixels): Raster {
  const { media, index } = frame;
  return cacheOf(frame).get([media.bytes, index], () => {
    const raster = movingRaster(decoded ?? decodeFrame(storedFrame(frame)));
    return clipOf(media) ? raster : { ...raster, moving: undefined };
  });
}
