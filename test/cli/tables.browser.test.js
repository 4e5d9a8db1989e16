import { readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { decode } from "fast-png";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { somscape, temporaryFolder } from "../helpers/command.js";
import { useStudio } from "../helpers/studio.js";

const IRIS = readFileSync(new URL("../fixtures/iris.csv", import.meta.url), "utf8");
const studio = useStudio();

/** A folder holding these files, and a way to run the command in it. */
function workplace(files) {
  const cwd = temporaryFolder();
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  return { cwd, run: (line) => somscape(line.split(" "), { cwd }) };
}
const records = (csv) => Papa.parse(csv.trim(), { header: true }).data;

test("train reports, saves and plots a map, on which classify finds the species", async () => {
  const reversed = IRIS.replace(/^.+$/gm, (line) => line.split(",").reverse().join(";")).replace(
    "petal_width",
    "Petal width",
  );
  const { cwd, run } = workplace({
    "iris.csv": IRIS,
    "reversed.csv": reversed,
    "bare.csv": IRIS.split("\n")[101],
  });
  const report = JSON.parse(
    (await run("train iris.csv --grid 8x6 -o map.json --plot map.png --json")).stdout,
  );
  expect(report).toMatchObject({
    rows: 150,
    columns: IRIS.split(",", 4),
    label: "class",
    width: 8,
    height: 6,
  });
  expect(report.quantizationError).toBeLessThan(0.1);
  const plot = decode(readFileSync(join(cwd, "map.png")));
  expect(plot.width).toBe(2400);
  expect(new Set(plot.data).size).toBeGreaterThan(200);

  const { stdout } = await run("classify map.json iris.csv");
  const rows = records(stdout);
  expect(rows).toHaveLength(150);
  expect(rows.every(({ node, x, y }) => Number(node) === 8 * y + Number(x))).toBe(true);
  expect(rows.filter((row) => row.label === row.class).length).toBeGreaterThan(140);
  expect((await run("classify map.json reversed.csv")).stdout).toBe(stdout);
  // One row alone is scaled as the training rows were.
  expect(records((await run("classify map.json bare.csv")).stdout)[0].node).toBe(rows[100].node);
});

test("labels stay text in a spreadsheet, and a row with no numbers gets no node", async () => {
  const { run } = workplace({ "t.csv": 'x,=name\n1,=1+1\n9,"@a, ""b"""\n,-gap' });
  await run("train t.csv -o map");
  const rows = records((await run("classify map t.csv")).stdout);
  expect(rows.map((row) => row.label)).toEqual(["'=1+1", `'@a, "b"`, ""]);
  expect(rows[2]).toMatchObject({ node: "", "'=name": "'-gap" });
});

test("a radius over half the grid is lowered, with a note", async () => {
  const { run } = workplace({ "iris.csv": IRIS });
  const [wide, half] = await Promise.all([50, 5].map((radius) => run(`train iris.csv --radius ${radius}`)));
  expect(wide.stderr).toContain("from 50 to 5");
  expect(wide.stdout).toBe(half.stdout);
});

test("a refusal names its cause and harms no file", async () => {
  const { cwd, run } = workplace({
    "iris.csv": IRIS,
    "bad.csv": "a,b\n1,2\n3,x\n4,5",
    "other.csv": "a,b\n1,2",
  });
  symlinkSync("iris.csv", join(cwd, "link.csv"));
  await run("train iris.csv -o map");
  const map = readFileSync(join(cwd, "map"), "utf8");
  writeFileSync(join(cwd, "newer"), map.replace('"version": 1', '"version": 2'));
  const before = readdirSync(cwd);
  for (const [line, message] of [
    ["train iris.csv -o link.csv", "is also an input"],
    ["classify map iris.csv -o map", "is also an input"],
    ["train bad.csv -o map", "bad.csv: Line 3, column 2 (b)"],
    ["train bad.csv", "--ignore 2"],
    ["train iris.csv --grid 5000x5000", "limit is 1024"],
    ["train iris.csv -o new --plot nowhere/a.png", "no such file or folder"],
    ["classify map other.csv", 'no column "sepal_length"'],
    ["classify iris.csv map", "not a map file"],
    ["classify newer iris.csv", "Update somscape"],
  ]) {
    expect(await run(line), line).toEqual({ code: 1, stdout: "", stderr: expect.stringContaining(message) });
  }
  expect(readdirSync(cwd)).toEqual(before);
  expect(readFileSync(join(cwd, "iris.csv"), "utf8")).toBe(IRIS);
  expect(readFileSync(join(cwd, "map"), "utf8")).toBe(map);
});

test("render gives the table piece a file", async () => {
  const { run } = workplace({ "good.csv": "a,b\n1,2\n3,4", "bad.csv": "a,b\n1,2\n3,x\n4,5" });
  const render = (file) => run(`render table --set data=${file} --size 160x90 --at 0.1 -o table.png`);
  expect((await render("good.csv")).code).toBe(0);
  expect((await render("bad.csv")).stderr).toMatch(/Line 3, column 2 \(b\)[^]*--set ignore=2/);
});

test("rows pasted into the studio become a map that classify reads", async () => {
  const { cwd, run } = workplace({ "new.csv": "weight,size\n9,8" });
  const { page, errors } = await studio.open("?piece=table&seconds=0.5", {
    viewport: { width: 900, height: 600 },
  });
  const paste = async (rows) => {
    await page.getByLabel("Rows to paste").fill(rows);
    await page.getByRole("button", { name: "Use these rows" }).click();
  };
  await paste("size,weight\n1,2\n3,heavy\n4,5");
  await page.getByText("Line 3, column 2 (weight)").waitFor();
  await paste("size\tweight\tkind\n1\t2\tmouse\n8\t9\thorse");
  await page.locator("option:checked", { hasText: "pasted rows" }).waitFor({ state: "attached" });
  await page.waitForFunction(() => parseFloat(document.querySelector(".meter time").dateTime) > 0.6);

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Save the map" }).click(),
  ]);
  await download.saveAs(join(cwd, "map"));
  expect(records((await run("classify map new.csv")).stdout)[0].label).toBe("horse");
  expect(errors).toEqual([]);
});

test("on a phone, a workbook and an ambiguous table open, fill the width, and take taps and keys", async () => {
  const { page, errors } = await studio.open("", { viewport: { width: 390, height: 750 } });
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  const give = (name, buffer) =>
    page.locator("body > input[type=file]").first().setInputFiles({ name, buffer, mimeType: "text/plain" });
  const shows = (name) => page.locator("option:checked", { hasText: name }).waitFor({ state: "attached" });
  await page.locator("[data-action=fill][aria-pressed=true]").waitFor({ state: "attached" });
  await give("trees.xlsx", readFileSync(new URL("../fixtures/trees.xlsx", import.meta.url)));
  await shows("trees.xlsx");
  await give("mine.csv", Buffer.from("x;name\n1.065;Zoë\n980;Bo", "latin1"));
  await page.getByRole("button", { name: '"Zoë" (windows-1252)' }).click();
  await page.getByRole("button", { name: "It is 1065" }).click();
  await shows("mine.csv");

  // The fourth tab of the upright page, which is 560 by 970 units and fits between the top and the dock.
  const { x, y, width, height } = await page.locator(".stage").boundingBox();
  const scale = Math.min(width / 560, height / 970);
  expect(20 * scale).toBeGreaterThan(13);
  await page.mouse.click(x + width / 2 + (384 - 280) * scale, y + height / 2 + (177 - 485) * scale);
  await shows("hits");
  await page.keyboard.press("Enter");
  await shows("labels");
  expect(fetched.join()).not.toContain("harfbuzz");
  expect(errors).toEqual([]);
});
