import { writeFile } from "node:fs/promises";
import { basename, extname } from "node:path";
import { decode, encode } from "@msgpack/msgpack";
import * as z from "zod/mini";
import { MAX_SCENE_BYTES } from "../../../formats/scene/scene-file.ts";
import { sha256 } from "../../../server/checksum.ts";
import { GRAPHICS_KINDS } from "../../../server/graphics.ts";
import { readInput } from "../../../server/input.ts";
import { writeWhole } from "../../../server/output.ts";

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
  slices: z.optional(z.string()),
  slice: z.optional(z.int()),
  overlap: z.optional(z.number()),
  gamma: z.optional(z.number()),
  hardEdges: z.optional(z.boolean()),
  followBeat: z.optional(z.boolean()),
  allowFlashes: z.optional(z.boolean()),
});

const bytes = z.custom<Uint8Array>((value) => value instanceof Uint8Array);

const sketch = z.object({
  id: z.string(),
  file: z.string(),
  bundle: z.object({ hash: z.string(), code: z.string(), map: z.string() }),
});

const schema = z.object({
  somscapeJob: z.literal([1, 2]),
  /** The film's id. */
  work: z.string(),
  options: flags,
  from: z.int(),
  to: z.int(),
  /** A scene file, with the artist's files in it. */
  scene: bytes,
  /** The artist's sketches that the scene and its cues use, compiled. They run only in the browser. */
  sketches: z._default(z.array(sketch), []),
  /** The frames that the flash limiter holds back. */
  held: z.optional(z.array(z.int())),
  /** Set if the film's other parts have decided it. */
  graphics: z.optional(z.enum(GRAPHICS_KINDS)),
  /** The film at `from`. */
  checkpoint: z.optional(bytes),
  /** The segments of clips that its frames need, by address. */
  segments: z._default(z.record(z.string(), bytes), {}),
  /** The soundtrack's features. */
  sound: z.optional(bytes),
});

/** All that another machine needs to render a range of frames. So nothing that the artist typed meets a shell. */
export type JobFile = z.infer<typeof schema>;

/** The part that a job makes: `3.job` makes `3.part`. */
export const partOf = (job: string): string => `${job.slice(0, job.length - extname(job).length)}.part`;

const checksumOf = (fields: object): string =>
  sha256(encode(fields, { ignoreUndefined: true })).toString("hex");

export async function writeJobFile(path: string, job: Omit<JobFile, "somscapeJob">): Promise<void> {
  const options = flags.parse({ ...job.options, output: basename(job.options.output) });
  const fields = { ...job, somscapeJob: 2, options };
  const written = encode({ ...fields, checksum: checksumOf(fields) }, { ignoreUndefined: true });
  if (written.length > MAX_SCENE_BYTES)
    throw new Error(
      `A job would be over the limit of ${MAX_SCENE_BYTES >> 20} MB. Split the film into more jobs.`,
    );
  await writeWhole(path, (temporary) => writeFile(temporary, written));
}

export async function readJobFile(path: string): Promise<JobFile> {
  const read = await readInput(path);
  try {
    const { checksum, ...fields } = decode(read) as Record<string, unknown>;
    // Version 1 had no checksum, and at most one `sketch`.
    if ((fields.somscapeJob !== 1 || checksum) && checksum !== checksumOf(fields))
      throw new Error("Wrong checksum.");
    return schema.parse(fields.sketch ? { ...fields, sketches: [fields.sketch] } : fields);
  } catch (cause) {
    throw new Error(
      `"${path}" is damaged, or is not a job that this version of somscape reads. Split the film again.`,
      { cause },
    );
  }
}
