import { expect, test } from "vitest";
import lesson from "../../sketches/lesson.ts";
import table from "../../sketches/table.ts";
import { startStudio } from "../helpers/player.js";

// The stand-in screen has no canvas to draw on.
const sketches = new Map(
  Object.entries({ table: { ...table, draw() {} }, lesson: { ...lesson, draw() {} } }),
);
const open = (settings) => startStudio(sketches, { settings });
const set = (values) => ({ type: "set", values });
const drop = (id, text) => ({
  ...set({ piece: "table", data: id }),
  media: [{ id, name: `${id}.csv`, kind: "table", bytes: new TextEncoder().encode(text) }],
});
const STEPS = { left: [-1, 0], right: [1, 0], up: [0, -1], down: [0, 1], enter: [0, 0] };
const key = (name) => ({ type: "key", step: { x: STEPS[name][0], y: STEPS[name][1] } });

test("an ambiguous table is settled by the offered answers, which the next table forgets", async () => {
  const { send, seen, player } = await open({ piece: "table" });
  const answer = (words) => send(seen.remedies.find(({ label }) => label === words).command);
  await send(drop("mine", "a;b;c;d\ncm;kg;g;g\n1.065;2;x;4\n980;3;1;y"));
  expect(player.run.values.data).toBe("wines");
  for (const words of [
    "Line 1 names the columns",
    "It is 1065",
    "Leave the column out",
    "Leave the column out",
  ])
    await answer(words);
  expect(player.run.state.study.columns).toEqual([
    { name: "a", min: 980, max: 1065 },
    { name: "b", min: 2, max: 3 },
  ]);
  expect(seen.problems.join()).not.toContain("--");

  await send(set({ label: "b" }), drop("next", "x,y\n1.5,2\n3,4"));
  expect(player.run.state.study.columns.map(({ min }) => min)).toEqual([1.5, 2]);
  await send("undo");
  expect(player.run.values).toMatchObject({ data: "mine", label: "b", decimal: "comma" });
});

test("a preset shows the artist's table its own way, and Wines brings back the wines", async () => {
  const { send, seen, player } = await open({ piece: "table" });
  await send(set({ preset: "ridges" }));
  expect(player.run.values.data).toBe("irises");
  await send(drop("mine", "x,y,room\n1,2,7\n3,4,8"), set({ label: "room" }), set({ preset: "planes" }));
  expect(player.run.values).toMatchObject({ data: "mine", label: "room", view: "planes" });
  await send(set({ preset: "wines" }));
  expect(player.run.values).toMatchObject({ data: "wines", label: "" });
  expect(seen.problems).toEqual([]);
});

test("each row's node is saved as CSV, with the row's own ID and text", async () => {
  const { send, seen, player, frames } = await open({ piece: "table", seconds: 0.5 });
  await send(drop("mine", "id,x,name\n7,1,=Ada\n9,5,Bo"));
  await frames(40);
  await send({ type: "file", label: "Save each row's node" });
  const [a, b] = [...player.run.state.study.homes].map((node) => [node, node % 14, Math.floor(node / 14)]);
  expect(seen.file.name).toBe("mine.nodes.csv");
  expect(new TextDecoder().decode(seen.file.bytes)).toBe(
    `row,node,x,y,label,name,id\n1,${a},"'=Ada","'=Ada",7\n2,${b},Bo,Bo,9\n`,
  );
});

test("the arrow keys walk over a table's nodes and stop at its edge, and Enter changes the view", async () => {
  const { send, player } = await open({ piece: "table", width: 3, height: 3, view: "hits" });
  await send(...["up", "right", "right", "down", "enter"].map(key));
  expect(player.run.values).toMatchObject({ node: 8, view: "labels" });
});

test("the lesson's pages turn and its puzzle is played from the keyboard", async () => {
  const { send, player, frames } = await open({ piece: "lesson", page: "channels" });
  for (const name of ["right", "enter", "enter", "right", "up", "enter"]) {
    await send(key(name));
    await frames(2);
  }
  const { order } = player.run.state.puzzle;
  expect([order[12], order[8]]).toEqual([8, 12]);
  await send(...["right", "right", "right"].map(key));
  expect(player.run.values.page).toBe("cloud");
});
