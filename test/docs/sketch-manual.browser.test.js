import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { decode } from "fast-png";
import { expect, test } from "vitest";
import { PACKAGE_ROOT } from "../../src/server/server.ts";
import { somscape } from "../helpers/command.js";
import { expectSoon } from "../helpers/controls.js";
import { artistFolder } from "../helpers/folder.js";
import { useStudio } from "../helpers/studio.js";

const studio = useStudio();
const read = (file) => readFileSync(join(PACKAGE_ROOT, file));
const examples = (language, page = "docs/sketches.md") =>
  [...String(read(page)).matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, "gm"))].map(
    ([, code]) => code,
  );

test("the manual's sketches pass an editor's type check, which catches a mistake, and each draws a picture", async () => {
  const files = Object.fromEntries(examples("ts").map((code, i) => [`sketches/example-${i}.ts`, code]));
  expect(Object.keys(files)).toHaveLength(3);
  const { root, path, save } = artistFolder(files);
  expect(await somscape(["new", root, "--from", "table"])).toMatchObject({ code: 0 });
  save("sketches/wrong.ts", examples("ts")[0].replace("p.circle", "p.circel"));
  const tsc = spawnSync(process.execPath, [join(PACKAGE_ROOT, "node_modules/typescript/bin/tsc")], {
    cwd: root,
  });
  expect(String(tsc.stdout).match(/^\S+(?=\(\d+,\d+\): error)/gm)).toEqual(["sketches/wrong.ts"]);

  for (const file of Object.keys(files)) {
    const args = ["render", file, "--size", "96x64", "--at", "1", "-o", "a.png", "-q"];
    expect(await somscape(args, { cwd: root })).toMatchObject({ code: 0 });
    expect(new Set(decode(readFileSync(path("a.png"))).data).size).toBeGreaterThan(30);
  }
});

test("the manual's plain sketch runs with each of its changes, as do its map and the one that `new` makes", async () => {
  const [first, control, color, chain] = examples("js");
  const changed = first.replace("const size = 12;", control).replace("fill(255);", color);
  const { root, path } = artistFolder({ "sketches/changed.js": changed, "sketches/chain.js": chain });
  expect(await somscape(["new", root])).toMatchObject({ code: 0 });
  for (const piece of ["changed --set size=40", "chain", "my-piece"]) {
    const args = `render ${piece} --size 96x54 --at 0.3 -o a.png -q`.split(" ");
    expect(await somscape(args, { cwd: root })).toMatchObject({ code: 0 });
    expect(new Set(decode(readFileSync(path("a.png"))).data).size).toBeGreaterThan(30);
  }
});

test("the manual's plain p5 page orders its colors, opened as a file with no network", async () => {
  const { path } = artistFolder({
    "index.html": examples("html", "docs/library.md")[0],
    "p5.min.js": read("node_modules/p5/lib/p5.min.js"),
    "som.min.js": read("dist/som.min.js"),
  });
  const { page } = await studio.open(pathToFileURL(path("index.html")).href, { offline: true });
  // Random colors differ from their neighbors by 85 levels on average.
  const roughness = () =>
    page.evaluate(() => {
      const row = document.querySelector("canvas")?.getContext("2d").getImageData(0, 10, 400, 1).data;
      if (!row?.[3]) return Infinity;
      const steps = Array.from({ length: 19 }, (_, i) => Math.abs(row[80 * i + 40] - row[80 * i + 120]));
      return steps.reduce((sum, step) => sum + step) / steps.length;
    });
  await expectSoon(roughness).toBeLessThan(20);
  expect(await page.pageErrors()).toEqual([]);
});
