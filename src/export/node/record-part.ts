import { once } from "node:events";
import { withFile } from "../../server/output.ts";
import type { FrameFormat } from "../formats.ts";
import type { VideoEncoding } from "../protocol.ts";
import { asFile, runFfmpeg } from "./ffmpeg.ts";
import type { RenderPage } from "./page.ts";
import type { FrameRange } from "./options.ts";

/** Writes what a page sends during a call into a file. */
export const receiveFile = (page: RenderPage, path: string, call: () => Promise<void>): Promise<void> =>
  withFile(path, (write) => {
    page.onWrite(async (body, position) => write(Buffer.concat(await body.toArray()), position));
    return call();
  });

/** Has the page encode a range of frames into a file. */
export function recordInBrowser(
  page: RenderPage,
  { from, to }: FrameRange,
  path: string,
  encoding: VideoEncoding,
): Promise<void> {
  return receiveFile(page, path, () => page.call("record", from, to, encoding));
}

/** Has the page send a range of frames to ffmpeg. `args` is its command line, before the path. */
export function recordWithFfmpeg(
  page: RenderPage,
  { from, to }: FrameRange,
  path: string,
  input: FrameFormat,
  args: readonly string[],
  signal: AbortSignal,
): Promise<void> {
  return runFfmpeg([...args, asFile(path)], signal, (pipe) => {
    page.onWrite(async (body) => {
      // If the pipe breaks, ffmpeg's end reports why.
      body.pipe(pipe, { end: false });
      await once(body, "end");
    });
    return page.call("record", from, to, input);
  });
}
