import { resolve } from "node:path";
import { FFMPEG, needProgram } from "../../server/programs.ts";
import type { Container } from "../formats.ts";
import { asFile, runFfmpeg } from "./ffmpeg.ts";

const ENCODERS: Readonly<Record<Container, readonly string[]>> = {
  mp4: ["aac", "-b:a", "320k"],
  webm: ["libopus", "-b:a", "256k"],
  mov: ["pcm_s24le"],
};

/** A stretch of a file's sound, in seconds. If the sound is shorter, silence follows it. */
export interface Excerpt {
  readonly path: string;
  readonly start?: number;
  readonly seconds: number;
}

/** ffmpeg's flags for further inputs, numbered from `first`, which become the sound one after another. */
export function soundtrackArgs(excerpts: readonly Excerpt[], container: Container, first = 1): string[] {
  const cut = ({ start = 0, seconds }: Excerpt, i: number): string =>
    `[${first + i}:a:0]apad,atrim=start=${start.toFixed(6)}:duration=${seconds.toFixed(6)},asetpts=PTS-${start.toFixed(6)}/TB[a${i}];`;
  const joined = `${excerpts.map((_, i) => `[a${i}]`).join("")}concat=n=${excerpts.length}:v=0:a=1[sound]`;
  const inputs = excerpts.flatMap(({ path }) => ["-i", asFile(resolve(path))]);
  const filters = excerpts.map(cut).join("") + joined;
  return [
    ...inputs,
    "-filter_complex",
    filters,
    "-map",
    "[sound]",
    "-ar",
    "48000",
    "-c:a",
    ...ENCODERS[container],
  ];
}

/** Tries a soundtrack at the start, so that a long render does not fail on it at the end. */
export async function checkSoundtrack(audio: string, container: Container): Promise<void> {
  needProgram(FFMPEG, "--audio");
  await runFfmpeg([
    ...soundtrackArgs([{ path: audio, seconds: 0.1 }], container, 0),
    "-f",
    "null",
    "-",
  ]).catch((cause: Error) => {
    const reason = /No such file/.test(cause.message)
      ? "there is no such file"
      : "ffmpeg finds no sound in it that it can use";
    throw new Error(`Cannot use "${audio}" as the soundtrack: ${reason}.`, { cause });
  });
}
