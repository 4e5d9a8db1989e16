// The one table of video and frame formats, which `somscape render` and the Record dialog both read.
// To add a codec, add an entry to CODECS.

import { pow } from "../math/portable.ts";
import { clamp } from "../math/scalar.ts";
import type { Shot, SizeRule } from "../render/shot.ts";

export type Container = "mp4" | "webm" | "mov";

/** Frames one by one: straight RGBA, Rec. 709 planes, or PNG files. */
export type FrameFormat = "rgba" | "yuv420p" | "png";

/** One way to store a film. */
export interface Format {
  readonly title: string;
  readonly sizes: SizeRule;
  readonly takesBitrate?: boolean;
  readonly alpha?: boolean;
  /** Set if the browser encodes it, to Mediabunny's name for the codec. */
  readonly browser?: "avc" | "vp9";
  /** Set if ffmpeg encodes it. */
  readonly ffmpeg?: {
    readonly encoder: string;
    readonly input: FrameFormat;
    /** Separated by spaces. */
    flags(this: void, shot: Shot, bitrate?: number): string;
  };
}

export interface Codec extends Format {
  /** The file endings that it can have. Parts use the first. */
  readonly containers: readonly Container[];
}

/** Seconds between key frames. Each changes the encoder's noise, which shows if it happens often. */
export const KEY_SECONDS = 4;
/** A GIF counts hundredths of a second, and players slow down any frame shorter than two. */
export const MAX_GIF_FPS = 50;

/** 4:2:0 keeps one color for each square of four pixels. */
const EVEN: SizeRule = { multiple: 2, maxPixels: 8192 * 4352 };
/** The most that browsers' H.264 encoders take: level 5.2. */
const BROWSER_H264: SizeRule = { multiple: 2, maxPixels: 4096 * 2304 };

/** Bits a second for hardware players, at 1080p and above it. BrightSign advises up to 25 million, and 30 to 40. */
const [PLAYER_HD, PLAYER_4K] = [20e6, 35e6];
/** Rec. 709 in studio range, with sRGB's transfer curve. Under Rec. 709's own, Apple's players lift the shadows. */
const TAGS = "-color_primaries bt709 -color_trc iec61966-2-1 -colorspace bt709 -color_range tv";
/** From version 7.1, ffmpeg takes these two tags from the frames and not from the flags. */
const TAG_FRAMES = "setparams=color_primaries=bt709:color_trc=iec61966-2-1";

/**
 * Bits a second that keep fine colored lines clean: 44 million at 1080p and 30 frames a second. Lines are
 * wider in a larger frame, and faster frames differ less, so neither costs in proportion.
 */
export function bitrateFor({ width, height, fps }: Shot): number {
  const bits = 44e6 * pow((width * height) / (1920 * 1080), 0.6) * Math.sqrt(fps / 30);
  return Math.round(clamp(bits, 2e6, 200e6));
}

/** By default, ffmpeg converts by Rec. 601. */
const toYuv = (format: string): string =>
  "-vf scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_inp," +
  `${TAG_FRAMES}:colorspace=bt709:range=tv -pix_fmt ${format} ${TAGS}`;

const keyFrames = ({ fps }: Shot): string => `-g ${Math.round(KEY_SECONDS * fps)}`;

/** "Stitchable" keeps the stream's header the same in every part. */
const x264 = (shot: Shot, params = ""): string =>
  `-preset veryfast ${keyFrames(shot)} -vf ${TAG_FRAMES} ${TAGS} -x264-params stitchable=1${params}`;

/** With one quantizer for every frame, no seam or part shows. Larger frames have wider lines, which hide more. */
function evenQuality({ width, height }: Shot): string {
  return `-bf 0 -qp ${Math.round(clamp(16 + 4 * Math.log2((width * height) / (1280 * 720)), 16, 22))}`;
}

/** No quarter of a second may take much more than its share. */
const holdTo = (bits: number): string => `-b:v ${bits} -maxrate ${bits} -bufsize ${Math.round(bits / 4)}`;

function constantBitrate(shot: Shot, chosen?: number): string {
  const bits =
    chosen ?? Math.min(bitrateFor(shot), shot.width * shot.height > 1920 * 1088 ? PLAYER_4K : PLAYER_HD);
  return `${x264(shot, ":filler=1")} ${holdTo(bits)}`;
}

/** A bitrate is for a hardware player, so it is held constant, in the Main tier that all of them decode. */
function x265(shot: Shot, bits?: number): string {
  const rate = bits ? `-bf 0 ${holdTo(bits)}` : evenQuality(shot);
  const params = `log-level=error:info=0:open-gop=0${bits ? ":strict-cbr=1:high-tier=0" : ""}`;
  return `-preset veryfast ${keyFrames(shot)} ${rate} ${toYuv("yuv420p10le")} -tag:v hvc1 -x265-params ${params}`;
}

const CODECS = {
  h264: {
    title: "H.264",
    containers: ["mp4", "mov"],
    sizes: BROWSER_H264,
    takesBitrate: true,
    browser: "avc",
  },
  vp9: { title: "VP9", containers: ["webm"], sizes: EVEN, takesBitrate: true, browser: "vp9" },
  x264: {
    title: "H.264",
    containers: ["mp4", "mov"],
    sizes: EVEN,
    takesBitrate: true,
    ffmpeg: {
      encoder: "libx264",
      input: "yuv420p",
      flags: (shot, bits) => `${x264(shot)} ${bits ? `-b:v ${bits}` : evenQuality(shot)}`,
    },
  },
  cbr: {
    title: "Constant-bitrate H.264",
    containers: ["mp4", "mov"],
    sizes: BROWSER_H264,
    takesBitrate: true,
    ffmpeg: { encoder: "libx264", input: "yuv420p", flags: constantBitrate },
  },
  hevc: {
    title: "HEVC",
    containers: ["mp4", "mov"],
    sizes: EVEN,
    takesBitrate: true,
    ffmpeg: { encoder: "libx265", input: "rgba", flags: x265 },
  },
  prores: {
    title: "ProRes 422",
    containers: ["mov"],
    sizes: { multiple: 2 },
    ffmpeg: {
      encoder: "prores_ks",
      input: "rgba",
      flags: () => `-vendor apl0 -profile:v hq ${toYuv("yuv422p10le")}`,
    },
  },
  prores4444: {
    title: "ProRes 4444",
    containers: ["mov"],
    sizes: { multiple: 2 },
    alpha: true,
    ffmpeg: {
      encoder: "prores_ks",
      input: "rgba",
      flags: () => `-vendor apl0 -profile:v 4444 ${toYuv("yuva444p10le")}`,
    },
  },
  hap: {
    title: "HAP",
    containers: ["mov"],
    sizes: { multiple: 4 },
    alpha: true,
    ffmpeg: {
      encoder: "hap",
      input: "rgba",
      flags: (shot) =>
        `-chunks 4 -format ${shot.transparent ? "hap_alpha" : "hap_q"} -vf ${TAG_FRAMES} ${TAGS}`,
    },
  },
} as const satisfies Record<string, Codec>;

export type CodecName = keyof typeof CODECS;
export const CODEC_NAMES = Object.keys(CODECS) as CodecName[];

export const FORMATS: Readonly<Record<CodecName, Codec> & Record<"gif" | "png", Format>> = {
  ...CODECS,
  png: { title: "A frame", sizes: { multiple: 1 }, alpha: true },
  gif: {
    title: "A GIF",
    sizes: { multiple: 1, maxPixels: 3840 * 2160 },
    // Its parts are lossless, since the palette is chosen from all the frames at the end.
    ffmpeg: { encoder: "utvideo", input: "rgba", flags: () => "-pix_fmt gbrp" },
  },
};

/** ffmpeg's flags to read raw frames from standard input and encode them. The output's `-f` and path follow. */
export function ffmpegArgs({ ffmpeg }: Format, shot: Shot, bitrate?: number): string[] {
  const { encoder, input, flags } = ffmpeg!;
  const frames = `-f rawvideo -pix_fmt ${input} -s ${shot.width}x${shot.height} -framerate ${shot.fps}`;
  return `${frames}${input === "yuv420p" ? ` ${TAGS}` : ""} -i pipe:0 -c:v ${encoder} ${flags(shot, bitrate)}`.split(
    " ",
  );
}

const DEFAULTS: Readonly<Record<Container, CodecName>> = { mp4: "h264", webm: "vp9", mov: "prores" };
const ALIASES: Readonly<Record<string, CodecName>> = {
  avc: "h264",
  h265: "hevc",
  x265: "hevc",
  prores422: "prores",
  hapq: "hap",
};

/** The codec that `--codec` names, checked against the file's kind and the other flags. */
export function chooseCodec(
  container: Container,
  options: { codec?: string; transparent?: boolean; bitrate?: number },
): CodecName {
  const typed = options.codec?.toLowerCase().replace(/[^a-z\d]/g, "") ?? DEFAULTS[container];
  const named = Object.hasOwn(ALIASES, typed) ? ALIASES[typed] : typed;
  const name = (typed === "prores" && options.transparent ? "prores4444" : named) as CodecName;
  if (!Object.hasOwn(CODECS, name))
    throw new Error(`There is no codec "${options.codec}". Choose from ${CODEC_NAMES.join(", ")}.`);

  const codec = FORMATS[name];
  if (!codec.containers.includes(container))
    throw new Error(`${codec.title} goes in a .${codec.containers[0]} file, not .${container}.`);
  if (options.transparent && !codec.alpha)
    throw new Error(`${codec.title} has no transparency. Use a .mov with prores4444 or hap, or PNG frames.`);
  if (options.bitrate && !codec.takesBitrate)
    throw new Error(`${codec.title} sets its own bitrate: leave out --bitrate.`);
  return name;
}
