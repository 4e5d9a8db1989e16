import type { Composition } from "../../composition/composition.ts";
import { TICK_RATE } from "../../sketch/clock.ts";
import { framesAhead } from "../../sketch/run/playing-clip.ts";
import {
  type FrameId,
  hasFrame,
  hasSegment,
  keepSegment,
  rasterOfFrame,
  segmentOf,
  storedFrame,
} from "../../sources/frames.ts";
import type { FramePixels } from "../../sources/jpeg.ts";
import { fetchSegment } from "./segments.ts";

/** The ticks from now whose frames are decoded, and those whose segments are fetched. */
const DECODED = [2, 3, 4, 5, 6, 7, 8];
const FETCHED = [0, 1, 8, TICK_RATE / 2, TICK_RATE];
/** The most frames that wait for the worker. */
const MAX_QUEUED = 6;

/** Fetches and decodes the frames that a composition is about to need, so that its steps find them ready. */
export class ReadAhead {
  /** The segments on their way, and those that did not come. A step then asks again, and reports the failure. */
  readonly #fetches = new Map<string, "pending" | "failed">();
  readonly #queued: FrameId[] = [];
  #worker?: Worker;

  /** Call it before each step. It says whether the step's frames are at hand. */
  ready({ runs }: Composition): boolean {
    const frames = framesAhead(runs, FETCHED);
    if (frames.length === 0) return true;
    for (const path of frames.map(segmentOf)) if (path) this.#fetch(path);
    // A folder's pictures are large, and seldom change.
    const pictures = frames.filter((frame) => !segmentOf(frame));
    for (const frame of [...framesAhead(runs, DECODED), ...pictures]) this.#decode(frame);
    return framesAhead(runs, [0, 1]).every(
      (frame) => this.#fetches.get(segmentOf(frame) ?? "") !== "pending",
    );
  }

  #fetch(path: string): void {
    if (hasSegment(path) && this.#fetches.get(path) === "failed") this.#fetches.delete(path);
    if (hasSegment(path) || this.#fetches.has(path)) return;
    this.#fetches.set(path, "pending");
    fetchSegment(path)
      .then((bytes) => keepSegment(path, () => bytes!))
      .then(
        () => this.#fetches.delete(path),
        () => this.#fetches.set(path, "failed"),
      );
  }

  #decode(frame: FrameId): void {
    const [queued, path] = [this.#queued, segmentOf(frame)];
    const isQueued = queued.some(({ media, index }) => media === frame.media && index === frame.index);
    if (isQueued || queued.length >= MAX_QUEUED || hasFrame(frame) || (path && !hasSegment(path))) return;
    if (!this.#worker) {
      this.#worker = new Worker(new URL("./frame-worker.ts", import.meta.url), { type: "module" });
      this.#worker.onmessage = ({ data }: MessageEvent<FramePixels | null>) => {
        const done = queued.shift()!;
        if (data) rasterOfFrame(done, data);
      };
    }
    queued.push(frame);
    // Without the copy, the whole segment would be sent.
    this.#worker.postMessage(storedFrame(frame).slice());
  }
}
