import type { FrameFormat } from "../renderer.ts";
import { bitrateFor, BROWSER_H264, EVEN, KEY_SECONDS, type Shot, type SizeRule } from "../../render/shot.ts";
import { clamp } from "../../math/scalar.ts";
import { REC_709 } from "./ffmpeg.ts";

export type Container = "mp4" | "webm" | "mov";

/** A way to encode video. */
export interface Codec {
  readonly title: string;
  /** The files it can go in. Its parts are of the first kind. */
  readonly containers: readonly Container[];
  readonly sizes: SizeRule;
  readonly takesBitrate?: boolean;
  readonly alpha?: boolean;
  /** What ffmpeg is fed and told. Without this, the browser encodes. */
  readonly ffmpeg?: {
    readonly encoder: string;
    readonly input: FrameFormat;
    /** Separated by spaces. */
    flags(shot: Shot, bitrate?: number): string;
  };
}

/** Bits a second that hardware players commonly take, at 1080p and above it. */
const [PLAYER_HD, PLAYER_4K] = [20e6, 60e6];
const TAGS = REC_709.join(" ");

/** Left to itself, ffmpeg converts by Rec. 601. */
const toYuv = (format: string): string =>
  "-vf scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_inp," +
  `setparams=color_primaries=bt709:color_trc=bt709:colorspace=bt709:range=tv -pix_fmt ${format} ${TAGS}`;

const keyFrames = ({ fps }: Shot): string => `-g ${Math.round(KEY_SECONDS * fps)}`;

/** "Stitchable" keeps the stream's header the same in every part. */
const x264 = (shot: Shot, params = ""): string =>
  `-preset veryfast ${keyFrames(shot)} ${TAGS} -x264-params stitchable=1${params}`;

/** With one quantizer for every frame, no seam or part shows. Larger frames have wider lines, which hide more. */
function evenQuality({ width, height }: Shot): string {
  return `-bf 0 -qp ${Math.round(clamp(16 + 4 * Math.log2((width * height) / (1280 * 720)), 16, 22))}`;
}

function constantBitrate(shot: Shot, chosen?: number): string {
  const bits =
    chosen ?? Math.min(bitrateFor(shot), shot.width * shot.height > 1920 * 1088 ? PLAYER_4K : PLAYER_HD);
  return `${x264(shot, ":filler=1")} -b:v ${bits} -maxrate ${bits} -bufsize ${Math.round(bits / 4)}`;
}

export const CODECS = {
  h264: { title: "H.264", containers: ["mp4", "mov"], sizes: BROWSER_H264, takesBitrate: true },
  vp9: { title: "VP9", containers: ["webm"], sizes: EVEN, takesBitrate: true },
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
    ffmpeg: {
      encoder: "libx265",
      input: "rgba",
      flags: (shot) =>
        `-preset veryfast ${keyFrames(shot)} ${evenQuality(shot)} ${toYuv("yuv420p10le")} ` +
        "-tag:v hvc1 -x265-params log-level=error:info=0:open-gop=0",
    },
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
      flags: (shot) => `-chunks 4 -format ${shot.transparent ? "hap_alpha" : "hap_q"} ${TAGS}`,
    },
  },
} as const satisfies Record<string, Codec>;

export type CodecName = keyof typeof CODECS;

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
    throw new Error(`There is no codec "${options.codec}". Choose from ${Object.keys(CODECS).join(", ")}.`);

  const codec: Codec = CODECS[name];
  if (!codec.containers.includes(container))
    throw new Error(`${codec.title} goes in a .${codec.containers[0]} file, not .${container}.`);
  if (options.transparent && !codec.alpha)
    throw new Error(`${codec.title} has no transparency. Use a .mov with prores4444 or hap, or PNG frames.`);
  if (options.bitrate && !codec.takesBitrate)
    throw new Error(`${codec.title} sets its own bitrate: leave out --bitrate.`);
  return name;
}
