import { link, mkdir, readdir, rename, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { checkSize } from "../../../render/shot.ts";
import { FORMATS } from "../../formats.ts";
import type { OutputWriter } from "../render-context.ts";
import { filmIdOf, renderInParts } from "../parts.ts";
import { describeShot, FILM_FLAGS, readRange, readShot } from "../options.ts";

const NUMBER = /%(\d{0,2})d/;

/** Whether a file's name holds a place for the frame's number, such as `%05d`. */
export const isNumbered = (path: string): boolean => NUMBER.test(basename(path));

const numbered = (name: string, frame: number): string =>
  name.replace(NUMBER, (_, digits) => String(frame).padStart(Number(digits), "0"));

/** The frame of a numbered output that has the same name as some file, if one has. */
export function frameLike(output: string, file: string): string | undefined {
  const [pattern, name] = [basename(output), basename(file)];
  const at = pattern.search(NUMBER);
  const digits = name.slice(at, name.length - pattern.replace(NUMBER, "").length + at);
  return at >= 0 && /^\d+$/.test(digits)
    ? join(dirname(output), numbered(pattern, Number(digits)))
    : undefined;
}

/** One PNG a frame, numbered from 0 as in the whole film. */
export const pngFrames: OutputWriter = {
  flags: [...FILM_FLAGS, "transparent"],
  async render(context) {
    const shot = readShot(context.options);
    const range = readRange(context.options, shot);
    checkSize(shot, FORMATS.png.title, FORMATS.png.sizes);
    const folder = dirname(context.output);
    const nameOf = (frame: number): string => numbered(basename(context.output), frame);

    const first = await context.openPage();
    await renderInParts(context, first, {
      shot,
      range,
      work: filmIdOf(first, shot, "png"),
      async record(page, { from, to }, path) {
        await mkdir(path);
        page.write = async (body, frame) => {
          await writeFile(join(path, nameOf(frame)), body);
          // A new frame shows at once. One that would replace an older render's waits until all are done.
          await link(join(path, nameOf(frame)), join(folder, nameOf(frame))).catch(() => {});
        };
        await page.call("record", from, to, "png");
      },
      async finish(parts) {
        for (const part of parts)
          for (const name of await readdir(part)) await rename(join(part, name), join(folder, name));
      },
    });
    return describeShot(shot, range);
  },
};
