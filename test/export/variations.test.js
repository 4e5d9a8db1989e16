import { expect, test } from "vitest";
import { sketches } from "../../sketches/index.ts";
import { breed, isLocked, variedKeys } from "../../src/export/variations/breed.ts";
import { distanceBetween, isBlank, layOut, LOOK_SIDE, lookOf } from "../../src/export/variations/looks.ts";
import { toLab } from "../../src/math/color.ts";
import { Random } from "../../src/math/random.ts";
import { readValues } from "../../src/sketch/params/settings.ts";
import { createScene, sketchOf } from "../../src/sketch/run/scene.ts";

function family(settings, stray) {
  const scene = createScene(sketches, settings);
  const [sketch, random] = [sketchOf(sketches, scene), new Random(1)];
  const keys = variedKeys(sketch, scene.values);
  const children = Array.from({ length: 40 }, () => breed(sketch, scene.values, keys, stray, random));
  return { sketch, keys, values: scene.values, children };
}

test.each([...sketches.keys()])(
  "however far they stray, relatives of %s have settings that it accepts",
  (piece) => {
    const { sketch, children } = family({ piece }, 1);
    for (const child of children) expect(readValues(sketch, child)).toEqual(child);
    expect(family({ piece }, 0).children.flatMap(Object.keys)).toEqual([]);
  },
);

test("each layer's own settings vary, and of the shared ones those that are in use and make the look", () => {
  const { keys } = family(
    {
      piece: "weave",
      "layer.2.piece": "thread",
      "layer.2.opacity": 0.5,
      "finish.bloom": 0.3,
      "frame.zoom": 2,
      "time.speed": 2,
    },
    0.4,
  );
  expect(keys).toEqual(
    expect.arrayContaining(["fold", "ground", "layer.2.ink", "layer.2.opacity", "finish.bloom"]),
  );
  for (const key of ["source", "fine", "crease", "finish.grain", "frame.zoom", "time.speed", "layer.2.seed"])
    expect(keys).not.toContain(key);
});

test("relatives stay near what the presets use, go further with the stray, and keep their tones and their cost", () => {
  const spread = ({ children, values }) =>
    Math.max(...children.map(({ ink = values.ink }) => Math.abs(ink - values.ink)));
  const [near, usual] = [0.1, 0.4].map((stray) => family({ piece: "thread" }, stray));
  expect(spread(usual)).toBeGreaterThan(2 * spread(near));
  for (const { curl = 1, nodes = 0, accent = usual.values.accent } of usual.children) {
    expect(curl).toBeLessThan(8);
    expect(nodes).toBeLessThanOrEqual(usual.values.nodes);
    expect(Math.abs(toLab(accent)[0] - toLab(usual.values.accent)[0])).toBeLessThan(0.06);
  }
});

test("a lock holds a key or its group, and no key that merely starts alike", () => {
  expect(
    ["ink", "finish.ink.1", "layer.2.ink", "inks"].map((key) => isLocked(key, ["INK", "finish"])),
  ).toEqual([true, true, false, false]);
});

const gray = (levelAt) =>
  lookOf(
    Uint8ClampedArray.from({ length: 4 * LOOK_SIDE ** 2 }, (_, i) =>
      levelAt((i >> 2) % LOOK_SIDE, Math.floor(i / 4 / LOOK_SIDE)),
    ),
  );

test("a flat picture or a speck is blank, and a faint drawing is not", () => {
  expect([() => 0, () => 255, (x, y) => (x < 4 && y < 4 ? 255 : 0)].map(gray).map(isBlank)).toEqual([
    true,
    true,
    true,
  ]);
  expect(isBlank(gray((x) => (x % 8 ? 240 : 215)))).toBe(false);
  expect(
    distanceBetween(
      gray(() => 0),
      gray(() => 255),
    ),
  ).toBeCloseTo(1, 3);
});

test("like tiles lie side by side, around one that is pinned", () => {
  const levels = [200, 0, 120, 240, 40, 160, 80];
  const cells = layOut(
    levels.map((level) => gray(() => level)),
    { across: 7, cells: 7, pins: [[1, 0]] },
  );
  expect([...cells]).toEqual(levels.map((level) => level / 40));
});
