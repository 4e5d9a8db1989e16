import { existsSync, openAsBlob } from "node:fs";
import { link, mkdir, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { pngChunk } from "../../../formats/scene/png-chunks.ts";
import { checkSize } from "../../../render/shot.ts";
import { FORMATS } from "../../formats.ts";
import { describeShot, FILM_FLAGS, readRange, readShot } from "../options.ts";
import { renderInParts } from "../parts.ts";
import type { OutputWriter } from "../render-context.ts";

/** `%05d`, `%5d` or `%d`, but not the text in `my%20dog` or `100%done`. */
const NUMBER = /%(0\d\d?|\d?(?=d(?!\p{L})))d/u;
/** Follows each frame's header, so that only frames, and never other pictures, are deleted as left over. */
const TAG = Buffer.from(pngChunk("tEXt", Buffer.from("Comment\0somscape frame")));
const HEADER_BYTES = 33;
const END = Buffer.from(pngChunk("IEND"));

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

/** A power cut can leave a frame empty. */
async function isFrame(path: string): Promise<boolean> {
  const file = await openAsBlob(path);
  const tag = await file.slice(HEADER_BYTES, HEADER_BYTES + TAG.length).arrayBuffer();
  return file.size === 0 || TAG.equals(new Uint8Array(tag));
}

/** One PNG a frame, numbered from 0 as in the whole film. */
export const pngFrames: OutputWriter = {
  flags: [...FILM_FLAGS, "transparent"],
  async render(context) {
    const shot = readShot(context.options);
    const range = readRange(context.options, shot);
    checkSize(shot, FORMATS.png.title, FORMATS.png.sizes);
    const nameOf = (frame: number): string => numbered(basename(context.output), frame);
    const inOutput = (name: string): string => join(dirname(context.output), name);

    // A player would read an older, longer film's frames as the end of this one.
    const leftOver: string[] = [];
    for (let frame = shot.frames; range.to === shot.frames && existsSync(inOutput(nameOf(frame))); frame++) {
      leftOver.push(inOutput(nameOf(frame)));
      if (!(await isFrame(leftOver.at(-1)!)))
        throw new Error(
          `"${nameOf(frame)}" is in that folder, and would pass for a frame of this film. Move it, or choose another name.`,
        );
    }

    const first = await context.openPage();
    await renderInParts(context, first, {
      shot,
      range,
      filmId: context.filmIdOf(first, shot, "png"),
      async record(page, { from, to }, path) {
        await mkdir(path);
        page.onWrite(async (body, frame) => {
          const png = await buffer(body);
          const tagged = [png.subarray(0, HEADER_BYTES), TAG, png.subarray(HEADER_BYTES)];
          await writeFile(join(path, nameOf(frame)), Buffer.concat(tagged), { flush: true });
        });
        await page.call("record", from, to, "png");
        // New frames show as their part ends. One that would replace an older render's waits until all are done.
        for (const name of await readdir(path)) await link(join(path, name), inOutput(name)).catch(() => {});
      },
      async inspect(path, { from, to }) {
        for (let frame = from; frame < to; frame++)
          if (!END.equals((await readFile(join(path, nameOf(frame)))).subarray(-END.length)))
            throw new Error(`"${nameOf(frame)}" is cut short.`);
      },
      async finish(parts) {
        for (const part of parts)
          for (const name of await readdir(part)) await rename(join(part, name), inOutput(name));
        // From the last, so that any which a kill leaves behind still follow the film's end.
        for (const path of leftOver.reverse()) await rm(path, { force: true });
      },
    });
    return describeShot(shot, range);
  },
};
