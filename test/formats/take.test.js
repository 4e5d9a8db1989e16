import { expect, test, vi } from "vitest";
import { Film } from "../../src/export/film.ts";
import { Run } from "../../src/sketch/run/run.ts";
import { Composition } from "../../src/composition/composition.ts";
import { START } from "../../src/formats/take/format.ts";
import { paintPicture } from "../helpers/library.js";
import { openTake, recordTake, replay } from "../helpers/takes.js";
import { sketches, start } from "../helpers/sketches.js";
import { reopen } from "../helpers/scenes.js";

const pictures = ["first", "second", "brief", "unused"].map((id, i) =>
  paintPicture(id, 8 + i, 6, (x) => [20 * x, 60 * i, 90]),
);
const begin = () =>
  new Composition(start({ source: "first" }, new Map(pictures.map((each) => [each.id, each]))));
const MOVES = {
  10: (composition) => composition.set({ speed: 3 }),
  50: (composition) => composition.set({ piece: "other", source: "second", crossfade: 1 }),
  60: (composition) => composition.set({ scatter: true }),
  130: (composition) => [
    composition.set({ source: "brief", seed: 4 }),
    composition.set({ source: "first", seed: 5 }),
  ],
  150: (composition) => reopen(composition),
  200: (composition) => composition.set({ speed: 7 }),
};
const live = begin();
const bytes = await recordTake(live, 250, MOVES, 15);

test("a take replays to every hash with nothing else at hand, and holds only the files that were used", async () => {
  const take = await openTake(bytes);
  expect([...take.hashes.keys()]).toEqual([60, 120, 180, 240]);
  expect([...take.library.keys()]).not.toContain("unused");
  expect((await replay(take, sketches)).hash()).toBe(live.hash());
});

test("seeking either way starts from the nearest snapshot, and ends in the state of a straight replay", async () => {
  const take = await openTake(bytes);
  const hashes = [];
  await replay(take, sketches, (composition) => (hashes[composition.tick] = composition.hash()));
  const seeking = await take.play(sketches);
  const step = vi.spyOn(seeking, "step");
  for (const tick of [249, 70, 135, 3, 201]) {
    step.mockClear();
    await seeking.seek(tick);
    expect(seeking.composition.hash()).toBe(hashes[tick]);
    expect(step.mock.calls.length).toBeLessThan(750 / 15);
  }
});

test("a film of a take shows, at any frame, what the performance did", async () => {
  const film = new Film(await (await openTake(bytes)).play(sketches), { fps: 25, frames: 100 });
  const seen = [];
  for (const frame of [2, 33, 90]) {
    await film.approach(frame);
    Array.from(film.reach(frame));
    await film.load(frame);
    const { sketch, values, fade } = film.moment(frame);
    seen.push([sketch.title, values.speed, fade?.from.sketch.title]);
  }
  expect(seen).toEqual([
    ["Counter", 1, undefined],
    ["Other", 1, "Counter"],
    ["Other", 7, undefined],
  ]);
});

test("a take cut off at any byte, or padded with zeros, plays as far as it is whole", async () => {
  const ends = [];
  for (let size = bytes.length; size > bytes.length / 2; size -= 997) {
    const take = await openTake(bytes.subarray(0, size));
    await (await take.play(sketches)).seek(take.end);
    ends.push(take.end);
  }
  expect(new Set(ends).size).toBeGreaterThan(2);
  expect((await openTake(Buffer.concat([bytes, Buffer.alloc(4096)]))).end).toBe(250);
});

test("one flipped bit anywhere is refused by name, or changes nothing that is played", async () => {
  const outcomes = new Set();
  for (let at = 0; at < bytes.length; at += at < 60 || at > bytes.length - 60 ? 1 : 97) {
    const flipped = Buffer.from(bytes);
    flipped[at] ^= 1 << (at % 8);
    const played = openTake(flipped).then((take) => replay(take, sketches));
    outcomes.add(
      await played.then(
        (end) => end.hash(),
        ({ message }) => message.split(" ")[0],
      ),
    );
  }
  expect(outcomes).toEqual(new Set(["set.take", live.hash()]));
});

test("a take that was cut short says how much of it is whole", async () => {
  expect((await openTake(bytes)).warning).toBeUndefined();
  expect((await openTake(bytes.subarray(0, -5))).warning).toBe(
    "set.take is cut short. Its first 0:04 are whole.",
  );
});

test("a changed piece is caught at the first hash after it diverges", async () => {
  const other = sketches.get("other");
  const step = (state, context) => other.step(state, context) + (context.tick === 30 && state.total++);
  const changed = new Map([...sketches, ["other", { ...other, step }]]);
  await expect(replay(await openTake(bytes), changed)).rejects.toThrow(
    "set.take diverges at tick 120, 0:02 in",
  );
});

test("a take survives a step that threw halfway", async () => {
  const stumble = (composition) => {
    const spy = vi.spyOn(Run.prototype, "advance").mockImplementationOnce(function () {
      this.moment().state.total += 100;
      throw new Error("a bad step");
    });
    expect(() => composition.step()).toThrow("a bad step");
    spy.mockRestore();
    composition.logState();
  };
  const composition = begin();
  const take = await openTake(await recordTake(composition, 60, { 20: stumble }));
  expect((await replay(take, sketches)).hash()).toBe(composition.hash());
});

test.each([
  ["is not a somscape take", Buffer.from("a shopping list")],
  ["is not a somscape take", Buffer.alloc(0)],
  ["is cut short before its first moment", bytes.subarray(0, 40)],
  ["was recorded by a newer somscape", Buffer.from(bytes).fill(9, START.length - 1, START.length)],
  ["is damaged", Buffer.from(bytes).fill(200, START.length, START.length + 1)],
])("a file that %s is refused", async (cause, file) => {
  await expect(openTake(file)).rejects.toThrow(`set.take ${cause}`);
});
