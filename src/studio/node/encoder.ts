import { rm } from "node:fs/promises";
import { join } from "node:path";
import type { Writable } from "node:stream";
import { buffer, json } from "node:stream/consumers";
import * as z from "zod/mini";
import { CODEC_NAMES, ffmpegArgs, FORMATS } from "../../export/formats.ts";
import { asFile, needEncoder, runFfmpeg } from "../../export/node/ffmpeg.ts";
import { soundtrackArgs } from "../../export/node/soundtrack.ts";
import type { Route } from "../../server/server.ts";
import { guardRoutes } from "../../server/work/routes.ts";
import type { WorkFolder } from "../../server/work/work-folder.ts";

/** A page that sends no frame for this long has been closed. */
const IDLE_MS = 30 * 60_000;

const count = z.int().check(z.positive());
const codecName = z.enum(CODEC_NAMES.filter((name) => FORMATS[name].ffmpeg));
const options = z.object({
  codec: codecName,
  shot: z.object({
    width: count,
    height: count,
    fps: z.number().check(z.positive()),
    frames: count,
    transparent: z.optional(z.boolean()),
  }),
  /** Whether there is a soundtrack. It is the sound input's file, unless the page has `sent` one. */
  sound: z.boolean(),
  sent: z.optional(z.boolean()),
});

function commandLine(soundtrack: string, { codec, shot, sound }: z.infer<typeof options>): string[] {
  const [container] = FORMATS[codec].containers;
  const args = ffmpegArgs(FORMATS[codec], shot);
  // With -shortest, the sound ends with a recording that is stopped early.
  const audio = soundtrackArgs([{ path: soundtrack, seconds: shot.frames / shot.fps }], container);
  if (sound) args.splice(args.indexOf("pipe:0") + 1, 0, ...audio, "-map", "0:v", "-shortest");
  return [...args, ...(container === "mp4" ? ["-movflags", "+faststart"] : []), "-f", container];
}

/** One ffmpeg, which turns frames into a file. If it fails or is aborted, it leaves no file. */
function startEncoder(args: string[], path: string) {
  const abort = new AbortController();
  let input: Writable;
  let finish: () => void;
  const ended = runFfmpeg([...args, asFile(path)], abort.signal, (stdin) => {
    input = stdin;
    return new Promise((resolve) => (finish = resolve));
  }).catch(async (error: unknown) => {
    await rm(path, { force: true });
    throw error;
  });
  // The page hears of a failure with its next request.
  const settled = ended.catch(() => {});
  return {
    async write(frame: Uint8Array): Promise<void> {
      if (await new Promise((written) => input.write(frame, written))) await ended;
    },
    finish: (): Promise<void> => (finish(), ended),
    abort: (): Promise<void> => (abort.abort(), settled),
  };
}

/** Routes for `serve` through which a page has ffmpeg encode a recording into a partial file of the work folder. */
export function encoderRoutes(work: WorkFolder): Record<string, Route> {
  const running = new Map<string, ReturnType<typeof startEncoder> & { idle: NodeJS.Timeout }>();
  function find(id: string) {
    const encoder = running.get(id);
    if (!encoder) throw new Error("The studio's server was restarted. Record again.");
    encoder.idle.refresh();
    return encoder;
  }
  async function close(id: string, how: "finish" | "abort"): Promise<void> {
    const encoder = find(id);
    running.delete(id);
    clearTimeout(encoder.idle);
    await encoder[how]().finally(() => work.remove(`partial/${id}.wav`));
  }
  return guardRoutes(work, {
    async "GET /work/encoder"({ codec }) {
      const { title, ffmpeg } = FORMATS[codecName.parse(codec)];
      needEncoder(ffmpeg!.encoder, title);
    },
    async "POST /work/encoder"({ id }, body) {
      const asked = options.parse(await json(body));
      const args = commandLine(
        asked.sent ? await work.temporary(`${id}.wav`) : join(work.root, "inputs", "sound"),
        asked,
      );
      const encoder = startEncoder(args, await work.temporary(id));
      running.set(id, {
        ...encoder,
        idle: setTimeout(() => running.has(id) && close(id, "abort"), IDLE_MS).unref(),
      });
    },
    "PATCH /work/encoder": async ({ id }, body) => find(id).write(await buffer(body)),
    "POST /work/encoded": ({ id }) => close(id, "finish"),
    "DELETE /work/encoder": async ({ id }) => (running.has(id) ? close(id, "abort") : undefined),
  });
}
