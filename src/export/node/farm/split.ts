import { readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { cuesOf } from "../../../composition/cue.ts";
import { readSceneFile } from "../../../formats/scene/scene-file.ts";
import { readSegment } from "../../../server/clips/store.ts";
import { makeFolder } from "../../../server/output.ts";
import type { RenderContext, PartPlan } from "../render-context.ts";
import type { RenderPage } from "../page.ts";
import type { FrameRange } from "../options.ts";
import { limitFlashes } from "../parts.ts";
import { type JobFile, writeJobFile } from "./job-file.ts";
import { piecesOf } from "../../../sketch/run/scene.ts";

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
  await makeFolder(folder);
  const scene = await page.call("save");
  const saved = readSceneFile(scene, "The scene");
  const used = [saved.scene, ...cuesOf(saved.globals ?? {})].flatMap(piecesOf);
  const sketches = context.contents.pieces.flatMap(({ id, file, bundle }) =>
    bundle && used.includes(id) ? { id, file, bundle } : [],
  );
  const shot = await limitFlashes(context, page, plan);
  const film = { work: plan.filmId, options: context.options, scene, sketches, sound: context.subject.sound };
  for (const { name, from, to } of jobs) {
    const { checkpoint, segments: addresses } = await page.call("planJob", shot, from, to);
    const segments: JobFile["segments"] = {};
    for (const address of addresses) {
      const bytes = await readSegment(address);
      if (!bytes) throw new Error("Some frames of a clip are missing. Give the clip again, with --source.");
      segments[address] = bytes;
    }
    await writeJobFile(join(folder, name), {
      ...film,
      from,
      to,
      checkpoint,
      segments,
      held: shot.held?.slice(),
    });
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
