import { describe, expect, test } from "vitest";
import { sketches } from "../../sketches/index.ts";
import { Run } from "../../src/sketch/run/run.ts";
import { createScene } from "../../src/sketch/run/scene.ts";
import { createView } from "../../src/sketch/view.ts";
import { library } from "../helpers/library.js";

const TICKS = 12;
/** Takes any p5 call. */
const anything = new Proxy(() => {}, {
  get: (_, key) => (key === Symbol.toPrimitive ? () => 1 : anything),
  apply: () => anything,
  set: () => true,
});

/** Draws a run's present moment, and gives the bulk marks that it made. */
function draw(run) {
  const { sketch, state, values, source, heat, time, stage } = run.moment();
  const marks = [];
  const keep = (mark) => marks.push(mark);
  const paint = { background() {}, lines: keep, mesh: keep, dots: keep, field: keep, lattice: keep };
  const view = createView(16 / 9, stage, values);
  sketch.draw(anything, state, { params: values, source, heat, time, view, paint, cycle: () => 0.25 });
  return marks;
}

function play(run, drawEvery) {
  while (run.tick < TICKS) {
    run.step();
    if (run.tick % drawEvery === 0) draw(run);
  }
  return run.hash();
}

describe.each([...sketches])("%s", (piece, sketch) => {
  const small = "fine" in sketch.params && { fineness: 48, backend: "cpu" };
  const start = (settings, snapshot) =>
    new Run(createScene(sketches, { piece, ...settings, ...small }), sketches, library, snapshot);
  const presets = Object.keys(sketch.presets ?? {});

  test("has at least three presets", () => expect(presets.length).toBeGreaterThanOrEqual(3));

  test.each(presets)(
    "%s ends in one state when played straight, resumed, or with draws skipped",
    (preset) => {
      const straight = play(start({ preset }), 1);
      const half = start({ preset });
      const first = half.hash();
      half.seek(TICKS / 2);
      expect(play(start({ preset }, half.snapshot()), 5)).toBe(straight);
      expect(play(half, Infinity)).toBe(straight);
      expect(straight).not.toBe(first);
    },
  );

  const pictures = [...library.values()].filter(({ kind }) => kind === "picture").map(({ id }) => id);
  const sources = sketch.usesSource === false ? [] : [pictures[0], "fractal", "text"];
  const forms = sources.flatMap((source) => (small ? [{ source }, { source, fine: true }] : [{ source }]));
  test.each(forms)("draws finite marks with %o, and after the source changes", (settings) => {
    const run = start(settings);
    run.seek(3);
    const before = draw(run);
    run.set({ source: pictures[1] });
    run.seek(6);
    const marks = [...before, ...draw(run)];
    expect(marks.length).toBeGreaterThan(0);
    const arrays = marks.flatMap((mark) => [
      ...Object.values(mark),
      ...Object.values(mark.inputs ?? {}).map((input) => input.data ?? input.som?.weights()),
    ]);
    for (const numbers of arrays.filter((array) => array instanceof Float32Array)) {
      expect(numbers.every(Number.isFinite)).toBe(true);
    }
  });
});
