import * as z from "zod/mini";
import { valueSchema } from "../sketch/params/value-schema.ts";

const values = z.record(z.string(), valueSchema);

/** The JSON file beside an autosave's scene file. */
export const autosaveLabel = z.object({
  /** When it was saved, in Unix milliseconds. */
  time: z.number(),
  /** The page's query at the time. */
  query: z.string(),
  playing: z.boolean(),
  stage: z.optional(z.object({ blackout: z.boolean(), freeze: z.boolean(), cue: z.optional(z.int()) })),
  /** The files in the work folder that hold its media, which the scene file leaves out. */
  media: z.array(z.string()),
  /** Settings that were changed after the scene file was written. */
  later: z.optional(values),
  /** What the artist chose, and follows them from piece to piece. */
  choices: z.optional(z.object({ shared: values, pieces: z.record(z.string(), values) })),
  /** Set while it cannot be opened. */
  waiting: z.optional(z.boolean()),
});

export type AutosaveLabel = z.infer<typeof autosaveLabel>;
