import { readFileSync } from "node:fs";
import { defineSketch, param } from "somscape";
import { expect, test } from "vitest";
import { openTake, replay } from "../helpers/takes.js";

const tally = defineSketch({
  title: "Tally",
  usesSource: false,
  params: { pace: param.number(1, { min: 0, max: 10 }) },
  setup: () => ({ sum: 0 }),
  step: (state, { params }) => void (state.sum += params.pace),
  draw() {},
});

const sketches = new Map([["tally", tally]]);
const SAMPLE = new URL("../fixtures/version-1/small.take", import.meta.url);

// If this fails, takes that artists have already recorded no longer play: undo the change, or raise the version.
test("a take saved in version 1 of the format still replays", async () => {
  const take = await openTake(readFileSync(SAMPLE));
  const composition = await replay(take, sketches);
  expect([take.start, take.end, [...take.hashes.keys()]]).toEqual([0, 130, [60, 120]]);
  expect([...take.library.keys()]).toEqual(["dot"]);
  // 20 ticks at 1, then 30 at 2, 20 frozen, and 60 that ease from 2 toward 4.
  expect(composition.moment().state.sum).toBeCloseTo(20 + 60 + 179, 6);
  expect(composition.moment().values).toMatchObject({ background: "dot", pace: 4 });
});
