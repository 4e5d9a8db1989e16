import { checkSize, readSize } from "../../render/shot.ts";
import { param, readValue, type Value } from "../../sketch/params/param.ts";
import type { Point } from "../../sketch/sketch.ts";

/** How the output window suits a room. None of it is in a scene or a take. */
export const outputParams = {
  size: param.text("1920x1080", {
    help: "The output's pixels, whatever the size of its window: 1280x800, or 4k.",
  }),
  limiter: param.boolean(true, {
    label: "Flash limiter",
    help: "Holds back any frame that would make more than three flashes a second. It guards the studio too.",
  }),
  testCard: param.boolean(false, { help: "Shows a grid, colors and grays, while the piece plays on." }),
  mirror: param.boolean(false, { help: "Swaps left and right, for projecting from behind." }),
  upsideDown: param.boolean(false, {
    help: "Swaps top and bottom. With Mirror, it suits a projector hung by its feet.",
  }),
  black: param.number(0, {
    min: 0,
    max: 0.25,
    label: "Black level",
    help: "Lifts black, for a projector that loses the shadows or to match a brighter one beside it.",
  }),
  corners: param.text("0 0 1 0 1 1 0 1", { help: "The picture's corners, clockwise from the top left." }),
};

export function readCorners(text: Value): Point[] {
  const numbers = String(text).split(" ").map(Number);
  const corners = [0, 2, 4, 6].map((i) => ({ x: numbers[i], y: numbers[i + 1] }));
  const turnsRight = (b: Point, i: number): boolean => {
    const [a, c] = [corners[(i + 3) % 4], corners[(i + 1) % 4]];
    return (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x) > 1e-3;
  };
  if (!corners.every(turnsRight)) throw new Error("A corner cannot go there: the picture would fold over.");
  return corners;
}

/** Checks an output setting from outside. With `hold`, a number is held to its range. */
export function readOutputValue(key: string, given: Value, hold = true): Value {
  const value = readValue(key, outputParams[key as keyof typeof outputParams], given, hold);
  if (key === "corners") readCorners(value);
  if (key === "size")
    checkSize(readSize(String(value)), "The output", { multiple: 1, maxPixels: 8192 * 4352 });
  return value;
}
