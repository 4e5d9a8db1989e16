import { defineSketch, param } from "somscape";
import { expect, test } from "vitest";
import { Composition } from "../../src/composition/composition.ts";
import { writeCue } from "../../src/composition/cue.ts";
import { reviseRun } from "../../src/live/hot-reload/revise.ts";
import { Run } from "../../src/sketch/run/run.ts";
import { createScene } from "../../src/sketch/run/scene.ts";
import { readQuery, writeQuery } from "../../src/studio/controls/url.ts";
import { paintPicture } from "../helpers/library.js";

const tally = defineSketch({
  title: "Tally",
  params: {
    pace: param.number(1, { min: 0, max: 10 }),
    opacity: param.number(1, { min: 0, max: 1 }),
    side: param.int(2, { min: 2, max: 4, restart: true }),
    kick: param.trigger(),
  },
  defaults: { source: "red" },
  presets: { quick: { pace: 9, "frame.margin": 0.3 } },
  setup: () => ({ sum: 0, kicks: 0, seen: [] }),
  step(state, { params, source, random }) {
    state.sum += params.pace;
    state.kicks += Number(params.kick);
    state.seen = [...source.samples(random, 1, { position: 1, color: 1 })];
  },
  draw() {},
});
const sketches = new Map([
  ["tally", tally],
  ["twin", { ...tally, title: "Twin", defaults: { source: "blue", pace: 2 } }],
]);
const library = new Map(
  [paintPicture("red", 3, 3, () => [255, 0, 0]), paintPicture("blue", 4, 2, () => [0, 0, 255])].map(
    (file) => [file.id, file],
  ),
);
const start = (settings, globals) =>
  new Composition(
    new Run(createScene(sketches, { piece: "tally", ...settings }), sketches, library),
    globals,
  );
function play(composition, ticks) {
  for (let i = 0; i < ticks; i++) composition.step();
  return composition;
}
const sums = ({ run }) => [run, ...run.layers.values()].map(({ state }) => state.sum);
const TWO = { "layer.2.piece": "twin" };

test("a layer plays as its piece would alone, on the first one's source unless it has its own", () => {
  const alone = (settings) => play(start({ piece: "twin", ...settings }), 5).run.state;
  const layered = play(start({ seed: 7, ...TWO, "layer.3.piece": "Twin", "layer.3.source": "blue" }), 5);
  expect(layered.run.layers.get(2).state).toEqual(alone({ seed: 7, source: "red" }));
  expect(layered.run.layers.get(3).state).toEqual(alone({ seed: 7 }));
  expect(layered.run.state).toEqual(play(start({ seed: 7 }), 5).run.state);
  layered.set({ source: "blue", "frame.margin": 0.2 });
  expect(layered.moment().layers.get(2).values).toMatchObject({ source: "blue", "frame.margin": 0.2 });
});

test("adding, restarting, swapping and removing a layer leave the others playing", () => {
  const composition = play(start(), 10);
  const after = (settings) => (composition.set(settings), sums(play(composition, 1)));
  expect(after(TWO)).toEqual([11, 2]);
  expect(after({ "layer.3.piece": "tally", "layer.3.preset": "quick" })).toEqual([12, 4, 9]);
  expect(after({ "layer.2.side": 3 })).toEqual([13, 2, 18]);
  expect(after({ "layer.swap": 2 })).toEqual([4, 14, 27]);
  expect(composition.run.values).toMatchObject({ source: "red", side: 3, "frame.margin": 0.04 });
  expect(after({ piece: "tally" })).toEqual([1, 15, 36]);
  expect(after({ "layer.2.piece": "none" })).toEqual([2, 45]);
  expect(Object.keys(composition.run.values)).not.toContain("layer.2.pace");
  expect(after({ seed: 1 })).toEqual([1, 9]);
});

test("a cue holds every layer, and fades one in while the first plays on", () => {
  const look = start({ ...TWO, "layer.2.pace": 5, "layer.2.blend": "screen" }).run;
  const cues = [look, start().run].map((run) => writeCue(sketches, run, { name: "", seconds: 0.1 }));
  const composition = play(start({}, { "cue.1": cues[0], "cue.2": cues[1] }), 10);
  composition.set({ cue: 1 });
  const { fade, layers, values } = play(composition, 3).moment();
  expect([fade.from.state.sum, fade.from.layers, layers.size]).toEqual([13, undefined, 1]);
  expect([sums(composition), values["layer.2.blend"]]).toEqual([[13, 15], "screen"]);
  composition.set({ cue: 2 });
  expect(sums(play(composition, 1))).toEqual([14]);
});

test("a modulator moves a layer, and a button in a slow one is pressed once", () => {
  const keys = JSON.stringify({ "layer.2.pace": [{ at: 0, value: 7 }] });
  const composition = play(start({ ...TWO, "layer.2.time.speed": 0.25 }, { "timeline.keys": keys }), 1);
  composition.set({ "layer.2.kick": true });
  const resumed = Composition.restore(play(composition, 1).snapshot(), sketches, library);
  expect(play(resumed, 10).hash()).toBe(play(composition, 10).hash());
  expect(resumed.run.layers.get(2).state).toMatchObject({ sum: 21, kicks: 1 });
});

test("a piece's own opacity is apart from its layer's", () => {
  const { values, layers } = start({ ...TWO, "layer.2.opacity": 0.5, "layer.2.piece.opacity": 0.2 }).moment();
  expect([values["layer.2.opacity"], layers.get(2).values.opacity]).toEqual([0.5, 0.2]);
});

test("the address holds the layers, in any order", () => {
  const { run } = start({ ...TWO, "layer.2.pace": 5 });
  expect(writeQuery(sketches, run)).toBe("?piece=tally&layer.2.piece=twin&layer.2.pace=5");
  const { settings, problems } = readQuery(sketches, new URL("http://a/?layer.2.pace=5&layer.2.piece=twin"));
  expect([createScene(sketches, settings), problems]).toEqual([run.scene(), []]);
});

test("an edit to a layer's sketch keeps every layer's state", () => {
  const { run } = play(start(TWO), 3);
  const edited = new Map([
    ...sketches,
    ["twin", { ...sketches.get("twin"), defaults: { source: "red", pace: 3 } }],
  ]);
  expect(sums(play(new Composition(reviseRun(run, edited)), 1))).toEqual([4, 9]);
});

test("a preset's finish ends with the preset", () => {
  const presets = { plain: {}, inked: { "finish.palette": "riso", "finish.grain": 0.5 } };
  const pieces = new Map([["tally", { ...tally, presets }]]);
  const run = new Run(createScene(pieces, { piece: "tally", preset: "inked" }), pieces, library);
  run.set({ preset: "plain" });
  expect(run.values).toMatchObject({ "finish.palette": "none", "finish.grain": 0 });
});

test.for([
  [{ "layer.3.pace": 1 }, /needs a piece in layer\.3\.piece/],
  [{ "layer.4.piece": "twin" }, /no layer 4/],
  [{ "layer.3.piece": "lace" }, /no piece "lace"/],
  [{ "layer.2.ink": 1 }, /Twin has no parameter "ink"/],
  [{ "layer.2.frame.margin": 0 }, /holds for them all/],
  [{ "layer.swap": 3 }, /no layer 3 to swap/],
  [{ pace: 3, "layer.2.pace": 3, "layer.2.source": "gone" }, /no picture "gone"/],
  [{ side: 3, "layer.2.source": "gone" }, /no picture "gone"/],
])("%o is refused, and changes nothing", ([settings, message]) => {
  const composition = play(start(TWO), 2);
  expect(() => composition.set(settings)).toThrow(message);
  expect(play(composition, 1).hash()).toBe(play(start(TWO), 3).hash());
});

test("a layer that goes back to the first one's source lets go of its second source and its mask", () => {
  const own = { "layer.2.source": "red", "layer.2.source.second": "blue", "layer.2.source.mask": "blue" };
  const composition = start({ "layer.2.piece": "tally", ...own });
  expect(composition.mediaIds).toContain("blue");
  composition.set({ "layer.2.source": "first" });
  expect(composition.mediaIds).not.toContain("blue");
});
