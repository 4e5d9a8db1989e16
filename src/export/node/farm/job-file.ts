import { basename, extname } from "node:path";
import { decode, encode } from "@msgpack/msgpack";
import * as z from "zod/mini";
import { readInput } from "../../../server/input.ts";
import type { RenderOptions } from "../options.ts";

/** The flags that decide a frame or its encoding. The scene stands for those that choose the piece. */
const flags = z.object({
  output: z.string(),
  size: z.optional(z.string()),
  fps: z.optional(z.string()),
  seconds: z.optional(z.number()),
  at: z.optional(z.number()),
  loop: z.optional(z.boolean()),
  codec: z.optional(z.string()),
  bitrate: z.optional(z.number()),
  supersample: z.optional(z.int()),
  blur: z.optional(z.int()),
  transparent: z.optional(z.boolean()),
});

const bytes = z.custom<Uint8Array>((value) => value instanceof Uint8Array);

const schema = z.object({
  somscapeJob: z.literal([1, 2]),
  /** From `filmIdOf`. */
  work: z.string(),
  options: flags,
  from: z.int(),
  to: z.int(),
  /** A scene file, with the artist's files in it. */
  scene: bytes,
  /** The artist's sketch, compiled, if the scene is of one. It runs only in the browser. */
  sketch: z.optional(
    z.object({
      id: z.string(),
      file: z.string(),
      bundle: z.object({ hash: z.string(), code: z.string(), map: z.string() }),
    }),
  ),
  /** The film at `from`. */
  checkpoint: z.optional(bytes),
  /** The soundtrack's features. */
  sound: z.optional(bytes),
});

/** All that another machine needs to render a range of frames. So nothing that the artist typed meets a shell. */
export type JobFile = z.infer<typeof schema>;

/** The part that a job makes: `3.job` makes `3.part`. */
export const partOf = (job: string): string => `${job.slice(0, job.length - extname(job).length)}.part`;

export function writeJobFile(
  job: Omit<JobFile, "options" | "somscapeJob">,
  options: RenderOptions,
): Uint8Array {
  const kept = flags.parse({ ...options, output: basename(options.output) });
  return encode({ somscapeJob: 2, ...job, options: kept }, { ignoreUndefined: true });
}

export async function readJobFile(path: string): Promise<JobFile> {
  const read = await readInput(path);
  try {
    return schema.parse(decode(read));
  } catch (cause) {
    throw new Error(`"${path}" is not a job that this version of somscape wrote, or is cut short.`, {
      cause,
    });
  }
}
