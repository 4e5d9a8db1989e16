import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { clearTemporaries, writeWhole } from "../../../server/output.ts";
import { chooseWriter } from "../outputs/index.ts";
import { runRender } from "../render.ts";
import { partOf, readJobFile } from "./job-file.ts";

/** `somscape part`: renders one job, from its snapshot. */
export async function part(path: string, local: { quiet?: boolean; browserFlag?: string[] }): Promise<void> {
  const job = await readJobFile(path);
  const { work, from, to, scene, checkpoint, sound, options: flags } = job;
  if (resolve(partOf(path)) === resolve(path))
    throw new Error(`Rename "${path}": its part would replace it.`);
  // The whole's name only picks the format and names the frames.
  const scratch = await mkdtemp(join(tmpdir(), "somscape-"));
  const options = {
    ...flags,
    output: join(scratch, basename(flags.output)),
    frames: `${from}:${to}`,
    ...local,
  };
  const subject = {
    settings: {},
    sceneFile: { name: basename(path), bytes: scene },
    carryOn: true,
    sound,
    followBeat: flags.followBeat,
  };
  // The id in a version 1 job is a hash of that release's code, which no later one can work out again.
  const filmId = job.somscapeJob === 1 ? work : undefined;
  try {
    await runRender(
      chooseWriter(options),
      subject,
      options,
      async (context, page, plan) => {
        if (plan.filmId !== work) {
          throw new Error(
            "This machine would not render the same film. Install the same somscape everywhere, and name a --codec that every machine has.",
          );
        }
        context.progress.start(to - from);
        await clearTemporaries(partOf(path));
        await context.redrawing(page, async () => {
          await page.call("reach", { ...plan.shot, held: job.held }, from, checkpoint);
          await writeWhole(resolve(partOf(path)), (temporary) => plan.record(page, plan.range, temporary));
        });
        return partOf(path);
      },
      {
        contents: { pieces: job.sketches, media: [] },
        segments: new Map(Object.entries(job.segments)),
        graphics: job.graphics,
        filmId,
      },
    );
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
