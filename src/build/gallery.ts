// Renders the README's gallery and the picker's thumbnails from the bundled media: npm run gallery [-- piece…]

import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { FFMPEG, needProgram } from "../server/programs.ts";

/** How each piece is shown: by default with its own settings, 15 seconds in. */
const SHOTS: Readonly<Record<string, string>> = {
  weave: "--seed 3 --at 23",
  thread: "--at 24",
  veil: "--seed 2 --at 24",
  drape: "--at 14",
  glass: "--at 23",
  palette: "--source kingfisher --at 24",
  valley: "--seed 2 --at 24",
  stain: "--source kingfisher --at 24",
  tidy: "--at 22",
  alphabet: "--at 25",
  sift: "--at 13",
  wall: "--at 10.5",
  wake: "--at 24",
  ridges: "--at 22",
  table: "--at 12",
  lesson: "--preset gathering",
};

/** The picture named "fine" shows these two by two, at their full fineness. It takes minutes. */
const FINE = [
  "weave --preset liquid --source kingfisher",
  "tidy --preset nebula",
  "palette --preset marble --source fractal",
  "veil --preset smoke",
].map((shot) => `${shot} --backend cpu --set heat.cooling=5 --at 7.5`);

/** The animation named "opening", at the top of the README: how weave opens, at over twice its speed. */
const OPENING = "weave --seed 2 --set time.speed=2.3 --at 0 --seconds 9.5 --fps 12 --size 1280x720";

const only = process.argv.slice(1);
const ffmpeg = needProgram(FFMPEG, "The gallery");
const folder = mkdtempSync(join(tmpdir(), "somscape-gallery-"));

function somscape(args: string[]): void {
  execFileSync(process.execPath, ["dist/cli.js", ...args], { stdio: ["ignore", "ignore", "inherit"] });
}

/** Renders a piece with some flags, and gives the file. */
function render(shot: string, index: number): string {
  const [piece, ...flags] = shot.trim().split(" ");
  const still = join(folder, `${index}.png`);
  const usual = "--size 1920x1080 --at 15 --quiet".split(" ");
  somscape(["render", piece, ...usual, ...flags, "-o", still]);
  return still;
}

/** Renders the opening, and packs it into a WebP of under 3 MB. */
function animate(file: string): void {
  const film = join(folder, "opening.mp4");
  somscape(["render", ...OPENING.split(" "), "--quiet", "-o", film]);
  const webp = "-vf scale=600:-2:flags=lanczos,fade=out:109:5 -c:v libwebp_anim -quality 28 -loop 0".split(
    " ",
  );
  execFileSync(ffmpeg, ["-v", "error", "-y", "-i", film, ...webp, file]);
}

mkdirSync("media/gallery", { recursive: true });
try {
  for (const id of only.length > 0 ? only : [...Object.keys(SHOTS), "fine", "opening"]) {
    if (id === "opening") {
      animate("media/gallery/opening.webp");
      continue;
    }
    const [shots, filter] =
      id === "fine" ? [FINE, "xstack=grid=2x2,scale=1120"] : [[`${id} ${SHOTS[id] ?? ""}`], "scale=960"];
    const stills = shots.map(render).flatMap((still) => ["-i", still]);
    const jpeg = ["-filter_complex", `${filter}:-1:flags=lanczos`, "-pix_fmt", "yuvj444p", "-q:v", "5"];
    execFileSync(ffmpeg, ["-v", "error", "-y", ...stills, ...jpeg, `media/gallery/${id}.jpg`]);
    console.log(`media/gallery/${id}.jpg`);
  }
} finally {
  rmSync(folder, { recursive: true });
}
