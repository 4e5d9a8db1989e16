import type { FrameEncoder } from "ccapture.js";
import { GifFileEncoder } from "../../export/browser/gif-encoder.ts";
import { yuvReader } from "../../export/browser/pixels.ts";
import { canEncode, VideoFileEncoder } from "../../export/browser/video-encoder.ts";
import { ZipEncoder } from "../../export/browser/zip-encoder.ts";
import type { VideoEncoding } from "../../export/renderer.ts";
import { BROWSER_H264, checkSize, EVEN, type Shot } from "../../render/shot.ts";
import type { DiskFile } from "./disk.ts";

/** One kind of file that the Record dialog makes. */
interface VideoFormat {
  readonly mime: string;
  /** Refuses a shot that the format or this browser cannot take. */
  check(shot: Shot): void | Promise<void>;
  create(shot: Shot, file: DiskFile): FrameEncoder;
}

/** A GIF is made in memory, at up to a byte a pixel. */
const MAX_GIF_PIXELS = 400e6;

function encoded(container: VideoEncoding["container"], title: string, other: string): VideoFormat {
  return {
    mime: `video/${container}`,
    async check(shot) {
      checkSize(shot, title, EVEN);
      if (container === "mp4") checkSize(shot, title, BROWSER_H264, " WebM and somscape render go up to 8K.");
      if (await canEncode(shot, { container })) return;
      throw new Error(
        `This browser cannot encode ${title} at ${shot.width}x${shot.height}. Try ${other}, PNG frames or a smaller size.`,
      );
    },
    create: (shot, file) => new VideoFileEncoder(shot, { container }, yuvReader(shot), file.write),
  };
}

function checkGif(shot: Shot): void {
  checkSize(shot, "A GIF", { multiple: 1 });
  if (100 % shot.fps > 0)
    throw new Error("A GIF counts time in hundredths of a second. Choose 25 or 50 frames/s.");
  const most = Math.floor(MAX_GIF_PIXELS / (shot.width * shot.height));
  if (shot.frames > most)
    throw new Error(
      `At this size a GIF may have ${most} frames. Make it smaller or shorter, or use somscape render.`,
    );
}

/** By the file's ending. */
export const VIDEO_FORMATS: Readonly<Record<string, VideoFormat>> = {
  mp4: encoded("mp4", "MP4", "WebM"),
  webm: encoded("webm", "WebM", "MP4"),
  gif: { mime: "image/gif", check: checkGif, create: ({ fps }, file) => new GifFileEncoder(fps, file.write) },
  zip: {
    mime: "application/zip",
    check: (shot) => checkSize(shot, "A frame", { multiple: 1 }),
    create: (_, file) => new ZipEncoder(file.write),
  },
};
