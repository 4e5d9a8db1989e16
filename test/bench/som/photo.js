import { execFileSync } from "node:child_process";
import { FFMPEG, needProgram } from "../../../src/server/programs.ts";

/** A picture stretched to 1920×1080, as 8-bit RGB. */
export function readPhoto(path) {
  const output = ["-vf", "scale=1920:1080", "-frames:v", "1", "-pix_fmt", "rgb24", "-f", "rawvideo", "-"];
  return execFileSync(needProgram(FFMPEG, "The benchmark"), ["-v", "error", "-i", path, ...output], {
    maxBuffer: Infinity,
  });
}
