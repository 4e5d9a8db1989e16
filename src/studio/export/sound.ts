import type { Composition } from "../../composition/composition.ts";
import { Replay } from "../../composition/replay.ts";
import { clipSoundOf } from "../../export/browser/clip-sound.ts";
import { soundingClip } from "../../export/browser/filmed-clips.ts";
import type { Shot } from "../../render/shot.ts";
import { leadingClip } from "../../sketch/run/playing-clip.ts";
import { readInputFile } from "../../inputs/stored-files.ts";
import { storedInputs } from "../../inputs/settings.ts";
import { analyze, SAMPLE_RATE } from "../../composition/sound/score.ts";

/** The browser decodes a whole file at once, into about 23 MB a minute. */
export const MAX_MINUTES = 20;

/** A recording to go with a video, and what the piece hears of it. */
export interface Soundtrack {
  readonly samples: AudioBuffer;
  /** A clip has none here: the piece reads those from the clip itself. */
  readonly features?: Uint8Array;
  /** A clip's sound as a file, which the server does not have yet. */
  readonly wav?: Blob;
}

function* mono(samples: AudioBuffer, gain: number): Generator<Float32Array> {
  const channels = Array.from({ length: samples.numberOfChannels }, (_, i) => samples.getChannelData(i));
  const scale = 10 ** (gain / 20) / channels.length;
  for (let at = 0; at < samples.length; at += SAMPLE_RATE)
    yield channels[0]
      .slice(at, at + SAMPLE_RATE)
      .map((_, i) => scale * channels.reduce((sum, each) => sum + each[at + i], 0));
}

const inputFile = () => (storedInputs.values.sound === "file" ? storedInputs.values.soundFile : undefined);

/**
 * Offers the sound file that the Inputs section has, or else a clip's sound. A file or a clip that is new to the form
 * also sets the length.
 */
export function offerSoundtrack(form: HTMLFormElement, composition: Composition): void {
  const [file, playing] = [inputFile(), leadingClip(composition.run)];
  const heard = file ?? soundingClip(new Replay(composition));
  for (const part of form.querySelectorAll<HTMLElement>("[data-sound]")) part.hidden = !heard;
  form.querySelector<HTMLInputElement>("[name=sound]")!.disabled = !heard;
  form.querySelector("[name=sound] + span")!.textContent = heard?.name ?? "";
  const { name, seconds = 0 } = file ?? {
    name: playing?.name,
    seconds: playing && playing.span.length / playing.speed,
  };
  if (form.dataset.timedBy !== (form.dataset.timedBy = `${name} ${seconds}`) && seconds > 0)
    form.querySelector<HTMLInputElement>("[name=seconds]")!.value = String(Number(seconds.toFixed(2)));
}

const decode = async (file: Blob): Promise<AudioBuffer> =>
  new OfflineAudioContext(1, 1, SAMPLE_RATE).decodeAudioData(await file.arrayBuffer());

async function readClipSound(origin: Replay, shot: Shot): Promise<Soundtrack> {
  if (!soundingClip(origin)) throw new Error("The clip has no sound from this start. Record without it.");
  if (shot.frames / shot.fps > MAX_MINUTES * 60)
    throw new Error(
      `Here a clip's sound may last ${MAX_MINUTES} minutes. Save the scene, and use somscape render.`,
    );
  const pieces: Blob[] = [];
  for await (const piece of clipSoundOf(origin, shot)) pieces.push(piece);
  const wav = new Blob(pieces);
  return { samples: await decode(wav), wav };
}

/** What was offered: the file, heard at its gain, or the clip's sound for a shot. */
export async function readSoundtrack(origin: Replay, shot: Shot): Promise<Soundtrack> {
  if (!inputFile()) return readClipSound(origin, shot);
  const { soundFile, gain } = storedInputs.values;
  const file = await readInputFile("soundFile");
  if (soundFile!.seconds > MAX_MINUTES * 60)
    throw new Error(
      `"${file.name}" is over ${MAX_MINUTES} minutes long. Save the scene, and use somscape render --audio.`,
    );
  const samples = await decode(file);
  return { samples, features: await analyze(mono(samples, gain)) };
}
