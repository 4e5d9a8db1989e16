import { join } from "node:path";
import { checkSize, EVEN, nearestSize, type Shot } from "../../../engine/film/shot.ts";
import { FFMPEG, findProgram, needProgram } from "../../programs.ts";
import { chooseCodec, type Codec, type CodecName, CODECS, type Container } from "../codecs.ts";
import { concatenate } from "../concatenate.ts";
import type { Format, Job } from "../job.ts";
import type { Page } from "../page.ts";
import { type PartFile, readPartFile, writeTag } from "../part-file.ts";
import { nameWork, renderInParts } from "../parts.ts";
import { recordInBrowser, recordWithFfmpeg } from "../record-part.ts";
import { describeShot, FILM_FLAGS, readRange, readShot } from "../shot-options.ts";
import { checkSoundtrack } from "../soundtrack.ts";

const browserContainer = (name: CodecName): "mp4" | "webm" => (name === "vp9" ? "webm" : "mp4");

function checkCodec(name: CodecName, shot: Shot): void {
  const { title, sizes, ffmpeg }: Codec = CODECS[name];
  if (ffmpeg) needProgram(FFMPEG, title);
  checkSize(shot, title, name === "h264" ? EVEN : sizes);
  if (name === "h264" && !findProgram(FFMPEG))
    checkSize(shot, title, sizes, " With ffmpeg installed, it goes up to 8K.");
}

/** The same H.264 comes from ffmpeg when the browser cannot make it. */
async function settleCodec(
  name: CodecName,
  shot: Shot,
  bitrate: number | undefined,
  page: Page,
  job: Job,
): Promise<CodecName> {
  const { title, sizes, ffmpeg }: Codec = CODECS[name];
  if (ffmpeg) return name;
  const fits =
    nearestSize(shot, sizes).width === shot.width && nearestSize(shot, sizes).height === shot.height;
  if (fits && (await page.call("canEncode", shot, { container: browserContainer(name), bitrate })))
    return name;
  const cannot = `This browser cannot encode ${title} at ${shot.width}x${shot.height}`;
  if (name !== "h264") throw new Error(`${cannot}. Try a smaller size, or an .mp4.`);
  needProgram(FFMPEG, `${cannot}, so that`);
  job.progress.warn(`${cannot}, so ffmpeg does (--codec x264).`);
  return "x264";
}

/** MP4, WebM or QuickTime. */
export const video = (container: Container): Format => ({
  flags: [...FILM_FLAGS, "codec", "bitrate", "audio", "transparent"],
  async render(job) {
    const { options, output, signal } = job;
    const shot = readShot(options);
    const range = readRange(options, shot);
    const asked = chooseCodec(container, options);
    const bitrate = options.bitrate && Math.round(options.bitrate * 1e6);
    checkCodec(asked, shot);
    if (options.audio && options.frames)
      throw new Error("A part has no sound of its own: add --audio when joining the parts.");
    if (options.audio) await checkSoundtrack(options.audio, container);

    const first = await job.openPage();
    const name = await settleCodec(asked, shot, bitrate, first, job);
    const { title, ffmpeg, containers }: Codec = CODECS[name];
    const work = nameWork(first, shot, name, bitrate);
    await renderInParts(job, first, {
      shot,
      range,
      work,
      async record(page, part, path) {
        const comment = writeTag({ work, codec: name, fps: shot.fps, frames: shot.frames, ...part });
        if (ffmpeg) {
          const args = [
            ...ffmpeg.args(shot, bitrate),
            "-metadata",
            `comment=${comment}`,
            "-f",
            containers[0],
          ];
          await recordWithFfmpeg(page, part, path, shot, ffmpeg.input, args, signal);
        } else {
          await recordInBrowser(page, part, path, { container: browserContainer(name), bitrate, comment });
        }
        await readPartFile(path);
      },
      async finish(paths, folder) {
        const parts: PartFile[] = [];
        for (const path of paths) parts.push(await readPartFile(path));
        await concatenate(parts, {
          path: output,
          container,
          audio: options.audio,
          scratch: join(folder, "whole"),
          signal,
        });
      },
    });
    return `${describeShot(shot, range)}, ${title}`;
  },
});
