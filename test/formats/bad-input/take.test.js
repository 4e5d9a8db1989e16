import { decode } from "@msgpack/msgpack";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Film } from "../../../src/export/film.ts";
import { Composition } from "../../../src/composition/composition.ts";
import { headSize, readHead, START, writeRecord } from "../../../src/formats/take/format.ts";
import { sketches, start } from "../../helpers/sketches.js";
import { paintPicture } from "../../helpers/library.js";
import { openTake, recordTake } from "../../helpers/takes.js";
import { blows, check, damaged, expectResultOrCause, scratched, scratches } from "./damage.js";
import { reopen } from "../../helpers/scenes.js";

const picture = paintPicture("mine", 4, 3, (x) => [60 * x, 0, 90]);
const MOVES = {
  2: (composition) => composition.set({ speed: 3, tempo: 90 }),
  4: (composition) => composition.frame(picture.bytes),
  6: (composition) => reopen(composition),
  8: (composition) => composition.logState(),
  50: (composition) => composition.set({ piece: "other", crossfade: 1 }),
  55: (composition) => composition.set({ speed: 7, crossfade: 1 }),
};
const bytes = await recordTake(
  new Composition(start({ source: "mine" }, new Map([["mine", picture]]))),
  64,
  MOVES,
  15,
);

const records = [];
for (let at = START.length; at < bytes.length;) {
  const { kind, tick, length } = readHead(bytes, at);
  const body = new Uint8Array(bytes.subarray(at + headSize(), (at += headSize() + length)));
  records.push({ kind, tick, content: kind === "snapshot" ? body : decode(body) });
}

/** Plays the start, and then films the end, which jumps to the last snapshot. */
async function play(file) {
  const take = await openTake(file);
  // Seeking takes as long as the take says that it is.
  expect(take.end - take.start).toBeLessThan(10_000);
  await (await take.play(sketches)).seek(Math.min(take.start + 12, take.end));
  const film = new Film(await take.play(sketches), { fps: 60, frames: 64 });
  const last = Math.min(63, take.end - take.start);
  await film.approach(last);
  await film.load(last);
  Array.from(film.reach(last));
  return film.moment(last);
}

const withRecord = (place, change) =>
  Buffer.concat([
    START,
    ...records
      .with(place, { ...records[place], ...change })
      .flatMap(({ kind, tick, content }) => writeRecord(kind, tick, content)),
  ]);
const places = fc.noBias(fc.nat(records.length - 1));

test("a take with wrong contents in a record plays, or is refused by name", async () => {
  expect((await play(withRecord(0, {}))).sketch.title).toBe("Other");
  await check(
    fc.asyncProperty(places, blows, async (place, some) => {
      const content = damaged(records[place].content, some);
      await expectResultOrCause(() => play(withRecord(place, { content })), "set.take");
    }),
  );
});

test("a take with a record of the wrong kind or time plays, or is refused by name", async () => {
  const kind = fc.constantFrom("media", "snapshot", "events", "hash", "reached", "delay");
  const tick = fc.oneof(fc.nat(70), fc.nat(2 ** 31 - 1));
  await check(
    fc.asyncProperty(places, fc.record({ kind, tick }, { requiredKeys: [] }), async (place, change) => {
      await expectResultOrCause(() => play(withRecord(place, change)), "set.take");
    }),
  );
});

test("a take with damaged bytes plays, or is refused by name", async () => {
  await check(
    fc.asyncProperty(scratches, async (some) => {
      await expectResultOrCause(() => play(scratched(bytes, some)), "set.take");
    }),
  );
});
