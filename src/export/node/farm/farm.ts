import { existsSync } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { KEY_SECONDS } from "../../formats.ts";
import { clamp } from "../../../math/scalar.ts";
import { needProgram } from "../../../server/programs.ts";
import type { Delegate, Job, Plan } from "../job.ts";
import { withPartsFolder } from "../resumable.ts";
import { partOf } from "./job-file.ts";
import { forgetJobs, type Host, idleHosts, PARALLEL, readHosts, runParallel } from "./parallel.ts";
import { type Share, shareOut, writeJobs } from "./split.ts";

/** Enough jobs to share out a short film, and few enough that their snapshots do not fill the disk. */
const [MIN_JOBS, MAX_JOBS] = [8, 240];

/** It does not depend on the hosts, so a render can resume on others. */
function countJobs({ range, shot }: Plan): number {
  const frames = range.to - range.from;
  return Math.min(frames, clamp(Math.ceil(frames / (KEY_SECONDS * shot.fps)), MIN_JOBS, MAX_JOBS));
}

/** rsync names a file only once it is whole, but a folder of frames arrives one by one. */
async function isWhole(path: string, { from, to }: Share): Promise<boolean> {
  if (!existsSync(path)) return false;
  if ((await stat(path)).isFile()) return true;
  return (await readdir(path)).filter((name) => /\.png$/i.test(name)).length === to - from;
}

async function unfinished(folder: string, shares: readonly Share[]): Promise<Share[]> {
  const whole = await Promise.all(shares.map((share) => isWhole(join(folder, partOf(share.name)), share)));
  return shares.filter((_, i) => !whole[i]);
}

/** Runs Parallel until every part is here, or until a whole run of it brings none. */
async function gather(
  job: Job,
  hosts: readonly Host[],
  folder: string,
  shares: readonly Share[],
): Promise<void> {
  const { options, progress, signal } = job;
  const names = shares.map(({ name }) => name);
  const command = options.farmCommand ?? "somscape";
  const onDone = (name: string): void => {
    const share = shares[names.indexOf(name)];
    if (share) progress.recorded(share.from, share.to - share.from);
  };
  for (let missing = await unfinished(folder, shares); missing.length > 0;) {
    await forgetJobs(
      folder,
      missing.map((share) => shares.indexOf(share)),
    );
    const complaints = await runParallel({ folder, names, hosts, command, signal, onDone });
    const before = missing.length;
    missing = await unfinished(folder, shares);
    if (missing.length < before) continue;
    throw new Error(
      `No host could render ${missing.length} of the ${shares.length} jobs. Each needs ssh without a password, ` +
        `rsync, Perl, and somscape on its PATH or named by --farm-command.\n${complaints}`.trimEnd(),
    );
  }
}

/** `--farm`: has GNU Parallel render the parts on other machines, and puts them together here. */
export function farm(typed: string): Delegate {
  const hosts = readHosts(typed);
  needProgram(PARALLEL, "--farm");
  return async (job, page, plan) => {
    const { from, to } = plan.range;
    const folder = `${job.output}.farm-${plan.work.slice(0, 8)}-${from}-${to}`;
    const shares = shareOut(plan.range, countJobs(plan));
    const hasParts = async (): Promise<boolean> => (await unfinished(folder, shares)).length < shares.length;
    await withPartsFolder(folder, hasParts, async () => {
      const missing = await unfinished(folder, shares);
      const kept = to - from - missing.reduce((sum, share) => sum + share.to - share.from, 0);
      job.progress.start(to - from, kept);
      await writeJobs(
        job,
        page,
        plan,
        missing.filter(({ name }) => !existsSync(join(folder, name))),
        folder,
      );
      await page.close();
      job.progress.status("waiting for the hosts");
      await gather(job, hosts, folder, shares);
      if (missing.length >= hosts.reduce((sum, { slots }) => sum + slots, 0)) {
        for (const { login } of await idleHosts(folder, hosts))
          job.progress.warn(`${login} rendered nothing. Try: ssh ${login} somscape --version`);
      }
      job.progress.status("putting the parts together");
      await plan.finish(
        shares.map(({ name }) => join(folder, partOf(name))),
        folder,
      );
    });
    return job.options.output;
  };
}
