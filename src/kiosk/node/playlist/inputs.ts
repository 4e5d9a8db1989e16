import { createReadStream } from "node:fs";
import { basename } from "node:path";
import { buffer } from "node:stream/consumers";
import { type Mapping, MAX_MAPPINGS_BYTES, readMappings } from "../../../formats/mappings.ts";
import { param, readValue } from "../../../sketch/params/param.ts";
import type { ShowInputs } from "../../lineup.ts";
import { GAINS } from "../../../composition/sound/analyzer.ts";
import type { OscFlags } from "../../../inputs/osc/node/relay.ts";
import { cannotRead } from "../../../server/failure.ts";
import type { YamlField } from "./yaml-field.ts";

/** The flags that name devices. */
export interface InputOptions extends OscFlags {
  readonly sound?: string;
  readonly followBeat?: boolean;
  readonly camera?: string;
  readonly midi?: string;
}

async function readMappingsAt(path: string): Promise<Mapping[]> {
  const bytes = await buffer(createReadStream(path, { end: MAX_MAPPINGS_BYTES })).catch((cause: unknown) => {
    throw cannotRead(path, cause);
  });
  return readMappings(bytes, basename(path));
}

function readDevice(text: string): string {
  const name = text.trim();
  if (/^(default|yes|on|true)$/i.test(name)) return "default";
  if (/^(none|no|off|false)$/i.test(name)) return "off";
  if (name === "" || name === "file" || /\.(wav|mp3|flac|ogg|m4a|aiff?|mp4|mov|webm)$/i.test(name))
    throw new Error(`"${name}" is not a device. Give "default", or part of a device's name.`);
  return name;
}

/** A playlist's `inputs`. `pathOf` finds a file from the playlist's folder. */
export async function readInputs(typed: YamlField, pathOf: (typed: string) => string): Promise<ShowInputs> {
  const fields = typed.fields(
    ["sound", "gain", "beat", "camera", "mirror", "midi"],
    " OSC is the --osc flag.",
  );
  return {
    sound: fields.sound?.text(readDevice),
    gain: fields.gain?.text((text) => Number(readValue("gain", param.int(0, GAINS), text))),
    followBeat: fields.beat?.text((text) => readValue("beat", param.boolean(false), text) === true),
    camera: fields.camera?.text(readDevice),
    mirror: fields.mirror?.text((text) => readValue("mirror", param.boolean(true), text) === true),
    mappings: await fields.midi?.within(() => readMappingsAt(fields.midi!.text(pathOf))),
  };
}

/** What a show listens to: its flags, over its playlist's inputs. It is nothing if neither asks for any. */
export async function inputsOf(
  flags: InputOptions,
  listed: ShowInputs = {},
): Promise<ShowInputs | undefined> {
  const given = Object.entries({
    ...listed,
    ...(flags.sound !== undefined && { sound: readDevice(flags.sound) }),
    ...(flags.followBeat && { followBeat: true }),
    ...(flags.camera !== undefined && { camera: readDevice(flags.camera) }),
    ...(flags.midi !== undefined && { mappings: await readMappingsAt(flags.midi) }),
  }).filter(([, value]) => value !== undefined && value !== "off");
  const { followBeat, sound }: ShowInputs = Object.fromEntries(given);
  if (followBeat && !sound) throw new Error("Following the beat needs a sound input. Add --sound default.");
  return given.length > 0 || flags.osc !== undefined ? Object.fromEntries(given) : undefined;
}

/** A line that says what a show will open, for before it does. */
export function describeInputs({ sound, camera, mappings }: ShowInputs = {}): string | undefined {
  const parts = [
    sound && `the sound input "${sound}"`,
    camera && `the camera "${camera}", while the source is live`,
    mappings && `MIDI, with ${mappings.length} mapping${mappings.length === 1 ? "" : "s"}`,
  ].filter(Boolean);
  return parts.length > 0 ? `It listens to ${parts.join("; ")}.` : undefined;
}
