import { defineSketch, param } from "somscape";
import { expect, test } from "vitest";
import lesson from "../../sketches/lesson.ts";
import table from "../../sketches/table.ts";
import { TakeWriter } from "../../src/formats/take/writer.ts";
import { paintPicture } from "../helpers/library.js";
import { startStudio } from "../helpers/player.js";
import { openTake, replay } from "../helpers/takes.js";

const [red, blue] = [
  paintPicture("red", 4, 3, () => [255, 0, 0]),
  paintPicture("blue", 4, 3, () => [0, 0, 255]),
];
const net = defineSketch({
  title: "Net",
  params: { ink: param.number(1, { min: 0, max: 10 }) },
  defaults: { source: "red", "heat.cooling": 3 },
  setup: ({ createSom }) => ({ som: createSom({ width: 2, height: 2, dimensions: 3 }) }),
  step({ som }, { source, random, heat }) {
    som.train(source.samples(random, 1, { color: 1 }), {
      mode: "online",
      epochs: 1,
      rate: 0.01 + heat / 9,
      radius: 2,
    });
  },
  draw() {},
});
// The stand-in screen has no canvas to draw on.
const sketches = new Map(
  Object.entries({
    net,
    twin: { ...net, title: "Twin" },
    table: { ...table, draw() {} },
    lesson: { ...lesson, draw() {} },
  }),
);
const set = (values, ...media) => ({ type: "set", values, media });
const cue = (piece, values) => JSON.stringify({ name: "", seconds: 4, piece, seed: 1, values });
/** In OKLab, b is 0.13 for red and -0.31 for blue. */
const blueness = ({ state }) => Math.max(...state.som.plane(2));

async function startPaused(settings) {
  const studio = await startStudio(sketches, {
    settings: { piece: "net", ...settings },
    stored: [red, blue],
  });
  await studio.frames(30);
  await studio.send({ type: "play", playing: false });
  return { ...studio, drawn: () => studio.draw.mock.lastCall[0] };
}

test("a photo that is dropped while paused is learned and drawn, the pause holds, and undo returns to the frame", async () => {
  const { player, seen, send, frames, drawn } = await startPaused();
  const before = player.run.hash();
  await send(set({ source: "blue" }, blue));
  await frames(5);
  expect(blueness(drawn())).toBeCloseTo(-0.31, 1);
  const after = player.run.hash();
  await frames(5);
  expect([player.run.hash(), seen.state.playing]).toEqual([after, false]);
  await send("undo");
  await frames(5);
  expect(player.run.hash()).toBe(before);
});

test("a cue shows at once while paused, without its crossfade, and a take of that replays", async () => {
  const cues = { "cue.1": cue("net", { ink: 7 }), "cue.2": cue("twin", { source: "blue" }) };
  const { player, send, frames, drawn } = await startPaused(cues);
  const writer = new TakeWriter(player.composition);
  player.onStep = () => writer.stepped(0);
  const { tick } = player.run;
  await send(set({ cue: 1 }));
  await frames(2);
  expect([drawn().values.ink, player.run.tick]).toEqual([7, tick]);
  await send(set({ cue: 2 }));
  await frames(5);
  expect([drawn().sketch.title, drawn().fade]).toEqual(["Twin", undefined]);
  expect(blueness(drawn())).toBeCloseTo(-0.31, 1);
  await writer.settled();
  const played = await replay(await openTake(Buffer.concat(writer.close())), sketches);
  expect(played.hash()).toBe(player.composition.hash());
});

test("a change of the drawing keeps the paused moment, Restart shows tick 0, and a freeze holds", async () => {
  const { player, send, frames } = await startPaused();
  const tickAfter = async (...commands) => (await send(...commands), await frames(3), player.run.tick);
  expect(await tickAfter(set({ ink: 3 }), set({ "frame.margin": 0.2 }))).toBe(30);
  expect([await tickAfter("restart"), await tickAfter(set({ seed: 2 }))]).toEqual([0, 0]);
  expect(await tickAfter(set({ freeze: true }), set({ source: "blue" }, blue))).toBe(0);
  expect(player.catchUp).toBeUndefined();
});

test("the lesson's puzzle can be played while paused", async () => {
  const { player, send, frames, drawn } = await startPaused({ piece: "lesson", page: "hand" });
  for (const x of [0.6, 0.8]) {
    await send({ type: "press", at: { x, y: 0.5 }, dragging: false }, "release");
    await frames(1);
  }
  expect([...drawn().state.puzzle.order].filter((tile, place) => tile !== place)).toHaveLength(2);
  expect(player.playing).toBe(false);
});

test("a table that is dropped while paused is trained, however long that takes, before it is saved", async () => {
  const { handler, send, frames, drawn } = await startPaused({
    piece: "table",
    width: 3,
    height: 3,
    seconds: 35,
  });
  const progress = [];
  handler.listen(
    ({ type }) => ["file", "saved"].includes(type) && progress.push(drawn().state.study.progress),
  );
  const mine = { id: "mine", name: "mine.csv", kind: "table", bytes: Buffer.from("x,y\n1.5,2\n3,4\n5,1") };
  await send(set({ data: "mine" }, mine), "save", { type: "file", label: "Save the map" });
  await frames(25);
  await send();
  expect([drawn().state.study.name, progress]).toEqual(["mine.csv", [1, 1]]);
});
