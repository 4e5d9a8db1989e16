import { takeFileOf } from "../../src/formats/take/reader.ts";
import { Take } from "../../src/formats/take/take.ts";
import { TakeWriter } from "../../src/formats/take/writer.ts";

/** Records a composition for some ticks, with each of `moves` made at its tick, as if every step took `work` milliseconds. */
export async function recordTake(composition, ticks, moves = {}, work = 0) {
  const writer = new TakeWriter(composition);
  const parts = [];
  for (let tick = 0; tick < ticks; tick++) {
    await moves[tick]?.(composition, writer);
    composition.step();
    writer.stepped(work);
    await writer.settled();
    if (tick % 24 === 0) parts.push(...writer.drain());
  }
  return Buffer.concat([...parts, ...writer.close()]);
}

export const openTake = (bytes, byTheClock) =>
  Take.open(takeFileOf(new Blob([bytes]), "set.take"), byTheClock);

/** Every event in a take. */
export async function eventsIn(take) {
  const segments = await Promise.all(take.segments.map((segment) => take.readEvents(segment)));
  return segments.flatMap((events) => [...events.values()].flat());
}

/** Plays a take through from its first snapshot alone, which checks each of its hashes on the way. */
export async function replay(take, sketches, onStep = () => {}) {
  const played = await take.play(sketches);
  await take.load(take.start, take.end);
  while (played.tick < take.end) {
    played.step();
    onStep(played.composition);
  }
  return played.composition;
}
