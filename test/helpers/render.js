import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { paintPicture } from "./library.js";
import { somscape, temporaryFolder } from "./command.js";

export const RED = [200, 30, 60];
/** A weave that is quick to draw. */
export const SMALL = "weave --set side=16 --size 96x64";
/** A piece hidden by the picture behind it, which is all `RED`. */
export const FLAT = `${SMALL} --set background=red.png --set background.opacity=1 --set background.cover=0`;

/**
 * A folder with red.png in it, where `start` runs `somscape render` and `render` also expects it to succeed.
 * Their `flags` are split at spaces; the `rest` are passed as they are.
 */
export function workshop() {
  const cwd = temporaryFolder();
  const path = (name) => join(cwd, name);
  writeFileSync(path("red.png"), paintPicture("red", 48, 32, () => RED).bytes);
  const start = (flags, rest = [], env = {}) =>
    somscape(["render", ...flags.split(" "), ...rest], { cwd, env });
  const render = async (...given) => {
    const { code, stderr } = await start(...given);
    expect(code, stderr).toBe(0);
    return stderr;
  };
  return { cwd, path, start, render };
}
