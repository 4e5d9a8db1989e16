import { type FrameEncoder, FrameWrap, nextTask } from "ccapture.js";
import type { Film } from "../film.ts";
import type { Camera } from "./camera.ts";

interface Watch {
  /** Ends the work early, without an error. */
  readonly signal?: AbortSignal;
  /** Called a few times a second with the share wound, or with the number of frames recorded. */
  readonly onProgress?: (done: number) => void;
}

const REPORT_MS = 100;

/** Reports progress and lets the page handle clicks, but not so often that it costs time. */
function pacer({ onProgress }: Watch): (done: number) => Promise<void> {
  let last = performance.now();
  return async (done) => {
    if (performance.now() - last < REPORT_MS) return;
    onProgress?.(done);
    await nextTask();
    last = performance.now();
  };
}

/** Plays a film on to a frame, without drawing and without freezing the page. */
export async function wind(film: Film, frame: number, watch: Watch = {}): Promise<void> {
  const pace = pacer(watch);
  await film.approach(frame);
  for (const share of film.reach(frame)) {
    await pace(share);
    if (watch.signal?.aborted) return;
  }
  await film.load(frame);
}

/**
 * Hands an encoder each frame from `from` up to `to`, however long one takes, and gives their number.
 * The caller then saves the encoder's file or disposes of it.
 */
export async function record(
  camera: Camera,
  from: number,
  to: number,
  encoder: FrameEncoder,
  watch: Watch = {},
): Promise<number> {
  const pace = pacer(watch);
  const wrap = new FrameWrap({ ...encoder.params, encoder });
  // FrameWrap would otherwise only log a failure, and ignore the frames that follow.
  wrap.on("error", (error) => {
    throw error;
  });
  await wrap.start();
  for (let frame = from; frame < to && !watch.signal?.aborted; frame++) {
    await wrap.capture(await camera(frame));
    await pace(wrap.frameCount);
  }
  await wrap.stop();
  return wrap.frameCount;
}
