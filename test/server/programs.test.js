import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { browserArguments } from "../../src/kiosk/node/kiosk-browser.ts";
import { temporaryFolder } from "../helpers/command.js";

test("with Homebrew, HAP asks for ffmpeg-full, and finds it though it is not on the PATH", async () => {
  const prefix = temporaryFolder();
  const install = (path, says = "") => {
    mkdirSync(dirname(join(prefix, path)), { recursive: true });
    writeFileSync(join(prefix, path), `#!/bin/sh\necho "${says}"\n`, { mode: 0o755 });
  };
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv("HOMEBREW_PREFIX", prefix).stubEnv("PATH", join(prefix, "bin")).stubEnv("SOMSCAPE_FFMPEG", "");
  vi.resetModules();
  const { needEncoder } = await import("../../src/export/node/ffmpeg.ts");
  install("bin/brew");
  install("bin/ffmpeg", " V libx264 H.264");
  expect(() => needEncoder("hap", "HAP")).toThrow("brew install ffmpeg-full");
  install("opt/ffmpeg-full/bin/ffmpeg", " V hap Vidvox Hap");
  expect(() => needEncoder("hap", "HAP")).not.toThrow();
});

test.each([
  [String.raw`C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe`, "--start-fullscreen"],
  ["/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge", "--start-fullscreen"],
  ["/home/edgar-sedge/bin/chromium", "--kiosk"],
])("a show in %s fills the display with %s, which is never a private window", (executable, flag) => {
  const args = browserArguments({ executable, profile: "profile" }, "url", false);
  expect(args.filter((arg) => /kiosk|fullscreen/.test(arg))).toEqual([flag]);
  expect(args).toContain("--edge-skip-compat-layer-relaunch");
});
