// Renders the README's gallery and the picker's thumbnails from the bundled media: npm run gallery [-- piece…]

import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { FFMPEG, needProgram } from "../cli/programs.ts";

/** How each piece is shown: by default with its own settings, 15 seconds in. */
const SHOTS: Readonly<Record<string, string>> = {
  weave: "",
  thread: "",
  veil: "",
  drape: "",
  glass: "",
  palette: "--source fractal",
  valley: "",
  stain: "",
  tidy: "--at 7",
  alphabet: "",
  table: "--at 12",
  lesson: "--preset gathering",
};

const only = process.argv.slice(1);
const ffmpeg = needProgram(FFMPEG, "The gallery");
const folder = mkdtempSync(join(tmpdir(), "somscape-gallery-"));
const still = join(folder, "still.png");
mkdirSync("media/gallery", { recursive: true });
try {
  for (const id of only.length > 0 ? only : Object.keys(SHOTS)) {
    const flags = `--size 1920x1080 --at 15 --quiet ${SHOTS[id] ?? ""}`.trim().split(" ");
    execFileSync(process.execPath, ["dist/cli.js", "render", id, ...flags, "-o", still], {
      stdio: ["ignore", "ignore", "inherit"],
    });
    const jpeg = ["-vf", "scale=960:-1:flags=lanczos", "-pix_fmt", "yuvj444p", "-q:v", "5"];
    execFileSync(ffmpeg, ["-v", "error", "-y", "-i", still, ...jpeg, `media/gallery/${id}.jpg`]);
    console.log(`media/gallery/${id}.jpg`);
  }
} finally {
  rmSync(folder, { recursive: true });
}
