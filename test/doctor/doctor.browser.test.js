import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { somscape, temporaryFolder } from "../helpers/command.js";

test("doctor checks the browser, codecs, devices and disk, and draws and times a piece", async () => {
  const flags = ["--size", "160x90", "--browser-flag=--use-fake-device-for-media-stream"];
  const { code, stdout } = await somscape(["doctor", "thread", ...flags]);
  for (const line of [
    /^ok +Browser .*version \d+/m,
    /^\w+ +Renderer +Drawing/m,
    /^\w+ +WebGPU /m,
    /^\w+ +Codecs +The browser encodes .*VP9/m,
    /^ok +ffmpeg .* makes x264, .*prores/m,
    /^ok +Camera +fake_device_0/m,
    /^ok +Microphone +Fake/m,
    /^\w+ +Disk +[\d.]+ GB is free/m,
    /^\w+ +thread +It draws correctly, at [\d.]+ frames a second/m,
  ])
    expect(stdout).toMatch(line);
  expect(code, stdout).toBe(0);
});

test("it goes on past what is wrong, says what to do about each, and fails", async () => {
  const folder = temporaryFolder();
  writeFileSync(join(folder, "file"), "");
  writeFileSync(join(folder, "ffmpeg"), "#!/bin/sh\n", { mode: 0o755 });
  const env = {
    SOMSCAPE_WORK: join(folder, "file", "work"),
    SOMSCAPE_FFMPEG: join(folder, "ffmpeg"),
    SOMSCAPE_BROWSER: join(folder, "gone"),
  };
  const { code, stdout, stderr } = await somscape(["doctor"], { env });
  expect(stdout).toMatch(/FAIL +Disk +Cannot write to .*\n +Make it writable, or set SOMSCAPE_WORK/);
  expect(stdout).toMatch(/note +ffmpeg +It cannot make hap.\n +HAP needs hap, which .* was built without/);
  expect(stdout).toMatch(/FAIL +Browser .*Correct it or unset it/);
  expect([code, stderr]).toEqual([1, "somscape: These checks failed: Disk, Browser.\n"]);
});
