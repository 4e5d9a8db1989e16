import { buffer } from "node:stream/consumers";
import { readPage, readPrint } from "../../paper.ts";
import type { Plot, PngStill } from "../../renderer.ts";
import { readFps } from "../../../render/shot.ts";
import { withFile, writeWhole } from "../../../server/output.ts";
import type { Format, Job } from "../job.ts";

/** Writes the moment at `--at`, or else a scene's saved moment, or else the piece once it has formed. */
async function renderStill(job: Job, format: PngStill | Plot): Promise<string> {
  const { at, fps: rate = "30", supersample, blur, transparent } = job.options;
  const fps = readFps(rate);
  const page = await job.openPage({ ...job.subject, carryOn: job.subject.carryOn || at === undefined });
  const shot = { at: at ?? page.opened.stillAt, fps, supersample, blur, transparent };
  let made = "";
  job.progress.start(1);
  await writeWhole(job.output, (path) =>
    withFile(path, async (write) => {
      page.write = async (body, position) => write(await buffer(body), position);
      made = await page.call("still", { ...format, shot });
    }),
  );
  return made;
}

/** One moment as a PNG of any size, which carries its scene. */
export const pngStill: Format = {
  flags: ["size", "dpi", "bleed", "at", "fps", "supersample", "blur", "transparent", "embedSource"],
  render(job) {
    const { size = "1920x1080", dpi, bleed, embedSource } = job.options;
    return renderStill(job, { print: readPrint({ size, dpi, bleed }), embedSource });
  },
};

/** One moment as an SVG, for a plotter or a vector editor. */
export const svgStill: Format = {
  flags: ["size", "dpi", "at", "pens", "nib", "transparent"],
  render(job) {
    const { size = "A3-landscape", dpi, pens, nib } = job.options;
    return renderStill(job, { page: readPage({ size, dpi }), pens, nib });
  },
};
