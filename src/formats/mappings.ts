import { legacyHookDecode } from "@exodus/bytes/encoding-browser.js";
import * as z from "zod/mini";

export const MIDI_MODES = [
  "pickup",
  "jump",
  "relative 1/127",
  "relative 65/63",
  "relative 1/65",
  "hold",
] as const;

export const mappingSchema = z.object({
  device: z.string(),
  kind: z.enum(["control", "note", "bend", "program"]),
  channel: z.int(),
  number: z.int(),
  /** A key, or a key and the one value that a press sets, as in "cue=3". */
  target: z.string(),
  mode: z.enum(MIDI_MODES),
});

/** What one knob or pad of a MIDI device moves. */
export type Mapping = z.infer<typeof mappingSchema>;

const [FORMAT, VERSION] = ["somscape mappings", 1];
export const MAX_MAPPINGS_BYTES = 1 << 20;

const header = z.object({ format: z.literal(FORMAT), version: z.number() });
const body = z.object({ mappings: z.array(mappingSchema) });

/** The text of the file that takes mappings to another browser, or to a show. */
export const writeMappings = (mappings: readonly Mapping[]): string =>
  `${JSON.stringify({ format: FORMAT, version: VERSION, mappings }, null, 2)}\n`;

/** Reads that file. The caller need pass only its first `MAX_MAPPINGS_BYTES` + 1 bytes. */
export function readMappings(bytes: Uint8Array, name: string): Mapping[] {
  const refusal = (cause: string): Error =>
    new Error(`"${name}" ${cause}. Save the mappings again in the studio, under Inputs, MIDI.`);
  if (bytes.length > MAX_MAPPINGS_BYTES) throw refusal("is too large to be a file of MIDI mappings");
  let data: unknown;
  try {
    data = JSON.parse(legacyHookDecode(bytes));
  } catch {
    throw refusal("is not a file of MIDI mappings, or is cut short");
  }
  const { version } = header.safeParse(data).data ?? {};
  if (version === undefined) throw refusal("is not a file of MIDI mappings");
  if (version !== VERSION) throw new Error(`"${name}" is from a later somscape. Update this one.`);
  const { data: read, error } = body.safeParse(data);
  if (!read) throw refusal(`has a mistake at ${error.issues[0].path.join(".")}`);
  return read.mappings;
}
