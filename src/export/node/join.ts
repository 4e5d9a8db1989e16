import { existsSync } from "node:fs";
import { access, constants, readdir } from "node:fs/promises";
import { basename, dirname, extname, join as joinPath, resolve } from "node:path";
import { cannotRead, cannotWrite } from "../../server/failure.ts";
import { checkOutputs, clearTemporaries, makeFolder } from "../../server/output.ts";
import { FORMATS } from "../formats.ts";
import { JOBS_SOUND } from "./clip-soundtrack.ts";
import { concatenate } from "./concatenate.ts";
import { readJobFile } from "./farm/job-file.ts";
import { orderParts, type PartFile, readPartFile } from "./part-file.ts";
import { checkSoundtrack, type Excerpt } from "./soundtrack.ts";

export interface JoinOptions {
  readonly output: string;
  readonly audio?: string;
  readonly partial?: boolean;
}

/** Refuses parts that leave out the film's start or end. */
function checkEnds(parts: readonly PartFile[]): void {
  const [{ from, frames }, { to }] = [parts[0], parts.at(-1)!];
  const missing = [from > 0 && `0:${from}`, to < frames && `${to}:${frames}`].filter(Boolean);
  if (missing.length === 0) return;
  throw new Error(
    `There is a gap: frames ${missing.join(" and ")} of the whole are missing. Add them, or join what there is with --partial.`,
  );
}

/** Refuses a part that an earlier split left beside the job that has since taken its name. */
async function checkAgainstJob({ path, work, from, to }: PartFile): Promise<void> {
  const jobPath = path.replace(/\.part$/, ".job");
  const job = jobPath === path ? undefined : await readJobFile(jobPath).catch(() => undefined);
  if (job && (job.work !== work || job.from !== from || job.to !== to))
    throw new Error(
      `"${path}" is left from an earlier split, of another film. Run: somscape part ${jobPath}`,
    );
}

/** The files that a name with `*` stands for, which Windows' shells leave to the program. Any other stands for itself. */
async function expand(path: string): Promise<string[]> {
  if (!path.includes("*") || existsSync(path)) return [path];
  const escaped = basename(path).replace(/[^\w*]/g, "\\$&");
  // As in a shell, hidden files are left out: macOS puts a ._NAME beside each file on a USB stick.
  const pattern = new RegExp(`^(?!\\.)${escaped.replaceAll("*", ".*")}$`, "i");
  const names = (await readdir(dirname(path)).catch(() => [])).filter((name) => pattern.test(name));
  return names.length > 0 ? names.map((name) => joinPath(dirname(path), name)) : [path];
}

/** The file that was given, or else a clip's sound: in the parts themselves, or where `--split` left it. */
function soundOf(parts: readonly PartFile[], audio?: string): Excerpt[] | undefined {
  const [{ path, from, fps }, { to }] = [parts[0], parts.at(-1)!];
  const seconds = (to - from) / fps;
  if (audio) return [{ path: audio, seconds }];
  if (parts.every(({ hasSound }) => hasSound))
    return parts.map((part) => ({ path: part.path, seconds: (part.to - part.from) / fps }));
  const beside = joinPath(dirname(path), JOBS_SOUND);
  return path.endsWith(".part") && existsSync(beside)
    ? [{ path: beside, start: from / fps, seconds }]
    : undefined;
}

/** `somscape join`. */
export async function join(typed: readonly string[], { output, audio, partial }: JoinOptions): Promise<void> {
  const paths = (await Promise.all(typed.map(expand))).flat();
  await makeFolder(dirname(output)).catch(cannotWrite(output));
  await checkOutputs([...paths, audio ?? ""], [output]);
  const given: PartFile[] = [];
  for (const path of paths) {
    await access(path, constants.R_OK).catch((cause) => {
      throw cannotRead(path, cause);
    });
    given.push(await readPartFile(path));
    await checkAgainstJob(given.at(-1)!);
  }
  const parts = orderParts(given);
  if (!partial) checkEnds(parts);

  const { title, containers } = FORMATS[parts[0].codec];
  const container = containers.find((each) => `.${each}` === extname(output).toLowerCase());
  if (!container)
    throw new Error(`These parts are ${title}, so "${output}" must end in .${containers.join(" or .")}.`);
  const sound = soundOf(parts, audio);
  if (sound) await checkSoundtrack(sound[0].path, container);
  await clearTemporaries(output);
  await concatenate(parts, { path: resolve(output), container, audio: sound }).catch(cannotWrite(output));
  console.error(`Wrote ${output}: ${parts.at(-1)!.to - parts[0].from} frames, ${title}.`);
}
