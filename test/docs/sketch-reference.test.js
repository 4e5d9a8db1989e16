// The last section of the sketch reference is made from the code's own comments: `npx vitest run docs -u` writes it.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { format, resolveConfig } from "prettier";
import * as somscape from "somscape";
import { expect, test } from "vitest";

const FILE = "docs/sketch-reference.md";
const HEADING = "## Every name";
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

/** Every name that a module exports, types too, with the file that declares it and its comment's first sentence. */
function namesIn(file) {
  const source = readFileSync(file, "utf8");
  const declared = source.matchAll(
    /(?:\/\*\*((?:(?!\*\/)[^])*)\*\/\n)?^export (?:async )?(?:const|function\*?|class|interface|type) (\w+)/gm,
  );
  const own = Array.from(declared, ([, comment = "", name]) => {
    const [about] = comment
      .replaceAll(/\s*\n\s*\*?\s*/g, " ")
      .trim()
      .split(/(?<=\.) (?=[A-Z`"])/);
    return { name, file, about };
  });
  const passedOn = [...source.matchAll(/^export (?:type )?(\*|\{[^}]*\}) from "(.+)";/gm)].flatMap(
    ([, list, from]) =>
      namesIn(join(dirname(file), from).replaceAll("\\", "/")).filter(
        ({ name }) => list === "*" || list.match(/\w+/g).includes(name),
      ),
  );
  return [...own, ...passedOn];
}

const names = namesIn("src/index.ts");

test("every name that somscape exports has a sentence", () => {
  expect(names.map(({ name }) => name)).toEqual(expect.arrayContaining(Object.keys(somscape)));
  expect(names.filter(({ about }) => !about).map(({ name, file }) => `${name} in ${file}`)).toEqual([]);
});

test("the sketch reference lists every name", async () => {
  const groups = Object.keys(GROUPS).map((title) => {
    const members = names.filter(
      ({ file }) => Object.keys(GROUPS).find((each) => GROUPS[each].test(file)) === title,
    );
    return `### ${title}\n\n${members.map(({ name, about }) => `- \`${name}\`: ${about}`).join("\n")}\n`;
  });
  const [written] = readFileSync(FILE, "utf8").split(HEADING);
  const page = `${written}${HEADING}\n\n${groups.join("\n")}`;
  await expect(await format(page, { ...(await resolveConfig(FILE)), filepath: FILE })).toMatchFileSnapshot(
    `../../${FILE}`,
  );
});
