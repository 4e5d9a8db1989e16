import { existsSync } from "node:fs";
import { mkdtemp, rm, statfs, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { ffmpegArgs, FORMATS } from "../../export/formats.ts";
import { needEncoder, runFfmpeg } from "../../export/node/ffmpeg.ts";
import { messageOf } from "../../math/message.ts";
import { describeFailure } from "../../server/failure.ts";
import { FFMPEG, needProgram } from "../../server/programs.ts";
import type { Finding } from "../finding.ts";

/** With less free space than these, in gigabytes, a long recording and even a show's checkpoints may not fit. */
const [LOW_GB, FULL_GB] = [10, 0.5];
const FRAME = { width: 64, height: 64, fps: 25, frames: 1 };

/** Has ffmpeg encode one frame in each format that it is used for. */
export async function checkFfmpeg(): Promise<Finding[]> {
  const subject = "ffmpeg";
  const lacking = (text: string, error: unknown): Finding => ({
    level: "note",
    subject,
    text,
    advice: messageOf(error),
  });
  let path: string;
  try {
    path = needProgram(FFMPEG, "Making ProRes, HAP, HEVC, GIF or a soundtrack");
  } catch (error) {
    return [lacking("It was not found.", error)];
  }
  const [works, findings]: [string[], Finding[]] = [[], []];
  for (const [name, format] of Object.entries(FORMATS)) {
    if (!format.ffmpeg) continue;
    const frame = new Uint8Array(FRAME.width * FRAME.height * (format.ffmpeg.input === "rgba" ? 4 : 1.5));
    try {
      needEncoder(format.ffmpeg.encoder, format.title);
      const args = [...ffmpegArgs(format, FRAME), "-f", "null", "-"];
      await runFfmpeg(args, AbortSignal.timeout(60_000), async (input) => void input.write(frame));
      works.push(name);
    } catch (error) {
      findings.push(lacking(`It cannot make ${name}.`, error));
    }
  }
  if (works.length > 0)
    findings.unshift({ level: "ok", subject, text: `${path} makes ${works.join(", ")}.` });
  return findings;
}

/** Writes a file where a folder is or would be made, and reads the free space there. `remedy` names another place. */
export async function checkDisk(folder: string, remedy: string): Promise<Finding> {
  const subject = "Disk";
  let existing = folder;
  while (!existsSync(existing) && dirname(existing) !== existing) existing = dirname(existing);
  try {
    const trial = await mkdtemp(join(existing, ".somscape-"));
    await writeFile(join(trial, "trial"), new Uint8Array(1 << 16), { flush: true }).finally(() =>
      rm(trial, { recursive: true }),
    );
    const { bavail, bsize } = await statfs(existing);
    const free = (bavail * bsize) / 1e9;
    const text = `${free.toFixed(1)} GB is free for ${folder}.`;
    if (free >= LOW_GB) return { level: "ok", subject, text };
    return { level: free < FULL_GB ? "fail" : "note", subject, text, advice: `Make room, or ${remedy}.` };
  } catch (error) {
    const text = `Cannot write to ${folder}: ${describeFailure(error)}.`;
    return { level: "fail", subject, text, advice: `Make it writable, or ${remedy}.` };
  }
}

/** Only on Linux can a command run with no desktop behind it. */
export function checkDesktop(): Finding[] {
  if (process.platform !== "linux" || process.env.DISPLAY || process.env.WAYLAND_DISPLAY) return [];
  const advice = "Start show from the desktop, or at login. render needs none.";
  return [{ level: "note", subject: "Desktop", text: "This terminal has no display.", advice }];
}
