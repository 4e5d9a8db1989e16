import { Take, takeFileOf } from "../../src/formats/take/take.ts";
import { TakeWriter } from "../../src/formats/take/writer.ts";

/** Records a show for some ticks, with each of `moves` made at its tick, as if every step took `work` milliseconds. */
export async function recordTake(show, ticks, moves = {}, work = 0) {
  const writer = new TakeWriter(show);
  const parts = [];
  for (let tick = 0; tick < ticks; tick++) {
    moves[tick]?.(show);
    show.step();
    writer.stepped(work);
    await writer.settled();
    if (tick % 24 === 0) parts.push(...writer.drain());
  }
  return Buffer.concat([...parts, ...writer.close()]);
}

export const openTake = (bytes) => Take.open(takeFileOf(new Blob([bytes]), "set.take"));

/** Plays a take through from its first snapshot alone, which checks each of its hashes on the way. */
export async function replay(take, sketches, onStep = () => {}) {
  const replay = await take.play(sketches);
  await take.load(take.start, take.end);
  while (replay.tick < take.end) {
    replay.step();
    onStep(replay.show);
  }
  return replay.show;
}
