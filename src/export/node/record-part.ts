import { buffer } from "node:stream/consumers";
import { once } from "node:events";
import type { VideoEncoding } from "../renderer.ts";
import type { Shot } from "../../render/shot.ts";
import { withFile } from "../../server/output.ts";
import type { Codec } from "./codecs.ts";
import { asFile, REC_709, runFfmpeg } from "./ffmpeg.ts";
import type { Page } from "./page.ts";
import type { Range } from "./shot-options.ts";

/** Has the page encode a range of frames into a file. */
export function recordInBrowser(
  page: Page,
  { from, to }: Range,
  path: string,
  encoding: VideoEncoding,
): Promise<void> {
  return withFile(path, (write) => {
    page.write = async (body, position) => write(await buffer(body), position);
    return page.call("record", from, to, encoding);
  });
}

/** Has the page send a range of frames to ffmpeg. `output` is the rest of its command line, before the path. */
export function recordWithFfmpeg(
  page: Page,
  { from, to }: Range,
  path: string,
  { width, height, fps }: Shot,
  input: NonNullable<Codec["ffmpeg"]>["input"],
  output: readonly string[],
  signal: AbortSignal,
): Promise<void> {
  const frames = ["-f", "rawvideo", "-pix_fmt", input, "-s", `${width}x${height}`, "-framerate", String(fps)];
  const tags = input === "yuv420p" ? REC_709 : [];
  return runFfmpeg([...frames, ...tags, "-i", "pipe:0", ...output, asFile(path)], signal, (pipe) => {
    page.write = async (body) => {
      // If the pipe breaks, ffmpeg's end reports why.
      body.pipe(pipe, { end: false });
      await once(body, "end");
    };
    return page.call("record", from, to, input);
  });
}
