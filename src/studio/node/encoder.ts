import { rm } from "node:fs/promises";
import { join } from "node:path";
import type { Writable } from "node:stream";
import { buffer, json } from "node:stream/consumers";
import * as z from "zod/mini";
import { CODEC_NAMES, ffmpegArgs, FORMATS } from "../../export/formats.ts";
import { asFile, layoutArgs, needEncoder, runFfmpeg } from "../../export/node/ffmpeg.ts";
import { checkSoundtrack, soundtrackArgs } from "../../export/node/soundtrack.ts";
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

/**
 * One ffmpeg, which turns frames into a file. If it fails or is aborted, it leaves no file. A soundtrack is added
 * afterward, since only then is the length known: ffmpeg's `-shortest` misses it by up to several frames.
 */
function startEncoder({ codec, shot }: z.infer<typeof options>, path: string, soundtrack?: string) {
  const [container] = FORMATS[codec].containers;
  const output = [...layoutArgs(container), asFile(path)];
  const silent = `${path}.silent`;
  const abort = new AbortController();
  let input: Writable;
  let finish: () => void;
  let frames = 0;

  async function encode(): Promise<void> {
    const first = soundtrack ? ["-f", container, asFile(silent)] : output;
    await runFfmpeg([...ffmpegArgs(FORMATS[codec], shot), ...first], abort.signal, (stdin) => {
      input = stdin;
      return new Promise((resolve) => (finish = resolve));
    });
    if (!soundtrack) return;
    const sound = soundtrackArgs([{ path: soundtrack, seconds: frames / shot.fps }], container);
    await runFfmpeg(["-i", asFile(silent), ...sound, "-map", "0:v", "-c:v", "copy", ...output], abort.signal);
  }
  const ended = encode()
    .finally(() => rm(silent, { force: true }))
    .catch(async (error: unknown) => {
      await rm(path, { force: true });
      throw error;
    });
  // The page hears of a failure with its next request.
  const settled = ended.catch(() => {});
  return {
    async write(frame: Uint8Array): Promise<void> {
      if (await new Promise((written) => input.write(frame, written))) await ended;
      frames++;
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
      const file = asked.sent ? await work.temporary(`${id}.wav`) : join(work.root, "inputs", "sound");
      if (asked.sound) await checkSoundtrack(file, FORMATS[asked.codec].containers[0]);
      const encoder = startEncoder(asked, await work.temporary(id), asked.sound ? file : undefined);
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
