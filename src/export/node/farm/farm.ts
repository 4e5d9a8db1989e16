import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { KEY_SECONDS } from "../../formats.ts";
import { clamp } from "../../../math/scalar.ts";
import type { GraphicsKind } from "../../../server/graphics.ts";
import { needProgram } from "../../../server/programs.ts";
import type { Distributor, RenderContext, PartPlan } from "../render-context.ts";
import { withPartsFolder } from "../parts-folder.ts";
import { partOf, readJobFile, writeJobFile } from "./job-file.ts";
import { forgetJobs, type Host, idleHosts, PARALLEL, readHosts, runParallel } from "./parallel.ts";
import { type JobRange, splitRange, writeJobs } from "./split.ts";

/** Enough jobs to share out a short film, and few enough that their snapshots do not fill the disk. */
const [MIN_JOBS, MAX_JOBS] = [8, 240];

/** It does not depend on the hosts, so a render can resume on others. */
function countJobs({ range, shot }: PartPlan): number {
  const frames = range.to - range.from;
  return Math.min(frames, clamp(Math.ceil(frames / (KEY_SECONDS * shot.fps)), MIN_JOBS, MAX_JOBS));
}

/**
 * The jobs that have no good part yet. A damaged part is deleted. So is one whose kind of graphics differs from that of
 * most parts, and every job still to do then asks for that kind, which the hosts without it pass on to the others.
 */
async function unfinished(folder: string, jobs: readonly JobRange[], plan: PartPlan): Promise<JobRange[]> {
  const kinds = new Map<JobRange, GraphicsKind | void>();
  for (const job of jobs) {
    const path = join(folder, partOf(job.name));
    if (existsSync(path))
      await Promise.resolve(plan.inspect?.(path, job)).then(
        (kind) => kinds.set(job, kind),
        () => {},
      );
  }
  const count = (kind: unknown): number => [...kinds.values()].filter((each) => each === kind).length;
  const [graphics] = [...new Set(kinds.values())].sort((a, b) => count(b) - count(a));
  const missing = jobs.filter((job) => !kinds.has(job) || kinds.get(job) !== graphics);
  for (const { name } of missing) {
    await rm(join(folder, partOf(name)), { recursive: true, force: true });
    const job = await readJobFile(join(folder, name)).catch(() => rm(join(folder, name), { force: true }));
    if (job && graphics && job.graphics !== graphics)
      await writeJobFile(join(folder, name), { ...job, graphics });
  }
  return missing;
}

/** Runs Parallel until every part is here, or until a whole run of it brings none. */
async function runOnHosts(
  context: RenderContext,
  hosts: readonly Host[],
  folder: string,
  jobs: readonly JobRange[],
  plan: PartPlan,
): Promise<void> {
  const { options, progress, signal } = context;
  const names = jobs.map(({ name }) => name);
  const command = options.farmCommand ?? "somscape";
  const onDone = (name: string): void => {
    const job = jobs[names.indexOf(name)];
    if (job) progress.recorded(job.from, job.to - job.from);
  };
  for (let missing = await unfinished(folder, jobs, plan); missing.length > 0;) {
    const indices = missing.map((job) => jobs.indexOf(job));
    await forgetJobs(folder, indices);
    const complaints = await runParallel({ folder, names, hosts, command, signal, onDone });
    const before = missing.length;
    missing = await unfinished(folder, jobs, plan);
    if (missing.length < before) continue;
    throw new Error(
      `No host could render ${missing.length} of the ${jobs.length} jobs. Each needs ssh without a password, ` +
        `rsync, Perl, and somscape on its PATH or named by --farm-command.\n${complaints}`.trimEnd(),
    );
  }
}

/** `--farm`: has GNU Parallel render the parts on other machines, and puts them together here. */
export function farm(typed: string): Distributor {
  const hosts = readHosts(typed);
  needProgram(PARALLEL, "--farm");
  return async (context, page, plan) => {
    const { from, to } = plan.range;
    const folder = `${context.output}.farm-${plan.filmId.slice(0, 8)}-${from}-${to}`;
    const jobs = splitRange(plan.range, countJobs(plan));
    const hasParts = async (): Promise<boolean> =>
      (await unfinished(folder, jobs, plan)).length < jobs.length;
    await withPartsFolder(folder, context, hasParts, async () => {
      const missing = await unfinished(folder, jobs, plan);
      const kept = to - from - missing.reduce((sum, job) => sum + job.to - job.from, 0);
      context.progress.start(to - from, kept);
      const unwritten = missing.filter(({ name }) => !existsSync(join(folder, name)));
      await writeJobs(context, page, plan, unwritten, folder);
      await page.close();
      context.progress.status("waiting for the hosts");
      await runOnHosts(context, hosts, folder, jobs, plan);
      if (missing.length >= hosts.reduce((sum, { slots }) => sum + slots, 0)) {
        for (const { login } of await idleHosts(folder, hosts))
          context.progress.warn(`${login} rendered nothing. Try: ssh ${login} somscape --version`);
      }
      context.progress.status("putting the parts together");
      await plan.finish(
        jobs.map(({ name }) => join(folder, partOf(name))),
        folder,
      );
    });
    return context.options.output;
  };
}
