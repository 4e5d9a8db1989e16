import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { decode } from "fast-png";
import { expect, test } from "vitest";
import { collectionOf } from "../../src/sources/collection.ts";
import { somscape, temporaryFolder } from "../helpers/command.js";
import { paintPicture } from "../helpers/library.js";
import { useStudio } from "../helpers/studio.js";

const studio = useStudio();
const COLORS = {
  "red.png": [220, 20, 20],
  "green.png": [20, 200, 20],
  "more/blue.png": [20, 20, 220],
  "more/yellow.png": [230, 220, 20],
};

/** A folder named "works" with four pictures, a damaged one, a CSV file and a note. It gives the folder above. */
function writeWorks() {
  const cwd = temporaryFolder();
  mkdirSync(join(cwd, "works/more"), { recursive: true });
  const write = (name, contents) => writeFileSync(join(cwd, "works", name), contents);
  for (const [name, color] of Object.entries(COLORS))
    write(name, paintPicture(name, 60, 40, () => color).bytes);
  write("more/broken.jpg", "not a picture");
  write("notes.txt", "not a picture");
  write("list.csv", "file,title,year\nred.png,Poppies,1890\nblue.png,Sea,1901\n");
  return cwd;
}

test("--source takes a folder: each picture shows once, a damaged one is named, and the folder is read once", async () => {
  const cwd = writeWorks();
  const env = { SOMSCAPE_WORK: join(cwd, "work") };
  const flags =
    "render wall --source works --set shape=1:1 --set move=2 --set heat.cooling=0.5 --size 64x64 --at 5";
  const { code, stderr } = await somscape([...flags.split(" "), "-o", "a.png"], { cwd, env });
  expect(code, stderr).toBe(0);
  expect(stderr).toMatch(/Left out of "works".*: more\/broken\.jpg\./);
  const { data, channels } = decode(readFileSync(join(cwd, "a.png")));
  const shown = [16, 48].flatMap((y) => [16, 48].map((x) => data.subarray(channels * (64 * y + x))));
  for (const color of Object.values(COLORS))
    expect(shown.filter((pixel) => color.every((level, i) => Math.abs(pixel[i] - level) < 12))).toHaveLength(
      1,
    );

  const cache = join(cwd, "work/collections");
  const file = join(cache, readdirSync(cache)[0], "works");
  const { works } = collectionOf({ name: "works", bytes: readFileSync(file) });
  expect(works.map(({ caption, aspect }) => [caption, aspect])).toEqual(
    ["green", "Sea", "yellow", "Poppies"].map((caption) => [caption, 1.5]),
  );
  const made = statSync(file).mtimeMs;
  const built = await somscape("build wall --source works -o site".split(" "), { cwd, env });
  expect(built.code, built.stderr).toBe(0);
  expect([readdirSync(cache).length, statSync(file).mtimeMs]).toEqual([1, made]);
  const carried = readdirSync(join(cwd, "site/files")).map((name) =>
    readFileSync(join(cwd, "site/files", name)),
  );
  expect(carried.some((bytes) => bytes.equals(readFileSync(file)))).toBe(true);
});

test("a folder with no pictures is refused", async () => {
  const cwd = temporaryFolder();
  mkdirSync(join(cwd, "empty"));
  const { code, stderr } = await somscape("render wall --source empty -o a.png".split(" "), { cwd });
  expect([code, stderr]).toEqual([1, expect.stringContaining("a folder with no pictures")]);
});

test("a folder that is dropped on the studio opens on the wall, and its damaged file is named", async () => {
  const { page, context, errors } = await studio.open("?piece=weave&side=16");
  await page.waitForSelector(".media", { state: "attached" });
  const session = await context.newCDPSession(page);
  const data = { items: [], files: [join(writeWorks(), "works")], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x: 100, y: 200, data });
  await page.getByText("more/broken.jpg").waitFor();
  await page.waitForURL(/piece=wall/);
  await page
    .locator('.media[data-key="source"]', { hasText: "works" })
    .first()
    .waitFor({ state: "attached" });
  expect(errors).toEqual([]);
});
