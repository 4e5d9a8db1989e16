import { extname } from "node:path";
import type { OutputWriter } from "../render-context.ts";
import type { RenderOptions } from "../options.ts";
import { gif } from "./gif.ts";
import { isNumbered, pngFrames } from "./png-frames.ts";
import { pngStill, svgStill } from "./still.ts";
import { video } from "./video.ts";

const BY_EXTENSION: Readonly<Record<string, OutputWriter>> = {
  ".mp4": video("mp4"),
  ".webm": video("webm"),
  ".mov": video("mov"),
  ".gif": gif,
  ".png": pngStill,
  ".svg": svgStill,
};

const COMMON_FLAGS = [
  "folder",
  "output",
  "source",
  "preset",
  "seed",
  "backend",
  "set",
  "continue",
  "browserFlag",
  "quiet",
];

/** The format that the output's name picks. A flag that it would ignore is refused. */
export function chooseWriter(options: RenderOptions): OutputWriter {
  const extension = extname(options.output).toLowerCase();
  const format = extension === ".png" && isNumbered(options.output) ? pngFrames : BY_EXTENSION[extension];
  if (!format) {
    throw new Error(
      `The name "${options.output}" must end in one of ${Object.keys(BY_EXTENSION).join(", ")}, which picks the format.`,
    );
  }
  const unused = Object.keys(options).find((flag) => ![...COMMON_FLAGS, ...format.flags].includes(flag));
  if (!unused) return format;
  const advice =
    format === pngStill ? " A still's moment is --at; a name such as frames/%05d.png gives every frame." : "";
  const flag = unused.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  throw new Error(`--${flag} does not apply to "${options.output}".${advice}`);
}
