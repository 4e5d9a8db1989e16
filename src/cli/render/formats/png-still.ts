import { writeFile } from "node:fs/promises";
import { checkSize } from "../../../engine/film/shot.ts";
import { writeWhole } from "../files.ts";
import type { Format } from "../job.ts";
import { readShot } from "../shot-options.ts";

/** One moment as a PNG: the one at `--at`, or else a scene's saved moment, or else the piece once it has formed. */
export const pngStill: Format = {
  flags: ["size", "at", "fps", "supersample", "blur", "transparent"],
  async render(job) {
    const { options, subject } = job;
    const asked = readShot(options);
    checkSize(asked, "A still", { multiple: 1 });

    const page = await job.openPage({ ...subject, carryOn: subject.carryOn || options.at === undefined });
    const shot = { ...asked, frames: 1, at: options.at ?? page.opened.stillAt };
    job.progress.start(1);
    await page.call("reach", shot, 0);
    await writeWhole(job.output, (path) => {
      page.write = (body) => writeFile(path, body);
      return page.call("record", 0, 1, "png");
    });
    return `${shot.width}x${shot.height}`;
  },
};
