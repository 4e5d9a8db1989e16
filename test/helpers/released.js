import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { decode } from "fast-png";

export const SAMPLES = fileURLToPath(new URL("../fixtures/version-1/", import.meta.url));

/** Frames are drawn at twice this size and averaged down, which hides how each renderer smooths an edge. */
export const [WIDTH, HEIGHT] = [128, 72];
export const FILM = ["--size", `${2 * WIDTH}x${2 * HEIGHT}`, "--fps", "1"];

const look = (name, input, flags, frames) => ({ name, args: [input, ...flags.split(" "), ...FILM], frames });
const everySecond = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11];

/** What `render` is asked for in the samples' folder, and which of its frames `frames/NAME.png` holds. */
export const LOOKS = [
  ...readdirSync(join(SAMPLES, "scenes")).flatMap((file) => {
    const name = file.replace(".scene", "");
    return [
      look(`${name}-continued`, `scenes/${file}`, "--continue --seconds 4", [0, 3]),
      look(`${name}-from-top`, `scenes/${file}`, "--at 0.25 --seconds 3", [0, 2]),
    ];
  }),
  ...["set", "tour-1", "tour-2"].map((name) =>
    look(`take-${name}`, `takes/${name}.take`, "--at 0.55 --seconds 11.5", everySecond),
  ),
  look("still-bundled", "stills/bundled.png", "--continue --seconds 3", [0, 2]),
  look("still-embedded", "stills/embedded.png", "--continue --seconds 3", [0, 2]),
  look("still-withheld", "stills/withheld.png", "--continue --seconds 3 --source stills/photo.png", [0, 2]),
];

/** A frame as RGB at half its size. */
export function halve({ data, channels = 4 }) {
  return Uint8Array.from({ length: WIDTH * HEIGHT * 3 }, (_, i) => {
    const [x, y] = [Math.floor(i / 3) % WIDTH, Math.floor(i / 3 / WIDTH)];
    const level = (right, down) => data[((2 * y + down) * 2 * WIDTH + 2 * x + right) * channels + (i % 3)];
    return (level(0, 0) + level(1, 0) + level(0, 1) + level(1, 1) + 2) >> 2;
  });
}

export const readFrames = (folder, frames) =>
  frames.map((frame) => halve(decode(readFileSync(join(folder, `${frame}.png`)))));

/** The frames that version 0.1.0 drew, which lie one above another in a PNG. */
export function referenceFrames(name) {
  const { data, height } = decode(readFileSync(join(SAMPLES, "frames", `${name}.png`)));
  const size = WIDTH * HEIGHT * 3;
  return Array.from({ length: height / HEIGHT }, (_, i) => data.subarray(i * size, (i + 1) * size));
}

/** How far two RGB frames differ in their worst square of 8 by 8 pixels: the mean, in levels out of 255. */
export function distance(a, b) {
  const squares = new Float64Array((WIDTH * HEIGHT) / 64);
  a.forEach((level, i) => {
    const [x, y] = [Math.floor(i / 3) % WIDTH, Math.floor(i / 3 / WIDTH)];
    squares[(y >> 3) * (WIDTH >> 3) + (x >> 3)] += Math.abs(level - b[i]) / (64 * 3);
  });
  return Math.max(...squares);
}
