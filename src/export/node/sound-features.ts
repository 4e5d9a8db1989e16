import { spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { TICK_RATE } from "../../sketch/clock.ts";
import type { RenderSubject } from "../protocol.ts";
import { MAX_SECONDS } from "../../render/shot.ts";
import { FEATURES } from "../../composition/sound/analyzer.ts";
import { analyze, SAMPLE_RATE } from "../../composition/sound/score.ts";
import { FFMPEG, needProgram } from "../../server/programs.ts";
import { asFile } from "./ffmpeg.ts";
import type { RenderOptions } from "./options.ts";
import { checkSoundtrack } from "./soundtrack.ts";

const SAMPLE_BYTES = Float32Array.BYTES_PER_ELEMENT;

/** A file's sound in mono, a little at a time. */
async function* decode(audio: string, seconds: number): AsyncGenerator<Float32Array> {
  // Channels are averaged, as a browser's are.
  const mono = `-ac 1 -rematrix_maxval 1 -ar ${SAMPLE_RATE} -t ${seconds.toFixed(6)} -f f32le -`.split(" ");
  const args = ["-nostdin", "-v", "quiet", "-i", asFile(resolve(audio)), "-map", "0:a:0", ...mono];
  const child = spawn(needProgram(FFMPEG, "--audio"), args, { stdio: ["ignore", "pipe", "ignore"] });
  const closed = once(child, "close");
  let rest = Buffer.alloc(0);
  for await (const chunk of child.stdout) {
    const bytes = Buffer.concat([rest, chunk]);
    rest = bytes.subarray(bytes.length - (bytes.length % SAMPLE_BYTES));
    yield new Float32Array(new Uint8Array(bytes.subarray(0, bytes.length - rest.length)).buffer);
  }
  if ((await closed)[0] !== 0)
    throw new Error(`Cannot use "${audio}" as the soundtrack: it is damaged part of the way in.`);
}

/** With `--audio`, adds the file's features to the subject, and makes its length the default. A take holds its own. */
export async function withSoundFeatures(
  subject: RenderSubject,
  options: RenderOptions,
): Promise<[RenderSubject, RenderOptions]> {
  if (options.followBeat && !options.audio) throw new Error("--follow-beat needs --audio.");
  if (!options.audio || subject.take) return [subject, options];
  await checkSoundtrack(options.audio, "mov");
  const sound = await analyze(decode(options.audio, options.seconds ?? MAX_SECONDS));
  const seconds = options.seconds ?? sound.length / FEATURES.length / TICK_RATE;
  return [
    { ...subject, sound, followBeat: options.followBeat },
    { ...options, seconds },
  ];
}
