import { readdirSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { isNumbered } from "../../src/export/node/outputs/png-frames.ts";
import { readSettings } from "../../src/server/setting-flags.ts";
import { somscape } from "../helpers/command.js";
import { SMALL, workshop } from "../helpers/render.js";

const refusal = (cause) => ({ code: 1, stderr: expect.stringContaining(cause) });

test("a percent sign that is text makes one still of that name", async () => {
  const { cwd, render } = workshop();
  await render(`${SMALL} --at 0 -o my%20dog.png`);
  expect(readdirSync(cwd).sort()).toEqual(["my%20dog.png", "red.png"]);
  expect(["100%done.png", "a%20d.png", "%d/a.png"].filter(isNumbered)).toEqual([]);
  expect(["%d.png", "a%5d.png", "%05dx.png", "%d_left.png", "%010d.png"].every(isNumbered)).toBe(true);
});

test
  .runIf(process.platform === "linux")
  .each([
    `render ${SMALL} -o /proc/nowhere/a.mp4`,
    "join red.png -o /proc/nowhere/a.mp4",
    "build weave -o /proc/nowhere/site",
    "new /proc/nowhere/art",
    "show weave --state /proc/nowhere/state",
  ])("%s is refused, and does not hang", async (line) => {
  expect(await somscape(line.split(" "), { cwd: workshop().cwd })).toMatchObject(refusal("/proc/nowhere"));
});

test("a mistyped piece is reported before any browser starts", async () => {
  const { path, start } = workshop();
  writeFileSync(path("browser"), "#!/bin/sh\nexit 1\n", { mode: 0o755 });
  const ended = await start("wevae -o a.mp4", [], { SOMSCAPE_BROWSER: path("browser") });
  expect(ended).toMatchObject(refusal('There is no piece "wevae". Choose from'));
  expect(ended.stderr).toContain("weave");
});

test.each(["a.mp4", "a.png"])(
  "the camera as the source of %s is refused, with what to do",
  async (output) => {
    const { cwd, start } = workshop();
    expect(await start(`${SMALL} --source live -o ${output}`)).toMatchObject(refusal("Record a take"));
    expect(readdirSync(cwd)).toEqual(["red.png"]);
  },
);

test("--set text.words goes over the words of --source", () => {
  expect(readSettings({ source: "text:", set: ["text.words=Hi"] })).toEqual({
    source: "text",
    "text.words": "Hi",
  });
  expect(readSettings({ source: "text:Ho" })).toEqual({ source: "text", "text.words": "Ho" });
});
