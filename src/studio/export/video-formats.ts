import type { FrameEncoder } from "ccapture.js";
import { GifFileEncoder } from "../../export/browser/gif-encoder.ts";
import { yuvReader } from "../../export/browser/pixels.ts";
import { canEncode, VideoFileEncoder } from "../../export/browser/video-encoder.ts";
import { ZipEncoder } from "../../export/browser/zip-encoder.ts";
import { type CodecName, FORMATS } from "../../export/formats.ts";
import { checkSize, type Shot } from "../../render/shot.ts";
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

function encoded(codec: CodecName, title: string, other: string): VideoFormat {
  return {
    mime: `video/${FORMATS[codec].containers[0]}`,
    async check(shot) {
      checkSize(
        shot,
        title,
        FORMATS[codec].sizes,
        codec === "h264" ? " WebM and somscape render go up to 8K." : "",
      );
      if (await canEncode(shot, { codec })) return;
      throw new Error(
        `This browser cannot encode ${title} at ${shot.width}x${shot.height}. Try ${other}, PNG frames or a smaller size.`,
      );
    },
    create: (shot, file) => new VideoFileEncoder(shot, { codec }, yuvReader(shot), file.write),
  };
}

function checkGif(shot: Shot): void {
  checkSize(shot, FORMATS.gif.title, FORMATS.gif.sizes);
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
  mp4: encoded("h264", "MP4", "WebM"),
  webm: encoded("vp9", "WebM", "MP4"),
  gif: { mime: "image/gif", check: checkGif, create: ({ fps }, file) => new GifFileEncoder(fps, file.write) },
  zip: {
    mime: "application/zip",
    check: (shot) => checkSize(shot, FORMATS.png.title, FORMATS.png.sizes),
    create: (_, file) => new ZipEncoder(file.write),
  },
};
