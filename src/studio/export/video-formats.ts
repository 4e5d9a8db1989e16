import type { FrameEncoder } from "ccapture.js";
import { canEncodeSound } from "../../export/browser/audio-track.ts";
import { GifFileEncoder } from "../../export/browser/gif-encoder.ts";
import { yuvReader } from "../../export/browser/pixels.ts";
import { canEncode, VideoFileEncoder } from "../../export/browser/video-encoder.ts";
import { ZipEncoder } from "../../export/browser/zip-encoder.ts";
import { type CodecName, FORMATS } from "../../export/formats.ts";
import { request, ServerGone } from "../../live/work/request.ts";
import { checkSize, fits, type Shot } from "../../render/shot.ts";
import type { RecordingFile } from "./recording-file.ts";
import { ServerEncoder } from "./server-encoder.ts";

/** How a recording is encoded. */
export interface Encoding {
  readonly extension: string;
  create(this: void, file: RecordingFile): FrameEncoder;
}

/** A GIF is made in memory, at up to a byte a pixel. */
export const MAX_GIF_PIXELS = 400e6;

async function byFfmpeg(codec: CodecName, shot: Shot, sound: boolean): Promise<Encoding> {
  const { title, sizes, containers } = FORMATS[codec];
  const refuse = (): never => {
    throw new Error(
      `ffmpeg makes this ${title}, and needs the studio's server. Start that again, or choose WebM.`,
    );
  };
  checkSize(shot, title, sizes);
  await request("GET encoder", { codec }).catch((error) =>
    error instanceof ServerGone ? refuse() : Promise.reject(error),
  );
  return {
    extension: containers[0],
    create: ({ id }) => new ServerEncoder(id ?? refuse(), { codec, shot, sound }),
  };
}

/** As in `somscape render`, H.264 comes from ffmpeg where the browser cannot make it, or its sound. */
async function byBrowser(codec: "h264" | "vp9", shot: Shot, sound: boolean): Promise<Encoding> {
  const { title, sizes, containers } = FORMATS[codec];
  const lacksSound = sound && !(await canEncodeSound(codec));
  if (!lacksSound && fits(shot, sizes) && (await canEncode(shot, { codec }))) {
    const create: Encoding["create"] = ({ write }) =>
      new VideoFileEncoder(shot, { codec }, yuvReader(shot), ({ data, position }) => write(data, position));
    return { extension: containers[0], create };
  }
  if (codec === "h264") return byFfmpeg("x264", shot, sound);
  checkSize(shot, title, sizes);
  throw new Error(
    `This browser cannot encode WebM ${lacksSound ? "with sound" : `at ${shot.width}x${shot.height}`}. Try MP4.`,
  );
}

function asGif(shot: Shot): Encoding {
  checkSize(shot, FORMATS.gif.title, FORMATS.gif.sizes);
  if (100 % shot.fps > 0)
    throw new Error("A GIF counts time in hundredths of a second. Choose 25 or 50 frames/s.");
  const most = Math.floor(MAX_GIF_PIXELS / (shot.width * shot.height));
  if (shot.frames > most)
    throw new Error(
      `At this size a GIF may have ${most} frames. Make it smaller or shorter, or use somscape render.`,
    );
  return { extension: "gif", create: ({ write }) => new GifFileEncoder(shot.fps, write) };
}

function asZip(shot: Shot): Encoding {
  checkSize(shot, FORMATS.png.title, FORMATS.png.sizes);
  return { extension: "zip", create: ({ write }) => new ZipEncoder(write) };
}

/** By the dialog's name for it. Each refuses a shot that it cannot take. */
export const VIDEO_FORMATS: Readonly<
  Record<string, (shot: Shot, sound: boolean) => Encoding | Promise<Encoding>>
> = {
  mp4: (shot, sound) => byBrowser("h264", shot, sound),
  cbr: (shot, sound) => byFfmpeg("cbr", shot, sound),
  webm: (shot, sound) => byBrowser("vp9", shot, sound),
  prores: (shot, sound) => byFfmpeg(shot.transparent ? "prores4444" : "prores", shot, sound),
  hap: (shot, sound) => byFfmpeg("hap", shot, sound),
  hevc: (shot, sound) => byFfmpeg("hevc", shot, sound),
  gif: asGif,
  zip: asZip,
};
