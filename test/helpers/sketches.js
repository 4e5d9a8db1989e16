import { defineSketch, param } from "somscape";
import { Run } from "../../src/sketch/run/run.ts";
import { createScene } from "../../src/sketch/run/scene.ts";

const counter = defineSketch({
  title: "Counter",
  params: {
    side: param.int(4, { min: 2, max: 16, restart: true }),
    speed: param.number(1, { min: 0, max: 10 }),
    ink: param.color("#102030"),
    look: param.choice("dots", ["dots", "lines"]),
    kick: param.trigger(),
  },
  defaults: { source: "fractal" },
  presets: { fast: { speed: 9, "heat.cooling": 2 }, lined: { look: "lines" } },
  setup: ({ params, createSom }) => ({
    som: createSom({ width: params.side, height: params.side, dimensions: 2 }),
    total: 0,
    kicks: 0,
    marks: new Float32Array(2),
  }),
  step(state, { params, source, random }) {
    state.total += params.speed;
    state.marks[0] = state.total;
    if (params.kick) state.kicks++;
    return state.som.train(source.samples(random, 8, { position: 1 }), {
      mode: "online",
      epochs: 1,
      rate: 0.2,
      radius: 1,
    });
  },
  draw() {},
});

export const sketches = new Map([
  ["counter", counter],
  ["other", { ...counter, title: "Other" }],
]);

export const start = (settings = {}, library = new Map()) =>
  new Run(createScene(sketches, { piece: "counter", ...settings }), sketches, library);
