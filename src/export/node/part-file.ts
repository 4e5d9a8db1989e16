import { FilePathSource, Input, Logging, LogLevel, MP4, QTFF, WEBM } from "mediabunny";
import * as z from "zod/mini";
import { MAX_FPS } from "../../render/shot.ts";
import { GRAPHICS_KINDS } from "../../server/graphics.ts";
import { CODEC_NAMES } from "../formats.ts";

// It reads the tags and the frame count of a HAP file, but warns that it cannot decode one.
Logging.level = LogLevel.Errors;

const count = z.int().check(z.nonnegative());
const schema = z.object({
  somscape: z.literal(1),
  /** The film's id: the same for all parts of one scene, shot and codec. */
  work: z.string(),
  graphics: z.optional(z.enum(GRAPHICS_KINDS)),
  codec: z.enum(CODEC_NAMES),
  fps: z.number().check(z.gte(1), z.lte(MAX_FPS)),
  /** The length of the whole. */
  frames: count,
  from: count,
  to: count,
});

/** What every video that `render` makes says of itself, in its comment tag. */
export type PartTag = Omit<z.infer<typeof schema>, "somscape">;

export interface PartFile extends PartTag {
  readonly path: string;
  readonly hasSound?: boolean;
}

export const writeTag = ({ work, graphics, codec, fps, frames, from, to }: PartTag): string =>
  JSON.stringify({ somscape: 1, work, graphics, codec, fps, frames, from, to });

/** Opens a video for as long as `use` takes. */
export async function withVideo<Result>(
  path: string,
  use: (input: Input) => Promise<Result>,
): Promise<Result> {
  const input = new Input({
    source: new FilePathSource(path, { maxCacheSize: 1 << 20 }),
    formats: [MP4, QTFF, WEBM],
  });
  return use(input).finally(() => input.dispose());
}

/** Reads a video's tag, and refuses one that lacks any of its frames. */
export async function readPartFile(path: string): Promise<PartFile> {
  const found = await withVideo(path, async (input) => ({
    tag: schema.parse(JSON.parse((await input.getMetadataTags()).comment ?? "")),
    hasSound: (await input.getPrimaryAudioTrack()) !== null,
    packets: (await (await input.getPrimaryVideoTrack())!.computePacketStats()).packetCount,
  })).catch((cause) => {
    throw new Error(
      `"${path}" is not a video that this version of somscape rendered, or is cut short. Render it again.`,
      {
        cause,
      },
    );
  });
  const { from, to } = found.tag;
  if (found.packets !== to - from)
    throw new Error(`"${path}" holds ${found.packets} of its ${to - from} frames. Render it again.`);
  return { ...found.tag, path, hasSound: found.hasSound };
}

/** Puts parts in order, and refuses a gap, an overlap or a part of another film. */
export function orderParts(parts: readonly PartFile[]): PartFile[] {
  const ordered = parts.toSorted((a, b) => a.from - b.from);
  for (const [i, part] of ordered.slice(1).entries()) {
    const before = ordered[i];
    const both = `"${before.path}" and "${part.path}"`;
    if (part.work !== before.work)
      throw new Error(`${both} are of different scenes or settings. Render every part with the same flags.`);
    if (part.graphics && before.graphics && part.graphics !== before.graphics)
      throw new Error(
        `${both} were drawn by ${before.graphics} and ${part.graphics}, and the change would show. ` +
          "Render them on like machines, or all with --browser-flag=--use-angle=swiftshader.",
      );
    if (part.from > before.to)
      throw new Error(
        `There is a gap between ${both}: frames ${before.to}:${part.from} are missing. Render them with --frames.`,
      );
    if (part.from < before.to)
      throw new Error(
        `${both} overlap: both hold frames ${part.from}:${Math.min(before.to, part.to)}. Leave one out.`,
      );
  }
  return ordered;
}
