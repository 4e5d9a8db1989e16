import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { sketches } from "../../sketches/index.ts";
import { pictureNameOf, PRESET_PICTURES } from "../../src/build/preset-pictures.ts";
import { listPresets } from "../../src/doctor/presets.ts";
import references from "../../src/doctor/references.json";
import { paramsOf } from "../../src/sketch/params/settings.ts";
import { createScene, sketchOf } from "../../src/sketch/run/scene.ts";
import { match } from "../../src/studio/finder/match.ts";
import { listParameters } from "../../src/studio/finder/parameters.ts";

function parametersOf(settings, layer = 1) {
  const scene = createScene(sketches, settings);
  return listParameters(sketchOf(sketches, scene), scene.values, layer);
}

test("each preset has a picture of its present look, or else `npm run references` is due", () => {
  const names = listPresets(sketches).map((entry) => pictureNameOf(entry, references[entry.piece]));
  expect(readdirSync(PRESET_PICTURES).sort()).toEqual(names.sort());
});

test("a picture's name changes with its preset and with its piece's look", () => {
  const [entry] = listPresets(sketches);
  const edited = { ...entry, values: { ...entry.values, fold: 1 } };
  const names = [pictureNameOf(entry, "a"), pictureNameOf(entry, "b"), pictureNameOf(edited, "a")];
  expect(new Set(names).size).toBe(3);
});

test.each([...sketches.keys()])("each parameter of %s is found by its key and by its label", (piece) => {
  const all = parametersOf({ piece });
  const missing = Object.keys(paramsOf(sketches.get(piece))).filter(
    (key) => !all.some((each) => each.key === key),
  );
  // These have their controls in Perform and in the layer bar, where the page finds them.
  expect(missing.filter((key) => !/^(master|scatter|layer\..*)$/.test(key))).toEqual([]);
  for (const each of all)
    for (const typed of [each.key, `${each.place} ${each.label}`])
      expect(match(all, typed).slice(0, 4), typed).toContain(each);
});

test.each([
  ["zoom", "frame.zoom"],
  ["ZOOM frac", "fractal.zoom"],
  ["finish.bl", "finish.bloom"],
  ["backend", "backend"],
  ["stiffness", "radius"],
  ["spiral", "opening"],
])('"%s" finds %s first', (typed, key) => {
  expect(match(parametersOf({ piece: "weave" }), typed)[0].key).toBe(key);
});

test("every word must match, and signs are only text", () => {
  const all = parametersOf({ piece: "weave" });
  expect(match(all, "zoom xylophone")).toEqual([]);
  expect(match(all, "([zoom*")).toEqual(match(all, "zoom"));
});

test("a parameter that is not in use says what it needs", () => {
  const unused = (settings, key) => parametersOf(settings).find((each) => each.key === key).unused;
  expect(unused({}, "fractal.zoom")).toBe("Needs Source: fractal.");
  expect(unused({}, "crease")).toBe("Needs Fine: on.");
  expect(unused({ source: "fractal" }, "fractal.zoom")).toBeUndefined();
});

test("every layer's parameters are found, and those of the layer on the panel first", () => {
  const found = (layer) =>
    match(parametersOf({ piece: "thread", "layer.2.piece": "veil" }, layer), "ink")
      .slice(0, 2)
      .map((each) => [each.key, each.layer]);
  expect(found(1)).toEqual([
    ["ink", 1],
    ["layer.2.ink", 2],
  ]);
  expect(found(2)).toEqual([
    ["layer.2.ink", 2],
    ["ink", 1],
  ]);
});
