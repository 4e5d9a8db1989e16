import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import type { Writable } from "node:stream";
import { FFMPEG, findProgram, hasHomebrew, needProgram } from "../../server/programs.ts";
import type { Container } from "../formats.ts";

/** ffmpeg before version 7 ends well after failing to write a file's last bytes. */
const WRITE_FAILURE = /No space left|Error (writing|closing)/i;
const KEPT_CHARACTERS = 4000;

/** A path as ffmpeg must be given it, so that no part of a name is taken for a protocol or a flag. */
export const asFile = (path: string): string => `file:${path}`;

/** The flags that choose a container. An MP4 gets its index first, so that it plays while it loads. */
export const layoutArgs = (container: Container): string[] => [
  ...(container === "mp4" ? ["-movflags", "+faststart"] : []),
  "-f",
  container,
];

/** Whether ffmpeg is installed, and was built with this encoder. */
export function hasEncoder(name: string): boolean {
  const ffmpeg = findProgram(FFMPEG);
  return ffmpeg !== undefined && execFileSync(ffmpeg, ["-hide_banner", "-encoders"]).includes(` ${name} `);
}

/** Refuses a job that this machine's ffmpeg, if it has one, cannot do. */
export function needEncoder(name: string, purpose: string): void {
  const ffmpeg = needProgram(FFMPEG, purpose);
  if (hasEncoder(name)) return;
  const advice = hasHomebrew() ? "Run: brew install ffmpeg-full" : `Get a full build from ${FFMPEG.website}.`;
  throw new Error(`${purpose} needs ${name}, which ${ffmpeg} was built without. ${advice}`);
}

/** Runs ffmpeg to its end. `feed` writes its standard input, which is closed afterward. */
export async function runFfmpeg(
  args: readonly string[],
  signal?: AbortSignal,
  feed?: (input: Writable) => Promise<void>,
): Promise<void> {
  const quiet = ["-hide_banner", "-nostdin", "-loglevel", "error", "-y"];
  const child = spawn(needProgram(FFMPEG, "This format"), [...quiet, ...args], {
    stdio: ["pipe", "ignore", "pipe"],
    signal,
    killSignal: "SIGKILL",
  });
  let said = "";
  child.stderr
    .setEncoding("utf8")
    .on("data", (text: string) => (said = (said + text).slice(0, KEPT_CHARACTERS)));
  // A broken pipe only means that ffmpeg has ended, and its own words say why.
  child.stdin.on("error", () => {});

  const ended = once(child, "close").then(([code, killedBy]) => {
    if (/No space left/.test(said))
      throw Object.assign(new Error(said), { code: "ENOSPC", syscall: "write" });
    if (code === 0 && !WRITE_FAILURE.test(said)) return;
    throw new Error(`ffmpeg failed: ${said.trim() || `it ended with ${killedBy ?? `code ${code}`}.`}`);
  });
  try {
    await Promise.all([ended, feed?.(child.stdin).then(() => child.stdin.end())]);
  } catch (error) {
    child.kill("SIGKILL");
    await ended.catch(() => {});
    signal?.throwIfAborted();
    throw error;
  }
}
