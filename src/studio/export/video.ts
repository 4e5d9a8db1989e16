import type { FrameEncoder } from "ccapture.js";
import { watchForContextLoss } from "../../export/browser/context-loss.ts";
import type { FrameDrawer } from "../../export/browser/frame-drawer.ts";
import { record, seekFilm } from "../../export/browser/record.ts";
import { VideoFileEncoder } from "../../export/browser/video-encoder.ts";
import { countFrames, readFps, type Shot } from "../../render/shot.ts";
import { describeSpeed } from "../../math/duration.ts";
import { Run } from "../../sketch/run/run.ts";
import { persistentGlobals } from "../../composition/globals.ts";
import { Replay } from "../../composition/replay.ts";
import { Composition } from "../../composition/composition.ts";
import { soundScore } from "../../composition/sound/score.ts";
import { isModulated, scanFlashes } from "../../export/browser/flashes.ts";
import { ServerGone } from "../../live/work/request.ts";
import { causeOf } from "../../math/message.ts";
import type { Canvas } from "../../render/screen.ts";
import { createDiskFile, createDownload, type RecordingFile } from "./recording-file.ts";
import { ServerEncoder } from "./server-encoder.ts";
import { readSoundtrack } from "./sound.ts";
import { type Exporter, readPicture, type Task, withFrameDrawer } from "./task.ts";
import { VIDEO_FORMATS } from "./video-formats.ts";
import { needsCamera } from "../../composition/camera-use.ts";
import { storedInputs } from "../../inputs/settings.ts";

const BLUR_MOMENTS = 8;

/** What a film starts from: the present moment, or the piece's top. */
function originOf({ origin: now, form }: Task): Composition {
  const { run } = now;
  if (form.get("from") === "now") return now;
  return new Composition(new Run(run.top(), run.sketches, run.library), persistentGlobals(now.globals));
}

function film(
  origin: Composition,
  { stopped: signal, show, frames }: Task,
  shot: Shot,
  encoder: FrameEncoder,
  features: Uint8Array = new Uint8Array(),
): Promise<number> {
  const replay = new Replay(origin, soundScore(features, storedInputs.values.followBeat));
  return withFrameDrawer(replay, shot, async (draw, film) => {
    const scan = features.length > 0 || isModulated(origin) ? scanFlashes(replay, shot, signal) : undefined;
    let last: Canvas;
    const drawOrHold = async (frame: number): Promise<Canvas> =>
      (await scan?.next())?.value ? last : (last = await draw(frame));
    await seekFilm(film, 0, { signal, onProgress: (share) => show(share, "Playing up to the first frame") });
    const since = performance.now();
    const onProgress = (done: number): void => {
      const speed = describeSpeed(done, shot.frames - done, (performance.now() - since) / 1000);
      show(done / shot.frames, `Frame ${done} of ${shot.frames}, ${speed}`, true);
    };
    // The frames before a failure are kept, so each one is checked.
    const context = watchForContextLoss();
    const drawChecked: FrameDrawer = (frame) => drawOrHold(frame).finally(() => context.check());
    try {
      const count = await record(drawChecked, 0, frames ?? shot.frames, encoder, { signal, onProgress });
      context.check();
      return count;
    } finally {
      context.dispose();
      await scan?.return();
    }
  });
}

/** Records into a file. After a failure, the frames recorded until then are kept if they can be. */
async function recordInto(
  file: RecordingFile,
  task: Task,
  shot: Shot,
  encoder: FrameEncoder,
): Promise<string | undefined> {
  let failure: unknown;
  let place: string | undefined;
  try {
    const origin = originOf(task);
    const sound = task.form.has("sound") ? await readSoundtrack(new Replay(origin), shot) : undefined;
    if (encoder instanceof ServerEncoder) encoder.wav = sound?.wav;
    if (sound && encoder instanceof VideoFileEncoder) await encoder.addSound(sound.samples);
    await film(origin, task, shot, encoder, sound?.features).catch((error) => (failure = error));
    if (encoder.frames > 0 && !task.canceled.aborted) {
      await encoder.save();
      place = await file.keep();
    }
  } catch (error) {
    failure ??= error;
  }
  if (!place)
    await encoder
      .dispose()
      .finally(file.discard)
      .catch(() => {});
  const { frames } = encoder;
  if (failure) {
    const kept = place ? ` The first ${frames} frames are in ${place}.` : "";
    throw new Error(`Recording failed: ${causeOf(failure)}.${kept}`, { cause: failure });
  }
  const broken = shot.loop && frames < shot.frames ? " It was stopped early, so it does not loop." : "";
  return place && `Saved ${place}: ${frames} frames.${broken}`;
}

function readShot(form: FormData): Shot {
  const fps = readFps(String(form.get("fps")));
  const frames = countFrames(Number(form.get("seconds")), fps);
  return {
    ...readPicture(form),
    fps,
    frames,
    loop: form.has("loop"),
    blur: form.has("blur") ? BLUR_MOMENTS : 1,
  };
}

/** A film, streamed to the work folder. If the server stops, the film is drawn again as a download. */
export const exportVideo: Exporter = async (task) => {
  if (needsCamera(task.origin.run.values, task.origin.globals))
    throw new Error(
      "A video is drawn frame by frame, which a camera cannot wait for. Record a take under Perform, and render that.",
    );
  const shot = readShot(task.form);
  const { extension, create } = await VIDEO_FORMATS[String(task.form.get("format"))](
    shot,
    task.form.has("sound"),
  );
  task.show(0, "Starting");
  let first: FrameEncoder | undefined;
  try {
    const file = await createDiskFile(task.stem, extension);
    return await recordInto(file, task, shot, (first = create(file)));
  } catch (error) {
    if (task.canceled.aborted) return undefined;
    if (![error, (error as Error).cause].some((each) => each instanceof ServerGone)) throw error;
  }
  const file = createDownload(task.stem, extension);
  const again = task.stopped.aborted ? { ...task, stopped: task.canceled, frames: first?.frames } : task;
  return recordInto(file, again, shot, create(file));
};
