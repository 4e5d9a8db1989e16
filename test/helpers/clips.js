import { execFileSync } from "node:child_process";
import { encode } from "@msgpack/msgpack";
import { withPrivateChunk } from "../../src/formats/scene/png-chunks.ts";
import { FFMPEG, needProgram } from "../../src/server/programs.ts";
import { CLIP_CHUNK, SEGMENT_FRAMES, segmentPath } from "../../src/sources/clip.ts";
import { COLLECTION_CHUNK } from "../../src/sources/collection.ts";
import { setSegmentReader } from "../../src/sources/frames.ts";
import { idOf } from "../../src/sources/media-id.ts";
import { paintPicture } from "./library.js";

const stored = new Map();

/** Answers a request for a segment of a painted clip, as the server would. */
export const segmentResponse = (path) =>
  new Response(stored.get(path), { status: stored.has(path) ? 200 : 404 });

/** A clip for tests in Node, whose frames start at `times`, in seconds. `colorAt(frame, x, y)` paints them. */
export function paintClip(name, times, seconds, colorAt, { sound, colored, width = 16, height = 12 } = {}) {
  const folder = idOf(Buffer.from(name));
  const frames = times.map((_, i) => paintPicture("", width, height, (x, y) => colorAt(i, x, y)).bytes);
  const segments = [];
  for (let i = 0; i < frames.length; i += SEGMENT_FRAMES) {
    const bytes = encode(frames.slice(i, i + SEGMENT_FRAMES));
    segments.push(idOf(bytes));
    stored.set(segmentPath({ folder }, idOf(bytes)), bytes);
  }
  setSegmentReader((path) => stored.get(path));
  const clip = {
    folder,
    seconds,
    times: times.map((time) => Math.round(1000 * time)),
    segments,
    colored,
    sound,
  };
  const bytes = withPrivateChunk(frames[0], CLIP_CHUNK, encode(clip, { ignoreUndefined: true }));
  return { id: `clip-${idOf(bytes)}`, name, kind: "picture", bytes };
}

/** A folder of pictures for tests in Node. `colorAt(work, x, y)` paints them. */
export function paintFolder(name, count, colorAt) {
  const works = Array.from({ length: count }, (_, i) => ({
    caption: `${name} ${i}`,
    aspect: 4 / 3,
    miniature: Uint8Array.from(
      { length: 144 },
      (_, at) => [...colorAt(i, (at >> 2) % 6, at / 24), 255][at % 4],
    ),
    closeUp: paintPicture("", 16, 12, (x, y) => colorAt(i, x, y)).bytes,
    columns: [],
  }));
  const collection = { works, atlas: works[0].closeUp, across: Math.ceil(Math.sqrt(count)), damaged: [] };
  const bytes = withPrivateChunk(works[0].closeUp, COLLECTION_CHUNK, encode(collection));
  return { id: `folder-${idOf(bytes)}`, name, kind: "picture", bytes };
}

/** Small JPEGs, as a camera sends them. */
export const cameraFrames = (count) =>
  Array.from({ length: count }, (_, i) =>
    Uint8Array.from(ffmpeg(".", `-f lavfi -i testsrc2=64x36 -ss ${0.4 * i} -frames:v 1 -f mjpeg -`)),
  );

/** The starts of so many frames at a steady rate. */
export const steadyTimes = (count, fps) => Array.from({ length: count }, (_, i) => i / fps);

/** Runs ffmpeg in a folder, with flags that are split at spaces, and gives its standard output. */
export const ffmpeg = (cwd, flags) =>
  execFileSync(needProgram(FFMPEG, "Testing"), ["-v", "error", "-y", ...flags.split(" ")], {
    cwd,
    maxBuffer: 2 ** 30,
  });

/** The seconds at which a file's sound rises out of silence, by the file's own clock. */
export function clicksIn(cwd, file) {
  const bytes = ffmpeg(cwd, `-i ${file} -vn -af aresample=8000:async=1:first_pts=0 -ac 1 -f f32le -`);
  const samples = new Float32Array(new Uint8Array(bytes).buffer);
  const clicks = [];
  let last = -Infinity;
  samples.forEach((sample, i) => {
    if (Math.abs(sample) < 0.2) return;
    if (i - last > 400) clicks.push(i / 8000);
    last = i;
  });
  return clicks;
}
