import { resolve } from "node:path";
import { FFMPEG, needProgram } from "../../server/programs.ts";
import type { Container } from "../formats.ts";
import { asFile, runFfmpeg } from "./ffmpeg.ts";

const ENCODERS: Readonly<Record<Container, readonly string[]>> = {
  mp4: ["aac", "-b:a", "320k"],
  webm: ["libopus", "-b:a", "256k"],
  mov: ["pcm_s24le"],
};

/** ffmpeg's flags for a second input that becomes the sound, cut or padded with silence to the picture's length. */
export function soundtrackArgs(audio: string, container: Container, seconds: number, input = 1): string[] {
  const fit = `apad,atrim=duration=${seconds.toFixed(6)}`;
  const encode = ["-af", fit, "-ar", "48000", "-c:a", ...ENCODERS[container]];
  return ["-i", asFile(resolve(audio)), "-map", `${input}:a:0`, ...encode];
}

/** Tries a soundtrack at the start, so that a long render does not fail on it at the end. */
export async function checkSoundtrack(audio: string, container: Container): Promise<void> {
  needProgram(FFMPEG, "--audio");
  await runFfmpeg([...soundtrackArgs(audio, container, 0.1, 0), "-f", "null", "-"]).catch((cause: Error) => {
    const reason = /No such file/.test(cause.message)
      ? "there is no such file"
      : "ffmpeg finds no sound in it that it can use";
    throw new Error(`Cannot use "${audio}" as the soundtrack: ${reason}.`, { cause });
  });
}
