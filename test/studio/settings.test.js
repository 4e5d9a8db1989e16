import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { sketches } from "../../sketches/index.ts";
import { readQuery, writeQuery } from "../../src/studio/controls/url.ts";
import { createScene } from "../../src/sketch/run/scene.ts";
import { paramsOf } from "../../src/sketch/params/settings.ts";
import { nudge, positionOf, valueAt } from "../../src/sketch/params/slider.ts";
import { param } from "../../src/index.ts";

const read = (query) => readQuery(sketches, new URL(`http://127.0.0.1/${query}`));

describe("the URL", () => {
  test("names only what was changed", () => {
    const scene = createScene(sketches, { seed: 7, "text.from": "#102030", "heat.level": 0, reheat: true });
    expect(writeQuery(sketches, scene)).toBe("?piece=weave&seed=7&text.from=102030");
  });

  test("carries every preset of every piece, and any words", () => {
    const presets = [...sketches].flatMap(([piece, { presets = {} }]) =>
      Object.keys(presets).map((preset) => ({ piece, preset })),
    );
    for (const settings of [...presets, { "text.words": "50% & #1 = é+\\n中" }]) {
      const scene = createScene(sketches, settings);
      expect(createScene(sketches, read(writeQuery(sketches, scene)).settings)).toEqual(scene);
    }
  });

  test("gives a message for each bad setting, and keeps the rest", () => {
    const { settings, problems } = read("?heat.level=7&seed=3&colour=red&piece=nope&source=fractal");
    expect(settings).toEqual({ piece: "weave", seed: "3", source: "fractal" });
    expect(problems).toEqual(
      ['"nope"', "heat.level", '"colour"'].map((name) => expect.stringContaining(name)),
    );
  });

  test("reads on past a color typed with its #", () => {
    expect(read("?text.from=#f00&seed=2").settings).toMatchObject({ "text.from": "#f00", seed: "2" });
  });

  test("always yields a scene, whatever is in it", () => {
    const key = fc.oneof(
      fc.constantFrom(
        "piece",
        "seed",
        "preset",
        "__proto__",
        ...Object.keys(paramsOf(sketches.get("weave"))),
      ),
      fc.string(),
    );
    const value = fc.oneof(
      fc.constantFrom(...sketches.keys()),
      fc.double().map(String),
      fc.string({ unit: "binary" }),
    );
    const property = fc.property(fc.array(fc.tuple(key, value)), (pairs) => {
      const { settings } = read(`?${new URLSearchParams(pairs)}`);
      expect(sketches.has(createScene(sketches, settings).piece)).toBe(true);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

describe("a slider", () => {
  test("moves in equal ratios on a logarithmic scale", () => {
    const declared = param.number(1, { min: 0.01, max: 100, scale: "log" });
    expect([0, 0.25, 0.5, 0.6, 1].map((position) => valueAt(declared, position))).toEqual([
      0.01, 0.1, 1, 2.51, 100,
    ]);
    expect(positionOf(declared, 10)).toBeCloseTo(0.75);
  });

  test("can be walked from end to end by key, for every parameter of every piece", () => {
    const numbers = [...sketches.values()].flatMap((sketch) => Object.entries(paramsOf(sketch)));
    for (const [key, declared] of numbers.filter(([, { min }]) => min !== undefined)) {
      let value = declared.min;
      for (let presses = 0; presses < 200; presses++) value = nudge(declared, value, 1);
      expect(value, key).toBe(declared.max);
    }
  });
});
