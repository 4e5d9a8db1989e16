import { mkdir, readdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { MAX_SCENE_BYTES, readSceneFile } from "../../../formats/scene/scene-file.ts";
import { writeWhole } from "../../../server/output.ts";
import type { RenderContext, PartPlan } from "../render-context.ts";
import type { RenderPage } from "../page.ts";
import type { FrameRange } from "../options.ts";
import { writeJobFile } from "./job-file.ts";

/** One range of frames, and the name of its job file. */
export interface JobRange extends FrameRange {
  readonly name: string;
}

/** Cuts a range evenly. The jobs are named `0.job`, `1.job` and so on. */
export function splitRange({ from, to }: FrameRange, count: number): JobRange[] {
  const cut = (i: number): number => from + Math.round(((to - from) * i) / count);
  return Array.from({ length: count }, (_, i) => ({ name: `${i}.job`, from: cut(i), to: cut(i + 1) }));
}

/** Plays the piece through once, without drawing, and writes a job with a snapshot at the start of each range. */
export async function writeJobs(
  context: RenderContext,
  page: RenderPage,
  plan: PartPlan,
  jobs: readonly JobRange[],
  folder: string,
): Promise<void> {
  if (context.subject.take)
    throw new Error("A take does not fit in a job. Copy it to each machine, and use --frames and join.");
  await mkdir(folder, { recursive: true });
  const scene = await page.call("save");
  const { piece } = readSceneFile(scene, "The scene").scene;
  const own = context.stock.pieces.find(({ id }) => id === piece);
  const sketch = own?.bundle && { ...own, bundle: own.bundle };
  for (const { name, from, to } of jobs) {
    const checkpoint = await page.call("jobCheckpoint", plan.shot, from, to);
    const bytes = writeJobFile(
      { work: plan.work, from, to, scene, sketch, checkpoint, sound: context.subject.sound },
      context.options,
    );
    if (bytes.length > MAX_SCENE_BYTES)
      throw new Error(
        `A job would be over the limit of ${MAX_SCENE_BYTES >> 20} MB. Split the film into more jobs.`,
      );
    await writeWhole(join(folder, name), (path) => writeFile(path, bytes));
  }
}

/** `--split`: writes the jobs, and leaves it to a cluster's own scheduler to run them. */
export async function split(context: RenderContext, page: RenderPage, plan: PartPlan): Promise<string> {
  const { split: count = 1, output } = context.options;
  const frames = plan.range.to - plan.range.from;
  if (count > frames) throw new Error(`${frames} frames cannot be split into ${count} jobs.`);
  const folder = `${context.output}.jobs`;
  context.progress.start(frames);
  const jobs = splitRange(plan.range, count);
  await writeJobs(context, page, plan, jobs, folder);
  const isStale = (name: string): boolean => /^\d+\.job$/.test(name) && parseInt(name) >= count;
  for (const name of (await readdir(folder)).filter(isStale)) await rm(join(folder, name));
  return `jobs 0 to ${count - 1} in ${output}.jobs`;
}
