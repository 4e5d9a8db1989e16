import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { needProgram, type Program } from "../../../server/programs.ts";

export const PARALLEL: Program = {
  title: "GNU Parallel",
  setting: "SOMSCAPE_PARALLEL",
  candidates: ["parallel"],
  packages: { other: "parallel" },
  website: "https://www.gnu.org/software/parallel",
};

/** No prompt can be answered here, and a machine that has lost power never closes its connection. */
const SSH = "ssh -o BatchMode=yes -o ConnectTimeout=20 -o ServerAliveInterval=15";
const LOG = "log";
const KEPT_LINES = 6;

/** A machine as ssh names it, and how many jobs it runs at once. */
export interface Host {
  readonly login: string;
  readonly slots: number;
}

/** Reads `studio,4/me@tower`. Parallel would take anything else in a host's name for a command. */
export function readHosts(typed: string): Host[] {
  const entries = typed.split(/[\s,]+/).filter(Boolean);
  return (entries.length > 0 ? entries : [""]).map((entry) => {
    const [, slots = "1", login] = /^(?:([1-9]\d?)\/)?((?:\w[\w.-]*@)?\w[\w.-]*(?::\d+)?)$/.exec(entry) ?? [];
    if (login) return { login, slots: Number(slots) };
    throw new Error(`--farm takes hosts as ssh names them, such as studio,2/me@tower, not "${entry}".`);
  });
}

/** The rows of Parallel's job log, by column. The first holds the headings, and each other starts with a job's number from 1. */
async function readLog(folder: string): Promise<string[][]> {
  const text = await readFile(join(folder, LOG), "utf8").catch(() => "");
  return text.split("\n").flatMap((line) => (line ? [line.split("\t")] : []));
}

/** Parallel logs a job as done even if the host died while sending its part back. This unlogs the jobs to be redone. */
export async function forgetJobs(folder: string, indices: readonly number[]): Promise<void> {
  const kept = (await readLog(folder)).filter(([number]) => !indices.includes(Number(number) - 1));
  if (kept.length > 0) await writeFile(join(folder, LOG), kept.map((row) => `${row.join("\t")}\n`).join(""));
}

/** The hosts that have not finished any job. */
export async function idleHosts(folder: string, hosts: readonly Host[]): Promise<Host[]> {
  const done = (await readLog(folder)).filter(([, , , , , , status]) => status === "0");
  return hosts.filter(({ login }) => !done.some(([, host]) => host === login));
}

interface ParallelRun {
  readonly folder: string;
  /** Job files in the folder. Parallel resumes by their place in this list. */
  readonly names: readonly string[];
  readonly hosts: readonly Host[];
  /** How the hosts' shells start somscape. */
  readonly command: string;
  readonly signal: AbortSignal;
  onDone(this: void, name: string): void;
}

/** Has GNU Parallel run the jobs that its log does not show as done, and gives its last complaints. */
export async function runParallel({
  folder,
  names,
  hosts,
  command,
  signal,
  onDone,
}: ParallelRun): Promise<string> {
  const args = [
    "--plain",
    ["--sshlogin", hosts.map(({ login, slots }) => `${slots}/${login}`).join()],
    ["--workdir", "...", "--transferfile", "{}", "--return", "{.}.part", "--cleanup"],
    // A job is tried on every host before it is tried twice on one.
    ["--retries", String(hosts.length + 1)],
    ["--joblog", LOG, "--resume-failed"],
    [`${command} part --quiet {} && echo {}`, ":::", ...names],
  ].flat();
  signal.throwIfAborted();
  const child = spawn(needProgram(PARALLEL, "--farm"), args, {
    cwd: folder,
    env: { PARALLEL_SSH: SSH, ...process.env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  const stop = (): void => void child.kill();
  signal.addEventListener("abort", stop);
  const complaints = new Set<string>();
  createInterface(child.stdout).on("line", onDone);
  // rsync only adds that a part which was never made cannot be fetched.
  createInterface(child.stderr).on("line", (line) => /^(rsync|\s*$)/.test(line) || complaints.add(line));
  await once(child, "close").finally(() => signal.removeEventListener("abort", stop));
  signal.throwIfAborted();
  return [...complaints].slice(-KEPT_LINES).join("\n");
}
