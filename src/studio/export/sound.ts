import { readInputFile } from "../../inputs/stored-files.ts";
import { storedInputs } from "../../inputs/settings.ts";
import { analyze, SAMPLE_RATE } from "../../composition/sound/score.ts";

/** The browser decodes a whole file at once, into about 23 MB a minute. */
export const MAX_MINUTES = 20;

/** A recording to go with a video, and what the piece hears of it. */
export interface Soundtrack {
  readonly samples: AudioBuffer;
  readonly features: Uint8Array;
}

function* mono(samples: AudioBuffer, gain: number): Generator<Float32Array> {
  const channels = Array.from({ length: samples.numberOfChannels }, (_, i) => samples.getChannelData(i));
  const scale = 10 ** (gain / 20) / channels.length;
  for (let at = 0; at < samples.length; at += SAMPLE_RATE)
    yield channels[0]
      .slice(at, at + SAMPLE_RATE)
      .map((_, i) => scale * channels.reduce((sum, each) => sum + each[at + i], 0));
}

/** Offers the sound file that the Inputs section has, if any. One that is new to the form also sets the length. */
export function offerSoundtrack(form: HTMLFormElement): void {
  const { sound, soundFile } = storedInputs.values;
  const file = sound === "file" ? soundFile : undefined;
  for (const part of form.querySelectorAll<HTMLElement>("[data-sound]")) part.hidden = !file;
  form.querySelector<HTMLInputElement>("[name=sound]")!.disabled = !file;
  const name = form.querySelector("[name=sound] + span")!;
  if (!file || name.textContent === file.name) return;
  name.textContent = file.name;
  if (file.seconds > 0)
    form.querySelector<HTMLInputElement>("[name=seconds]")!.value = String(Number(file.seconds.toFixed(2)));
}

/** That file, heard at its gain. */
export async function readSoundtrack(): Promise<Soundtrack> {
  const { soundFile, gain } = storedInputs.values;
  const file = await readInputFile("soundFile");
  if (soundFile!.seconds > MAX_MINUTES * 60)
    throw new Error(
      `"${file.name}" is over ${MAX_MINUTES} minutes long. Save the scene, and use somscape render --audio.`,
    );
  const samples = await new OfflineAudioContext(1, 1, SAMPLE_RATE).decodeAudioData(await file.arrayBuffer());
  return { samples, features: await analyze(mono(samples, gain)) };
}
