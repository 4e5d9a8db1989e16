import { rmSync } from "node:fs";
import { rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Shot } from "../../render/shot.ts";
import { makeFolder } from "../../server/output.ts";
import { FFMPEG, findProgram } from "../../server/programs.ts";
import type { RenderPage } from "./page.ts";
import { receiveFile } from "./record-part.ts";
import type { RenderContext } from "./render-context.ts";

/** The name of a clip's sound in a folder of jobs. */
export const JOBS_SOUND = "clip-sound.wav";

/** Writes the sound of the subject's clip, if the film is to carry it, and gives the file's path. */
export async function clipSoundtrack(
  { options, output, progress, signal, distributor }: RenderContext,
  page: RenderPage,
  shot: Shot,
): Promise<string | undefined> {
  const temporary = `${output}.${process.pid}.sound`;
  const path = options.split ? join(`${output}.jobs`, JOBS_SOUND) : temporary;
  // An earlier split may have left the sound of another film.
  await rm(path, { force: true });
  // A job is rendered as a range of frames with a distributor. The machine that joins the parts adds their sound.
  const isJob = options.frames && distributor && !options.split && options.farm === undefined;
  if (options.audio || !page.opened.hasClipSound || isJob) return undefined;
  if (!findProgram(FFMPEG))
    return void progress.warn(
      "The film is silent: carrying the clip's sound needs ffmpeg, which was not found.",
    );
  signal.addEventListener("abort", () => rmSync(temporary, { force: true }));
  await makeFolder(dirname(path));
  await receiveFile(page, path, () => page.call("clipSound", shot));
  return path;
}
