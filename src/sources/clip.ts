// A clip is stored as one small picture: a PNG of one of its frames, whose first chunk after the header lists the rest.
// So scenes, takes and bins carry a clip as they carry any picture. Its frames and its sound are in separate files,
// its segments, each named by its hash and read only while it plays.

import * as z from "zod/mini";
import type { Media } from "./media.ts";
import { chunkReader, hasChunk } from "./private-chunk.ts";

export const CLIP_CHUNK = "smCL";
/** The long side of a stored frame. */
export const CLIP_SIDE = 640;
export const MAX_CLIP_SECONDS = 3600;
export const SEGMENT_FRAMES = 24;
/** The pairs of 16-bit samples in a segment of sound. */
export const SEGMENT_SAMPLES = 1 << 19;
/** How the names of video files end. */
export const VIDEO_ENDINGS = "mp4 m4v mov webm mkv avi mts m2ts mpg mpeg mxf wmv ogv 3gp".split(" ");

export const HASH = /^[\da-f]{16}$/;
const hash = z.string().check(z.regex(HASH));
const schema = z
  .object({
    /** The folder of its segments. It is named by a hash of the original file, whatever decoded that. */
    folder: hash,
    seconds: z.number().check(z.positive()),
    /** When each frame starts, in milliseconds. */
    times: z.array(z.number()).check(z.minLength(1)),
    /** Each is a MessagePack array of JPEGs, with a PNG for any frame that has clear pixels. */
    segments: z.array(hash),
    /** Whether it was shot in color, and so keeps its colors. Otherwise faint ones are brought up or toned. */
    colored: z.optional(z.boolean()),
    sound: z.optional(
      z.object({
        rate: z.int().check(z.positive()),
        segments: z.array(hash),
        /** What the analyzer hears, tick after tick. */
        features: z.instanceof(Uint8Array),
      }),
    ),
  })
  .check(z.refine(({ times, segments }) => segments.length === Math.ceil(times.length / SEGMENT_FRAMES)));

/** What a clip's picture says of its frames and its sound. */
export type Clip = z.infer<typeof schema>;

/** The clip that a picture stands for. Any other file has none. */
export const clipOf = chunkReader(CLIP_CHUNK, schema, "clip");

export const isClip = (media?: Pick<Media, "bytes">): boolean => !!media && hasChunk(media.bytes, CLIP_CHUNK);

export const hasVideoEnding = (name: string): boolean =>
  VIDEO_ENDINGS.includes(name.slice(name.lastIndexOf(".") + 1).toLowerCase());

/** Whether a parameter's value names a clip: an imported one, or a video in the artist's media folder. */
export const isClipId = (id: unknown): boolean =>
  typeof id === "string" && (id.startsWith("clip-") || (id.startsWith("media/") && hasVideoEnding(id)));

/** Where a segment is, from the page and from the work folder alike. */
export const segmentPath = ({ folder }: Pick<Clip, "folder">, segment: string): string =>
  `clips/${folder}/${segment}`;

/** Says that a clip's frames are not to be had. */
export const describeMissing = (name: string): string => `The frames of the clip "${name}" are missing.`;
