import { describe, expect, test } from "vitest";
import { sketches } from "../../sketches/index.ts";
import { Composition } from "../../src/composition/composition.ts";
import { captureScene } from "../../src/formats/scene/capture.ts";
import { readSceneFile, writeSceneFile } from "../../src/formats/scene/scene-file.ts";
import { openScene } from "../../src/media/open-scene.ts";
import { Run } from "../../src/sketch/run/run.ts";
import { createScene } from "../../src/sketch/run/scene.ts";
import { createView } from "../../src/sketch/view.ts";
import { library } from "../helpers/library.js";
import { createLoader } from "../helpers/player.js";

/** With half a second of cooling, a piece is cold at tick 30. */
const [WHILE_COOLING, REHEAT, WHILE_REHEATING, END] = [24, 32, 38, 44];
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
  const paint = {
    background() {},
    lines: keep,
    mesh: keep,
    dots: keep,
    field: keep,
    lattice: keep,
    pictures: keep,
  };
  const view = createView(16 / 9, stage, values);
  sketch.draw(anything, state, {
    params: values,
    source,
    heat,
    time,
    view,
    paint,
    library,
    cycle: () => 0.25,
  });
  return marks;
}

/** Plays on to a tick, with a reheat on the way. */
function play(composition, end, afterStep) {
  while (composition.run.tick < end) {
    const { tick, values } = composition.run;
    if (tick === REHEAT && "reheat" in values) composition.set({ reheat: true });
    composition.step();
    afterStep?.(composition.run);
  }
  return composition;
}

/** Saves a scene file and opens it, as the studio and `render` do. The bundled files are not decoded again. */
async function reopen(composition) {
  const loader = createLoader(sketches);
  for (const [id, media] of library) loader.library.set(id, media);
  const saved = readSceneFile(writeSceneFile({ ...captureScene(composition), media: [] }), "a.scene");
  return openScene(loader, { saved, warn: expect.fail });
}

// A plain sketch draws only in a browser, where render/plain.browser.test.js looks at it.
describe.each([...sketches].filter(([, { plain }]) => !plain))("%s", (piece, sketch) => {
  const small = sketch.isFine && { fineness: 48, backend: "cpu" };
  const start = (settings) =>
    new Run(createScene(sketches, { piece, ...settings, ...small }), sketches, library);
  const presets = Object.keys(sketch.presets ?? {});

  test("has at least three presets", () => expect(presets.length).toBeGreaterThanOrEqual(3));

  test.each(presets)(
    "%s cools and reheats to one state, whether it is drawn on the way or saved and reopened",
    async (preset) => {
      const begin = () =>
        new Composition(start({ preset, ...(sketch.usesSource !== false && { "heat.cooling": 0.5 }) }));
      const drawn = play(begin(), 2, draw);
      const early = drawn.run.hash();
      expect(play(begin(), 2).run.hash()).toBe(early);
      const reopened = await reopen(play(drawn, WHILE_COOLING));
      const twice = await reopen(play(reopened, WHILE_REHEATING));
      const end = play(drawn, END, (run) => run.tick % 5 === 0 && draw(run)).run.hash();
      expect(play(twice, END).run.hash()).toBe(end);
      expect(end).not.toBe(early);
    },
  );

  const finePresets = presets.filter((preset) => sketch.presets[preset].fine);
  test.runIf(sketch.isFine)(
    "a fine form's scene keeps its map once a preset has put its parameters back",
    async () => {
      const composition = new Composition(start({ preset: finePresets.at(-1) }));
      composition.set({ preset: finePresets[0], ...small });
      const { run } = await reopen(play(composition, 5));
      expect([run.tick, run.hash()]).toEqual([5, composition.run.hash()]);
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
