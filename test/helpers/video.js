import { execFileSync } from "node:child_process";
import { dirname, join } from "node:path";
import { FFMPEG, needProgram } from "../../src/server/programs.ts";

const ffmpeg = needProgram(FFMPEG, "Testing");

/** What ffprobe says of a file: its `video` and `audio` streams, with frames counted, and its `format`. */
export function probe(file) {
  const args = [
    "-v",
    "error",
    "-count_frames",
    "-show_streams",
    "-show_format",
    "-of",
    "json",
    `file:${file}`,
  ];
  const { streams, format } = JSON.parse(execFileSync(join(dirname(ffmpeg), "ffprobe"), args));
  const of = (type) => streams.find((stream) => stream.codec_type === type);
  return { video: of("video"), audio: of("audio"), format };
}

/** Every frame of a video or picture as RGBA bytes, converted as the file's own tags say. */
export function decodeFrames(file) {
  const { width, height } = probe(file).video;
  const output = [
    "-an",
    "-fps_mode",
    "passthrough",
    "-sws_flags",
    "accurate_rnd+full_chroma_int",
    "-pix_fmt",
    "rgba",
  ];
  const args = ["-v", "error", "-i", `file:${file}`, ...output, "-f", "rawvideo", "-"];
  const bytes = execFileSync(ffmpeg, args, { maxBuffer: 2 ** 31 });
  const size = width * height * 4;
  return Array.from({ length: bytes.length / size }, (_, i) => bytes.subarray(i * size, (i + 1) * size));
}

/** The mean red, green, blue and alpha of RGBA bytes. */
export function meanColor(rgba) {
  const sums = [0, 0, 0, 0];
  for (let i = 0; i < rgba.length; i++) sums[i & 3] += rgba[i];
  return sums.map((sum) => (sum * 4) / rgba.length);
}

/** The mean absolute difference between two frames' colors, in levels. */
export function difference(a, b) {
  let sum = 0;
  for (let i = 0; i < a.length; i++) if ((i & 3) !== 3) sum += Math.abs(a[i] - b[i]);
  return sum / (a.length * 0.75);
}
