// Starts two ssh servers on loopback ports, with keys of their own. It needs openssh-server, parallel and rsync:
// SOMSCAPE_TEST_FARM=1 npx vitest run test/export/farm.browser.test.js
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test, vi } from "vitest";
import { clicksIn, ffmpeg } from "../helpers/clips.js";
import { paintPicture } from "../helpers/library.js";
import { somscape, temporaryFolder } from "../helpers/command.js";
import { missingPrograms, startHosts } from "../helpers/hosts.js";

const AWKWARD = `l'été "à" $HOME; {} & co`;
const PIECE = [
  "render",
  "weave",
  "--set",
  "side=16",
  "--size",
  "96x64",
  "--fps",
  "8",
  "--seconds",
  "2",
  "-q",
];
const WAIT = { timeout: 200_000, interval: 50 };

beforeEach(({ skip }) => {
  skip(!process.env.SOMSCAPE_TEST_FARM, "starts ssh servers: set SOMSCAPE_TEST_FARM=1");
  skip(missingPrograms.length > 0, `needs ${missingPrograms.join(", ")}`);
});

const readAll = (folder) => readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]);
const frameSums = (path) =>
  execFileSync("ffmpeg", ["-v", "error", "-i", path, "-f", "framemd5", "-"], { encoding: "utf8" }).match(
    /\w{32}$/gm,
  );

test("two hosts give one machine's frames, though one is switched off in the middle of a job", async () => {
  const cwd = temporaryFolder();
  const { hosts, env } = await startHosts("north", "south");
  writeFileSync(
    join(cwd, `${AWKWARD}.png`),
    paintPicture("ramp", 48, 32, (x, y) => [5 * x, 8 * y, 90]).bytes,
  );
  const flags = [...PIECE, "--loop", "--source", `${AWKWARD}.png`, "-o"];

  const farmed = somscape([...flags, `${AWKWARD}/${AWKWARD} %03d.png`, "--farm", "north,south"], {
    cwd,
    env,
  });
  await vi.waitUntil(() => hosts[1].jobs().length === 2, WAIT);
  hosts[1].end();
  expect(await farmed).toMatchObject({ code: 0, stderr: "" });
  expect(hosts[0].jobs()).toContain(hosts[1].jobs()[1]);
  expect(readdirSync(hosts[0].home)).not.toContain(".parallel");

  expect((await somscape([...flags, `alone/${AWKWARD} %03d.png`], { cwd })).code).toBe(0);
  expect(readdirSync(join(cwd, "alone"))).toHaveLength(16);
  expect(readAll(join(cwd, AWKWARD))).toEqual(readAll(join(cwd, "alone")));
});

test("a farm that loses every host fails, and resumes on another without redoing a job", async () => {
  const cwd = temporaryFolder();
  const { hosts, env } = await startHosts("north", "south");
  const render = (...flags) => somscape([...PIECE, ...flags], { cwd, env });

  const first = render("-o", `${AWKWARD}.mov`, "--farm", "north");
  await vi.waitUntil(() => hosts[0].jobs().length === 4, WAIT);
  hosts[0].end();
  const { code, stderr } = await first;
  expect(code).toBe(1);
  expect(stderr).toMatch(/No host could render 5 of the 8 jobs.*Connection refused.*same command to resume/s);

  const second = await render("-o", `${AWKWARD}.mov`, "--farm", "north,2/south");
  expect(second.code, second.stderr).toBe(0);
  expect(second.stderr).toContain("6 of 16 frames are already done");
  expect(hosts[1].jobs().sort()).toEqual(["3.job", "4.job", "5.job", "6.job", "7.job"]);
  expect(readdirSync(cwd)).toEqual([`${AWKWARD}.mov`]);

  await render("-o", "alone.mov");
  expect(frameSums(join(cwd, `${AWKWARD}.mov`))).toEqual(frameSums(join(cwd, "alone.mov")));
});

test("a host without the clip gives one machine's frames of it, under a plain sketch too, and the film has its sound", async () => {
  const cwd = temporaryFolder();
  const { env } = await startHosts("north");
  const click = "aevalsrc='0.8*sin(6000*t)*between(t,1.2,1.24)':d=2";
  ffmpeg(cwd, `-f lavfi -i testsrc2=s=96x54:r=60:d=2 -f lavfi -i ${click} -pix_fmt yuv420p dancer.mp4`);
  const flags = [...PIECE, "--fps", "4", "--source", "dancer.mp4", "--set", "layer.2.piece=wake"];
  for (const rest of ["-o farmed.mov --farm north", "-o alone.mov"]) {
    const { code, stderr } = await somscape([...flags, ...rest.split(" ")], { cwd, env });
    expect(code, stderr).toBe(0);
  }
  expect(frameSums(join(cwd, "farmed.mov"))).toEqual(frameSums(join(cwd, "alone.mov")));
  expect(clicksIn(cwd, "farmed.mov")).toEqual([expect.closeTo(1.2, 1.5)]);
});
