import { execFile } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { decode } from "fast-png";
import { expect, test } from "vitest";
import { PACKAGE_ROOT } from "../../src/server/server.ts";
import { temporaryFolder } from "../helpers/command.js";
import { colorOn } from "../helpers/folder.js";
import { drawsOn, openOffline } from "../helpers/site.js";
import { useStudio } from "../helpers/studio.js";

const studio = useStudio();
// What npm and vitest set for this run would steer the npm and the build that are under test.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([key]) => !/^(NODE_ENV|VITEST|GIT_|npm_(package|lifecycle|config_local_prefix))/.test(key),
  ),
);
const run = async (cwd, program, ...args) => (await promisify(execFile)(program, args, { cwd, env })).stdout;

/** The working tree as a clone has it: nothing installed and nothing built. */
function clone() {
  const folder = temporaryFolder();
  const filter = (path) => !/^(\.git|node_modules|dist|.*\.tgz)$/.test(basename(path));
  for (const name of readdirSync(PACKAGE_ROOT))
    cpSync(join(PACKAGE_ROOT, name), join(folder, name), { recursive: true, filter });
  return folder;
}

async function packed() {
  const folder = clone();
  symlinkSync(join(PACKAGE_ROOT, "node_modules"), join(folder, "node_modules"), "junction");
  return join(folder, (await run(folder, "npm", "pack", "--silent")).trim().split("\n").at(-1));
}

async function committed() {
  const folder = clone();
  const author = [
    "-c",
    "user.name=test",
    "-c",
    "user.email=test@example.invalid",
    "-c",
    "commit.gpgsign=false",
  ];
  for (const args of [["init"], ["add", "."], [...author, "commit", "-m", "Test"]])
    await run(folder, "git", ...args);
  return `git+${pathToFileURL(folder)}`;
}

test.each([
  ["npm pack", packed],
  ["a git URL", committed],
])(
  "installed from %s in an empty folder, it makes a sketch, renders it, and builds a site that plays offline",
  { timeout: 900_000 },
  async (_how, source) => {
    const home = temporaryFolder();
    writeFileSync(join(home, "package.json"), "{}");
    await run(home, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", await source());
    expect(
      ["p5", "vite", "typescript"].filter((name) => existsSync(join(home, "node_modules", name))),
    ).toEqual([]);
    const somscape = (line) => run(home, join(home, "node_modules/.bin/somscape"), ...line.split(" "));

    await somscape("new my-show");
    await somscape("new my-show --from table --name numbers");
    const [mine, copy] = JSON.parse(await somscape("list my-show --json"));
    expect([mine.id, copy.id]).toEqual(["my-piece", "numbers"]);
    await run(home, process.execPath, join(PACKAGE_ROOT, "node_modules/typescript/bin/tsc"), "-p", "my-show");

    await somscape("render my-show/sketches/my-piece.js --set size=2 --size 96x64 --at 1 -o a.png");
    expect(new Set(decode(readFileSync(join(home, "a.png"))).data).size).toBeGreaterThan(30);

    await somscape(
      "build my-piece --folder my-show --set source=fractal --set fractal.palette=porcelain --set size=2 -o www/art",
    );
    const { page, errors, refused } = await openOffline(studio, join(home, "www"), "art/");
    await drawsOn(page);
    await expect.poll(async () => (await colorOn(page))[2], { timeout: 60_000 }).toBeGreaterThan(100);
    expect([...errors, ...refused]).toEqual([]);
  },
);
