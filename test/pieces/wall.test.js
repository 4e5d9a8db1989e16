import { encode } from "@msgpack/msgpack";
import { concatBytes } from "@noble/hashes/utils";
import { expect, test } from "vitest";
import { sketches } from "../../sketches/index.ts";
import { pngChunk } from "../../src/formats/scene/png-chunks.ts";
import { Run } from "../../src/sketch/run/run.ts";
import { createScene } from "../../src/sketch/run/scene.ts";
import { library, paintPicture } from "../helpers/library.js";
import { paintedBy } from "../helpers/marks.js";

const ramp = paintPicture("ramp", 256, 144, (x) => [x, x, x]);
const media = new Map([...library, ["ramp", ramp]]);
const QUICK = { piece: "wall", details: 144, move: 2, rest: 12, "heat.cooling": 0.5 };
const SETTLED = 6 * 60;

function play(settings, tick) {
  const run = new Run(createScene(sketches, { ...QUICK, ...settings }), sketches, media);
  run.seek(tick);
  return run;
}

const picturesOf = (run) => paintedBy(run).pictures[0];
const cellOf = ({ x, y }) => [Math.floor(16 * x), Math.floor(16 * (y - 0.5) + 4.5)].join();
/** On the ramp, a detail is as light as its middle is far to the right. */
const lightnessOf = ({ crop }) => crop.left + crop.width / 2;
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

test("the works start in a heap, and each settles on a cell of its own", () => {
  const run = play({ close: 0 }, 1);
  expect(new Set(picturesOf(run).map(cellOf)).size).toBeLessThan(60);
  run.seek(SETTLED);
  expect(picturesOf(run)).toHaveLength(144);
  expect(new Set(picturesOf(run).map(cellOf)).size).toBe(144);
});

test("a wall takes any shape, such as that of three projectors", () => {
  const pictures = picturesOf(play({ close: 0, shape: "48:9" }, SETTLED));
  const extent = (axis) => Math.max(...pictures.map((each) => each[axis])) - 0.5 + pictures[0].width / 2;
  expect(extent("x")).toBeGreaterThan(0.45);
  expect(extent("y")).toBeLessThan(9 / 96);
});

test.each([{}, { whole: 1 }])(
  "no work is stretched in the heap, in flight, on the wall or close, with %o",
  (settings) => {
    const run = play(settings, 0);
    for (const tick of [1, 120, SETTLED, 10 * 60]) {
      run.seek(tick);
      for (const { image, crop, width, height } of picturesOf(run))
        expect(width / height).toBeCloseTo((crop.width * image.width) / (crop.height * image.height), 4);
    }
    expect(picturesOf(run).at(-1).height).toBeGreaterThan(0.25);
  },
);

test("like works hang side by side, and then gather into the source", () => {
  const run = play({ source: "ramp", close: 0 }, SETTLED);
  const byCell = new Map(picturesOf(run).map((picture) => [cellOf(picture), lightnessOf(picture)]));
  const steps = picturesOf(run).flatMap((picture) => {
    const right = byCell.get(cellOf({ x: picture.x + 1 / 16, y: picture.y }));
    return right === undefined ? [] : Math.abs(right - lightnessOf(picture));
  });
  // Works in no order would differ by about 0.3.
  expect(mean(steps)).toBeLessThan(0.1);
  run.seek(20 * 60);
  expect(mean(picturesOf(run).map((picture) => Math.abs(lightnessOf(picture) - picture.x)))).toBeLessThan(
    0.15,
  );
});

test("Scatter sends the works back to a heap", () => {
  const run = play({}, SETTLED);
  run.set({ scatter: true });
  run.seek(SETTLED + 150);
  expect(new Set(picturesOf(run).map(cellOf)).size).toBeLessThan(60);
});

/** A folder of flat gray pictures, each named after its level. */
function folderOf(levels) {
  const works = levels.map((level) => ({
    caption: String(level),
    aspect: 1,
    miniature: new Uint8Array(144).fill(level),
    closeUp: Uint8Array.of(level),
    columns: [],
  }));
  const chunk = pngChunk("smCO", encode({ works, atlas: new Uint8Array(1), across: 4, damaged: [] }));
  const id = `folder ${levels}`;
  media.set(id, {
    ...ramp,
    id,
    bytes: concatBytes(ramp.bytes.subarray(0, 33), chunk, ramp.bytes.subarray(33)),
  });
  return id;
}

test("a new guest flies in, comes close and lands beside its like, and only one line of works makes room", () => {
  const run = play(
    { source: "ramp", by: "light", mosaic: "none", captions: false, guests: folderOf([128]) },
    SETTLED,
  );
  const { nodes: before, cells } = run.state;
  // By name the new one comes first in its folder.
  run.set({ guests: folderOf([10, 128]) });
  run.step();
  expect(Math.max(...picturesOf(run).map(({ y }) => y))).toBeGreaterThan(1);
  run.seek(SETTLED + 50);
  expect(picturesOf(run).at(-1)).toMatchObject({ image: Uint8Array.of(10), height: expect.closeTo(0.34, 1) });

  const { nodes } = run.state;
  expect(new Set(nodes).size).toBe(146);
  expect(before.filter((node, work) => node !== nodes[work]).length).toBeLessThanOrEqual(cells.width);
  run.seek(SETTLED + 150);
  const pictures = picturesOf(run);
  const guest = pictures.find(({ image, crop }) => image instanceof Uint8Array && crop.left < 0.1);
  const away = ({ x, y }) => Math.hypot(x - guest.x, y - guest.y);
  const near = pictures.filter((picture) => picture.image.rgba && away(picture) < 1.5 * cells.cell);
  expect(Math.min(...near.map(away))).toBeGreaterThan(0.9 * cells.cell);
  expect(mean(near.map(lightnessOf))).toBeLessThan(0.2);
});

test("guests come and go at any time, alone or as the source too, and each work keeps a cell of its own", () => {
  const run = play({ close: 0 }, 10);
  const [two, one] = [folderOf([1, 2]), folderOf([2])];
  for (const [settings, count] of [
    [{ guests: "ramp" }, 145],
    [{ guests: two }, 146],
    [{ guests: one, scatter: true }, 145],
    [{ guests: "none" }, 144],
    [{ guests: one, source: one }, 1],
    [{ guests: two, source: two }, 2],
  ]) {
    run.set(settings);
    run.seek(run.tick + 70);
    expect([picturesOf(run).length, new Set(run.state.nodes).size]).toEqual([count, count]);
  }
});
