import { readFileSync, writeFileSync } from "node:fs";
import { defineSketch, param } from "somscape";
import { expect, test } from "vitest";
import { Run } from "../../src/sketch/run/run.ts";
import { createScene } from "../../src/sketch/run/scene.ts";
import { Composition } from "../../src/composition/composition.ts";
import { paintPicture } from "../helpers/library.js";
import { openTake, recordTake, replay } from "../helpers/takes.js";

const tally = defineSketch({
  title: "Tally",
  usesSource: false,
  params: { pace: param.number(1, { min: 0, max: 10 }) },
  setup: () => ({ sum: 0 }),
  step: (state, { params }) => void (state.sum += params.pace),
  draw() {},
});

const sketches = new Map([["tally", tally]]);
const SAMPLE = new URL("../fixtures/version-1.take", import.meta.url);

if (process.env.RECORD_SAMPLE) {
  const dot = paintPicture("dot", 2, 2, () => [200, 30, 60]);
  const run = new Run(createScene(sketches, { piece: "tally" }), sketches, new Map([["dot", dot]]));
  const moves = {
    20: (show) => show.set({ pace: 2, background: "dot" }),
    30: (show) => show.frame(dot.bytes),
    50: (show) => show.set({ freeze: true }),
    70: (show) => show.set({ freeze: false, pace: 4, crossfade: 1 }),
  };
  writeFileSync(SAMPLE, await recordTake(new Composition(run), 130, moves, 10));
}

// If this fails, takes that artists have already recorded no longer play: undo the change, or raise the version.
test("a take saved in version 1 of the format still replays to its hashes", async () => {
  const take = await openTake(readFileSync(SAMPLE));
  const show = await replay(take, sketches);
  expect([take.start, take.end, [...take.hashes.keys()]]).toEqual([0, 130, [60, 120]]);
  expect([...take.library.keys()]).toEqual(["dot"]);
  // 20 ticks at 1, then 30 at 2, 20 frozen, and 60 that ease from 2 toward 4.
  expect(show.moment().state.sum).toBeCloseTo(20 + 60 + 179, 6);
  expect(show.moment().values).toMatchObject({ background: "dot", pace: 4 });
});
