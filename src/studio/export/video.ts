import type { FrameEncoder } from "ccapture.js";
import { record, wind } from "../../export/browser/record.ts";
import { VideoFileEncoder } from "../../export/browser/video-encoder.ts";
import { countFrames, readFps, type Shot } from "../../render/shot.ts";
import { describeSpeed } from "../../math/duration.ts";
import { Run } from "../../sketch/run/run.ts";
import { lastingGlobals } from "../../composition/globals.ts";
import { Replay } from "../../composition/replay.ts";
import { Composition } from "../../composition/composition.ts";
import { soundScore } from "../../composition/sound/score.ts";
import { storageCause } from "../../live/storage-cause.ts";
import { createVideoFile } from "./disk.ts";
import { readSoundtrack } from "./sound.ts";
import { type Exporter, readPicture, type Task, withCamera } from "./task.ts";
import { VIDEO_FORMATS } from "./video-formats.ts";

const BLUR_MOMENTS = 8;

function film(
  { origin: now, form, stopped: signal, show }: Task,
  shot: Shot,
  encoder: FrameEncoder,
  features: Uint8Array = new Uint8Array(),
): Promise<number> {
  const { run } = now;
  const origin =
    form.get("from") === "now"
      ? now
      : new Composition(new Run(run.top(), run.sketches, run.library), lastingGlobals(now.globals));
  return withCamera(new Replay(origin, soundScore(features)), shot, async (camera, film) => {
    await wind(film, 0, { signal, onProgress: (share) => show(share, "Playing up to the first frame") });
    const since = performance.now();
    const onProgress = (done: number): void => {
      const speed = describeSpeed(done, shot.frames - done, (performance.now() - since) / 1000);
      show(done / shot.frames, `Frame ${done} of ${shot.frames}, ${speed}`, true);
    };
    return record(camera, 0, shot.frames, encoder, { signal, onProgress });
  });
}

/** A film, streamed to disk. After a failure, the frames recorded until then are kept if they can be. */
export const exportVideo: Exporter = async (task) => {
  const { form, canceled, show, origin } = task;
  const { values } = origin.run;
  if (values.source === "live" || values["source.second"] === "live")
    throw new Error(
      "A video is drawn frame by frame, which a camera cannot wait for. Record a take under Perform, and render that.",
    );
  const fps = readFps(String(form.get("fps")));
  const frames = countFrames(Number(form.get("seconds")), fps);
  const shot = {
    ...readPicture(form),
    fps,
    frames,
    loop: form.has("loop"),
    blur: form.has("blur") ? BLUR_MOMENTS : 1,
  };
  const ending = String(form.get("format"));
  const format = VIDEO_FORMATS[ending];
  await format.check(shot);
  const file = await createVideoFile(task.stem, ending, format.mime);
  if (!file) return undefined;

  show(0, "Starting");
  const encoder = format.create(shot, file);
  let failure: Error | undefined;
  let kept = false;
  try {
    const sound = form.has("sound") ? await readSoundtrack() : undefined;
    if (sound && encoder instanceof VideoFileEncoder) await encoder.addSound(sound.samples);
    await film(task, shot, encoder, sound?.features).catch((error) => (failure = error));
    if (encoder.frames > 0 && !canceled.aborted) {
      await encoder.save();
      await file.keep();
      kept = true;
    }
  } catch (error) {
    failure ??= error as Error;
  }
  if (!kept)
    await encoder
      .dispose()
      .finally(file.discard)
      .catch(() => {});
  if (!failure) return kept ? `Saved ${file.name}: ${encoder.frames} frames.` : undefined;
  throw new Error(
    `Recording failed: ${storageCause(failure)}.${kept ? ` The first ${encoder.frames} frames are in ${file.name}.` : ""}`,
  );
};
