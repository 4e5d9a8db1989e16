import { join } from "node:path";
import { checkSize } from "../../../render/shot.ts";
import { writeWhole } from "../../../server/output.ts";
import { FFMPEG, needProgram } from "../../../server/programs.ts";
import { ffmpegArgs, FORMATS, MAX_GIF_FPS } from "../../formats.ts";
import { listForFfmpeg } from "../concatenate.ts";
import { asFile, runFfmpeg } from "../ffmpeg.ts";
import type { OutputWriter } from "../render-context.ts";
import { renderInParts } from "../parts.ts";
import { recordWithFfmpeg } from "../record-part.ts";
import { describeShot, FILM_FLAGS, readRange, readShot } from "../options.ts";

/** An animated GIF, with one palette chosen from all its frames so that colors do not flicker. */
export const gif: OutputWriter = {
  flags: FILM_FLAGS,
  async render(context) {
    const { options, output, signal } = context;
    const shot = readShot(options, { size: "640x360", fps: "25" });
    const range = readRange(options, shot);
    if (shot.fps > MAX_GIF_FPS)
      throw new Error(
        `A GIF cannot play faster than ${MAX_GIF_FPS} frames a second. Use --fps ${MAX_GIF_FPS}.`,
      );
    checkSize(shot, FORMATS.gif.title, FORMATS.gif.sizes);
    needProgram(FFMPEG, "A GIF");

    const first = await context.openPage();
    await renderInParts(context, first, {
      shot,
      range,
      filmId: context.filmIdOf(first, shot, "gif"),
      record: (page, part, path) =>
        recordWithFfmpeg(page, part, path, "rgba", [...ffmpegArgs(FORMATS.gif, shot), "-f", "nut"], signal),
      // Two passes, since one would hold every frame in memory until the palette is known.
      async finish(parts, folder) {
        const frames = await listForFfmpeg(parts, join(folder, "list"));
        const palette = asFile(join(folder, "palette"));
        await runFfmpeg([...frames, "-vf", "palettegen", "-c:v", "png", "-f", "image2pipe", palette], signal);
        // Ordered dither stays put from frame to frame, where error diffusion crawls.
        const filter = `[0]setpts=N/${shot.fps}/TB[frames];[frames][1]paletteuse=dither=bayer:bayer_scale=4`;
        const inputs = [...frames, "-f", "png_pipe", "-i", palette];
        const args = [...inputs, "-lavfi", filter, "-r", String(shot.fps), "-f", "gif"];
        await writeWhole(output, (path) => runFfmpeg([...args, asFile(path)], signal), join(folder, "whole"));
      },
    });
    return describeShot(shot, range);
  },
};
