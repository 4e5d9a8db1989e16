import { dirname, join } from "node:path";
import * as somscape from "somscape";
import { expect, test } from "vitest";
import { declarationsIn, describeTypes, expectGenerated } from "./generated.js";

/** Each name goes under the first heading whose pattern matches its file. */
const GROUPS = {
  Sketches: /^src\/sketch\//,
  "Numbers and colors": /^src\/math\/|brighten/,
  "The map": /^src\/som\//,
  Tables: /table|row-nodes/,
  Sources: /^src\/sources\//,
  "Openings and ripples": /unfolding|impacts/,
  Slides: /slides|tiles/,
  "Lattices, cloth, rings and glass": /./,
};

/** Every name that a module exports, types too. */
function namesIn(file) {
  const { own, passedOn } = declarationsIn(file);
  const others = passedOn.flatMap(({ from, names }) =>
    namesIn(join(dirname(file), from).replaceAll("\\", "/")).filter(
      ({ name }) => names?.includes(name) ?? true,
    ),
  );
  return [...own, ...others];
}

const names = namesIn("src/index.ts");

test("every name that somscape exports has a sentence", () => {
  expect(names.map(({ name }) => name)).toEqual(expect.arrayContaining(Object.keys(somscape)));
  expect(names.filter(({ about }) => !about).map(({ name, file }) => `${name} in ${file}`)).toEqual([]);
});

test("the sketch reference matches the declarations, and lists every name", async () => {
  const groups = Object.keys(GROUPS).map((title) => {
    const members = names.filter(
      ({ file }) => Object.keys(GROUPS).find((each) => GROUPS[each].test(file)) === title,
    );
    return `### ${title}\n\n${members.map(({ usage, about }) => `- \`${usage}\`: ${about}`).join("\n")}`;
  });
  const marks = "Marks Lines Dots Mesh Field LatticeMarks Picture Grid CloseUp".split(" ");
  await expectGenerated("docs/sketch-reference.md", [
    "## `defineSketch`",
    ...describeTypes("src/sketch/sketch.ts", "Sketch"),
    "## `param`",
    ...describeTypes("src/sketch/params/param.ts", "param", "ParamOptions", "RangeOptions"),
    "## Contexts",
    ...describeTypes("src/sketch/sketch.ts", "Context", "StepContext", "DrawContext"),
    ...describeTypes("src/sketch/view.ts", "View"),
    ...describeTypes("src/math/random.ts", "Random"),
    "## `source`",
    ...describeTypes("src/sources/source.ts", "Source", "Features"),
    "## `paint`",
    ...describeTypes("src/sketch/painter.ts", "Painter", ...marks),
    "## Every name",
    ...groups,
  ]);
});
