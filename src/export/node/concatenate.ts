import { copyFile, rm, writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import {
  EncodedPacketSink,
  EncodedVideoPacketSource,
  MovOutputFormat,
  Mp4OutputFormat,
  Output,
  StreamTarget,
  WebMOutputFormat,
} from "mediabunny";
import { withFile, writeWhole } from "../../server/output.ts";
import { type Container, FORMATS } from "../formats.ts";
import { asFile, layoutArgs, runFfmpeg } from "./ffmpeg.ts";
import { orderParts, type PartFile, readPartFile, withVideo, writeTag } from "./part-file.ts";
import { type Excerpt, soundtrackArgs } from "./soundtrack.ts";

export interface Destination {
  readonly path: string;
  readonly container: Container;
  /** What the soundtrack is made of, for exactly the length of the parts. */
  readonly audio?: readonly Excerpt[];
  /** Temporary files start with this path, which must be on the same disk. By default, the output's. */
  readonly scratch?: string;
  readonly signal?: AbortSignal;
}

const MUXERS = {
  mp4: () => new Mp4OutputFormat({ fastStart: "reserve" }),
  mov: () => new MovOutputFormat({ fastStart: "reserve" }),
  webm: () => new WebMOutputFormat(),
};

/** Copies the encoded frames across, which needs no ffmpeg. */
function copyPackets(
  parts: readonly PartFile[],
  whole: PartFile,
  { container, signal }: Destination,
): Promise<void> {
  const { fps } = whole;
  return withFile(whole.path, async (write) => {
    const stream = new WritableStream({ write: ({ data, position }) => write(data, position) });
    const output = new Output({
      format: MUXERS[container](),
      target: new StreamTarget(stream, { chunked: true, chunkSize: 1 << 20 }),
    });
    let track: { source: EncodedVideoPacketSource; decoderConfig: VideoDecoderConfig } | undefined;

    for (const part of parts) {
      await withVideo(part.path, async (input) => {
        const video = (await input.getPrimaryVideoTrack())!;
        const decoderConfig = (await video.getDecoderConfig())!;
        if (!track) {
          track = { source: new EncodedVideoPacketSource((await video.getCodec())!), decoderConfig };
          output.addVideoTrack(track.source, { frameRate: fps, maximumPacketCount: whole.to - whole.from });
          output.setMetadataTags({ comment: writeTag(whole) });
          await output.start();
        }
        if (!isDeepStrictEqual(decoderConfig.description, track.decoderConfig.description)) {
          throw new Error(
            `"${parts[0].path}" and "${part.path}" were made by different encoders. Render both with the same browser and ffmpeg.`,
          );
        }
        const start = await video.getFirstTimestamp();
        for await (const packet of new EncodedPacketSink(video).packets()) {
          signal?.throwIfAborted();
          const frame = part.from - whole.from + Math.round((packet.timestamp - start) * fps);
          await track.source.add(packet.clone({ timestamp: frame / fps, duration: 1 / fps }), track);
        }
      }).catch((cause: unknown) => {
        // Mediabunny throws these for malformed data.
        if (!(cause instanceof TypeError || cause instanceof RangeError)) throw cause;
        throw new Error(`"${part.path}" is damaged. Render it again.`, { cause });
      });
    }
    await output.finalize();
  });
}

/** Writes ffmpeg's list of files to play in turn, and gives the flags that read it. */
export async function listForFfmpeg(paths: readonly string[], list: string): Promise<string[]> {
  await writeFile(
    list,
    paths.map((path) => `file '${asFile(resolve(path)).replaceAll("'", "'\\''")}'\n`).join(""),
  );
  return ["-f", "concat", "-safe", "0", "-i", asFile(list)];
}

/**
 * Joins video parts into one file without encoding them again. Gaps, overlaps and parts of different films are
 * refused, and an existing file is replaced only by one with every frame in it.
 */
export async function concatenate(given: readonly PartFile[], destination: Destination): Promise<void> {
  const { path, container, audio, scratch = path, signal } = destination;
  const parts = orderParts(given);
  const whole = { ...parts[0], to: parts.at(-1)!.to };
  const paths = parts.map((part) => part.path);
  const between = `${scratch}.${process.pid}.join`;
  // ProRes and HAP, which ffmpeg made, are joined by it too.
  const byFfmpeg = FORMATS[whole.codec].containers[0] === "mov";

  // The browser writes a part just as `copyPackets` would.
  const { browser, containers } = FORMATS[whole.codec];
  const isFinal = parts.length === 1 && browser && containers[0] === container && !audio && !whole.hasSound;

  const make = async (temporary: string): Promise<void> => {
    if (isFinal) return copyFile(paths[0], temporary);
    if (!byFfmpeg) await copyPackets(parts, { ...whole, path: audio ? between : temporary }, destination);
    if (byFfmpeg || audio) {
      const video = byFfmpeg ? await listForFfmpeg(paths, between) : ["-i", asFile(between)];
      const sound = audio ? soundtrackArgs(audio, container) : [];
      // Each frame is given its own time anew, since the list rounds each part's length.
      const timing = byFfmpeg ? ["-bsf:v", `setts=ts=round(N/${whole.fps}/TB)`] : [];
      const tag = ["-metadata", `comment=${writeTag(whole)}`];
      const output = ["-map", "0:v", "-c:v", "copy", ...timing, ...tag, ...layoutArgs(container)];
      await runFfmpeg([...video, ...sound, ...output, asFile(temporary)], signal);
    }
    await readPartFile(temporary);
  };
  await writeWhole(path, make, scratch).finally(() => rm(between, { force: true }));
}
