import { join } from "node:path";
import { checkSize, fits, type Shot } from "../../../render/shot.ts";
import { chooseCodec, type CodecName, type Container, ffmpegArgs, FORMATS } from "../../formats.ts";
import { concatenate } from "../concatenate.ts";
import { hasEncoder, needEncoder } from "../ffmpeg.ts";
import type { OutputWriter, RenderContext } from "../render-context.ts";
import type { RenderPage } from "../page.ts";
import { type PartFile, readPartFile, writeTag } from "../part-file.ts";
import { renderInParts } from "../parts.ts";
import { recordInBrowser, recordWithFfmpeg } from "../record-part.ts";
import { describeShot, FILM_FLAGS, readRange, readShot } from "../options.ts";
import { clipSoundtrack } from "../clip-soundtrack.ts";
import { checkSoundtrack } from "../soundtrack.ts";

function checkCodec(name: CodecName, shot: Shot): void {
  const { title, sizes, ffmpeg } = FORMATS[name];
  if (ffmpeg) needEncoder(ffmpeg.encoder, title);
  checkSize(shot, title, name === "h264" ? FORMATS.x264.sizes : sizes);
  if (!fits(shot, sizes) && !hasEncoder("libx264"))
    checkSize(shot, title, sizes, " With ffmpeg installed, it goes up to 8K.");
}

/** H.264 comes from ffmpeg when the browser cannot make it, and for a loop, whose seam the browser's would mark. */
async function pickEncoder(
  name: CodecName,
  shot: Shot,
  bitrate: number | undefined,
  page: RenderPage,
  context: RenderContext,
): Promise<CodecName> {
  const { title, sizes, ffmpeg } = FORMATS[name];
  if (ffmpeg) return name;
  if (name === "h264" && shot.loop && !context.options.codec && hasEncoder("libx264")) return "x264";
  if (fits(shot, sizes) && (await page.call("canEncode", shot, { codec: name, bitrate, software: true })))
    return name;
  const cannot = `This browser cannot encode ${title} at ${shot.width}x${shot.height}`;
  if (name !== "h264") throw new Error(`${cannot}. Try a smaller size, or an .mp4.`);
  needEncoder("libx264", `${cannot}, so that`);
  context.progress.warn(`${cannot}, so ffmpeg does.`);
  return "x264";
}

/** MP4, WebM or QuickTime. */
export const video = (container: Container): OutputWriter => ({
  flags: [...FILM_FLAGS, "codec", "bitrate", "audio", "followBeat", "transparent", "split"],
  async render(context) {
    const { options, output, signal } = context;
    const shot = readShot(options);
    const range = readRange(options, shot);
    const asked = chooseCodec(container, options);
    const bitrate = options.bitrate && Math.round(options.bitrate * 1e6);
    checkCodec(asked, shot);
    if (options.audio && (options.frames || options.split))
      context.progress.warn(
        "Parts move to the sound but do not hold it: give --audio again when joining them.",
      );
    if (options.audio) await checkSoundtrack(options.audio, container);

    const first = await context.openPage();
    const name = await pickEncoder(asked, shot, bitrate, first, context);
    const { title, ffmpeg, containers } = FORMATS[name];
    const filmId = context.filmIdOf(first, shot, name, bitrate, ffmpeg?.flags(shot, bitrate));
    const sound =
      (await clipSoundtrack(context, first, shot)) ?? (options.frames ? undefined : options.audio);
    await renderInParts(context, first, {
      shot,
      range,
      filmId,
      async record(page, part, path) {
        const { fps, frames } = shot;
        const comment = writeTag({
          work: filmId,
          graphics: page.graphics.kind,
          codec: name,
          fps,
          frames,
          ...part,
        });
        if (ffmpeg) {
          const args = [
            ...ffmpegArgs(FORMATS[name], shot, bitrate),
            "-f",
            containers[0],
            "-metadata",
            `comment=${comment}`,
          ];
          await recordWithFfmpeg(page, part, path, ffmpeg.input, args, signal);
        } else {
          await recordInBrowser(page, part, path, { codec: name, bitrate, comment, software: true });
        }
        await readPartFile(path);
      },
      inspect: async (path) => (await readPartFile(path)).graphics,
      async finish(paths, folder) {
        const parts: PartFile[] = [];
        for (const path of paths) parts.push(await readPartFile(path));
        await concatenate(parts, {
          path: output,
          container,
          audio: sound
            ? [{ path: sound, start: range.from / shot.fps, seconds: (range.to - range.from) / shot.fps }]
            : undefined,
          scratch: join(folder, "whole"),
          signal,
        });
      },
    });
    return `${describeShot(shot, range)}, ${title}`;
  },
});
