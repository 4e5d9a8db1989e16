import { encode } from "@msgpack/msgpack";
import { expect, test } from "vitest";
import { sketches as pieces } from "../../sketches/index.ts";
import { Composition } from "../../src/composition/composition.ts";
import { withPrivateChunk } from "../../src/formats/scene/png-chunks.ts";
import { positionOf, valueAt } from "../../src/sketch/params/slider.ts";
import { Run } from "../../src/sketch/run/run.ts";
import { createScene } from "../../src/sketch/run/scene.ts";
import { clipParams } from "../../src/sketch/source/clip-time.ts";
import { CLIP_CHUNK, clipOf } from "../../src/sources/clip.ts";
import { COLLECTION_CHUNK } from "../../src/sources/collection.ts";
import { isFootage, numberedFrames, statedSize } from "../../src/sources/footage.ts";
import { setSegmentReader } from "../../src/sources/frames.ts";
import { paintClip, steadyTimes } from "../helpers/clips.js";
import { paintPicture } from "../helpers/library.js";
import { sketches, start } from "../helpers/sketches.js";

/** A clip whose red is its frame's number. */
const counting = (name, times, seconds, more) => paintClip(name, times, seconds, (i) => [i, 90, 200], more);
const libraryOf = (...files) => new Map(files.map((file) => [file.id, file]));
const shown = (moment) => moment.source.layers[0].raster.rgba[0];

/** The frames that a run shows at some of its ticks. */
const framesAt = (run, ticks) => ticks.map((tick) => (run.seek(tick), shown(run.moment())));

test("a clip shows each frame from the tick nearest to its start, and loops", () => {
  const clip = counting("25", steadyTimes(50, 25), 2);
  const run = start({ source: clip.id }, libraryOf(clip));
  expect(framesAt(run, [0, 1, 2, 4, 5, 60, 119, 120, 3660])).toEqual([0, 0, 1, 1, 2, 25, 49, 0, 25]);
});

test("a clip of variable rate keeps its own times", () => {
  const clip = counting("variable", [0, 0.05, 1, 1.1], 1.5);
  const run = start({ source: clip.id }, libraryOf(clip));
  expect(framesAt(run, [2, 3, 59, 60, 66, 89, 90])).toEqual([0, 1, 1, 2, 3, 3, 0]);
});

test("from, to and speed trim and time a clip, and a change of speed makes no jump", () => {
  const clip = counting("30", steadyTimes(120, 30), 4);
  const run = start({ source: clip.id, "clip.from": 1, "clip.to": 2, "clip.speed": 0.5 }, libraryOf(clip));
  expect(framesAt(run, [0, 60, 119, 120, 180])).toEqual([30, 45, 59, 30, 45]);
  run.set({ "clip.speed": 2 });
  expect(framesAt(run, [180, 190])).toEqual([45, 55]);
  run.set({ "clip.from": 3, "clip.to": 0 });
  expect(framesAt(run, [190, 200])).toEqual([90, 100]);
});

test("a clip that is chosen later starts at its start, and a layer that joins later is in step with it", () => {
  const clip = counting("later", steadyTimes(60, 30), 2);
  const composition = new Composition(start({}, libraryOf(clip)));
  const play = (ticks) => Array.from({ length: ticks }, () => composition.step());
  play(50);
  composition.set({ source: clip.id });
  play(20);
  composition.set({ "layer.2.piece": "other" });
  play(20);
  const moment = composition.moment();
  expect([shown(moment), shown(moment.layers.get(2))]).toEqual([20, 20]);
});

test.each(["weave", "thread"])(
  "%s under a clip and a mask goes on from any snapshot as one pass does",
  (piece) => {
    const size = { width: 48, height: 32 };
    const bar = (i, x) => (Math.abs(x - i) < 6 ? [250, 240, 230] : [10, 20, 40]);
    const [clip, mask] = ["bar", "matte"].map((name) => paintClip(name, steadyTimes(48, 24), 2, bar, size));
    const library = libraryOf(clip, mask);
    const small = piece === "weave" ? { side: 16 } : {};
    const scene = createScene(pieces, { piece, ...small, source: clip.id, "source.mask": mask.id });
    const whole = new Run(scene, pieces, library);
    whole.seek(11);
    const [at, snapshot] = [whole.scene(), whole.snapshot()];
    whole.seek(24);
    // Other objects for the same bytes, as another machine has, share no decoded frame.
    const copies = libraryOf(...[clip, mask].map((file) => ({ ...file, bytes: file.bytes.slice() })));
    const resumed = new Run(at, pieces, copies, snapshot);
    resumed.seek(24);
    expect(resumed.hash()).toBe(whole.hash());
  },
);

test("a folder is a slow sequence, and each new picture reheats the map", () => {
  const works = [10, 20, 30].map((red) => ({
    caption: "",
    aspect: 1,
    miniature: new Uint8Array(144),
    closeUp: paintPicture("", 8, 8, () => [red, 0, 0]).bytes,
    columns: [],
  }));
  const sheet = paintPicture("folder-1", 8, 8, () => [99, 0, 0]);
  const chunk = encode({ works, atlas: new Uint8Array(), across: 2, damaged: [] });
  const library = libraryOf({ ...sheet, bytes: withPrivateChunk(sheet.bytes, COLLECTION_CHUNK, chunk) });
  const settings = { piece: "counter", source: sheet.id, "clip.speed": 4, "heat.cooling": 2 };
  const run = start(settings, library);
  expect(framesAt(run, [0, 179])).toEqual([10, 10]);
  const cooled = run.moment().heat;
  expect(framesAt(run, [200])).toEqual([20]);
  expect(run.moment().heat).toBeGreaterThan(cooled + 0.1);
  expect(framesAt(run, [360, 540])).toEqual([30, 10]);

  const whole = new Map([["counter", { ...sketches.get("counter"), showsFolder: true }]]);
  expect(framesAt(new Run(createScene(whole, settings), whole, library), [0, 200])).toEqual([99, 99]);
});

test("a clip's sound moves the routes that were set, and the default ones only if it is set to react", () => {
  // Half a second in, every band is loud.
  const features = new Uint8Array(5 * 60).fill(255, 5 * 30);
  const clip = counting("loud", steadyTimes(30, 30), 1, { sound: { rate: 48_000, segments: [], features } });
  const moved = (mode, ticks) => {
    const run = start({ source: clip.id, "clip.sound": mode }, libraryOf(clip));
    const composition = new Composition(run, { "sound.3.target": "speed", "sound.3.depth": 0.5 });
    while (composition.tick < ticks) composition.step();
    const { values } = composition.moment();
    return ["speed", "frame.margin"].filter((key) => values[key] !== run.values[key]);
  };
  expect([moved("react", 29), moved("react", 30)]).toEqual([[], ["speed", "frame.margin"]]);
  expect([moved("on", 30), moved("off", 30)]).toEqual([["speed"], []]);
});

test("missing frames and a damaged index are reported with the clip's name", () => {
  const clip = paintClip("gone.mp4", [0], 1, () => [1, 2, 3]);
  setSegmentReader(() => undefined);
  expect(() => start({ source: clip.id }, libraryOf(clip))).toThrow(
    'The frames of the clip "gone.mp4" are missing',
  );
  const outside = encode({ ...clipOf(clip), folder: "../media" }, { ignoreUndefined: true });
  const bytes = withPrivateChunk(clip.bytes, CLIP_CHUNK, outside);
  expect(() => clipOf({ name: "odd.mp4", bytes })).toThrow('The stored clip "odd.mp4" is damaged');
});

test("numbered frames go by number, and need one name and no gap", () => {
  const order = (...paths) => numberedFrames(paths.map((path) => ({ path })))?.map(({ path }) => path);
  expect(order("f10.png", "f8.png", "f9.png")).toEqual(["f8.png", "f9.png", "f10.png"]);
  for (const paths of [
    ["1.png", "3.png"],
    ["a1.png", "b2.png"],
    ["1.png", "2.jpg"],
    ["a.png", "b.png"],
    ["1.png"],
    [],
  ])
    expect(order(...paths)).toBeUndefined();
});

test("an MP4 is footage, and HEIC and AVIF pictures are not", () => {
  const brands = ["isom", "qt  ", "heic", "mif1", "avif"];
  expect(brands.filter((brand) => isFootage(Buffer.from(`\0\0\0\x18ftyp${brand}`)))).toEqual([
    "isom",
    "qt  ",
  ]);
});

test("a WebM or an AVI states its own size, unless it was written as a stream", () => {
  const sizeOf = (hex) => statedSize(Buffer.from(hex.replaceAll(" ", ""), "hex"));
  const webm = "1a45dfa3 80 18538067";
  const avi = (size) => `52494646 ${size} 41564920`;
  expect([`${webm} 0100000000001000`, `${webm} 4100`, avi("00100000")].map(sizeOf)).toEqual([
    17 + 4096,
    11 + 256,
    8 + 4096,
  ]);
  expect([`${webm} 01ffffffffffffff`, `${webm} ff`, avi("ffffffff"), "47494638", ""].map(sizeOf)).toEqual([
    0, 0, 0, 0, 0,
  ]);
});

test("the trim's slider gives its first quarter to the first minute", () => {
  const declared = clipParams["clip.from"];
  expect([valueAt(declared, 0.1), valueAt(declared, 0.25)]).toEqual([3.6, 56.3]);
  expect(positionOf(declared, 450)).toBeCloseTo(0.5);
});
