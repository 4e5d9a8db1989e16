import { checkSize, readSize } from "../../render/shot.ts";
import { GAMMA, MAX_COLUMNS, MAX_OVERLAP, MAX_ROWS } from "../../render/slice.ts";
import { param, readValue, type Value, type Values } from "../../sketch/params/param.ts";
import type { Point } from "../../sketch/sketch.ts";

const UNPINNED = "0 0 1 0 1 1 0 1";

/** The settings of the output window. */
export const windowParams = {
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
};

/** The settings that only views have. */
export const viewParams = {
  columns: param.int(1, { min: 1, max: MAX_COLUMNS, help: "How many screens wide the wall is." }),
  rows: param.int(1, { min: 1, max: MAX_ROWS, help: "How many screens high the wall is." }),
  overlap: param.number(0, {
    min: 0,
    max: MAX_OVERLAP,
    help: "The share of a slice's width or height that its neighbor also shows.",
  }),
  hardEdges: param.boolean(false, {
    help: "Leaves the overlaps unblended, as for lining the projectors up.",
  }),
  gamma: param.number(GAMMA.usual, {
    min: GAMMA.min,
    max: GAMMA.max,
    help: "The projectors' gamma. Raise it if the overlaps are dark, and lower it if they are bright.",
  }),
  delay: param.number(0.15, {
    min: 0.04,
    max: 1,
    help: "The seconds by which all views trail the piece, so that they keep in step. Raise it for Wi-Fi.",
  }),
};

/** How the output window and the views suit a room. None of it is in a scene or a take. */
export const outputParams = {
  ...windowParams,
  ...viewParams,
  corners: param.text(UNPINNED, { help: "The picture's corners, clockwise from the top left." }),
  pins: param.text("", { help: "The corners of each slice in turn, with commas between the slices." }),
};

const pinsOf = (text: Value): string[] =>
  String(text)
    .split(",")
    .map((pin) => pin.trim() || UNPINNED);

/** The corners of a slice or, for 0, of the output window. */
export const cornersOf = (values: Values, slice = 0): Point[] =>
  readCorners(slice ? (pinsOf(values.pins)[slice - 1] ?? UNPINNED) : values.corners);

/** Whether a slice or, for 0, the output window has had a corner moved. */
export const isPinned = (values: Values, slice: number): boolean =>
  writeCorners(cornersOf(values, slice)) !== UNPINNED;

const writeCorners = (corners: readonly Point[]): string =>
  corners.flatMap(({ x, y }) => [x, y].map((share) => Number(share.toFixed(5)))).join(" ");

/** The setting that pins a slice or, for 0, the output window. Without corners, it unpins it. */
export function withCorners(values: Values, slice: number, corners?: readonly Point[]): Values {
  const text = corners ? writeCorners(corners) : UNPINNED;
  if (!slice) return { corners: text };
  const pins = pinsOf(values.pins).map((pin) => (pin === UNPINNED ? "" : pin));
  pins[slice - 1] = corners ? text : "";
  return { pins: pins.join(",") };
}

function readCorners(text: Value): Point[] {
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
  // A large wall's pins are longer than a parameter's text may be.
  const value =
    key === "pins"
      ? String(given)
      : readValue(key, outputParams[key as keyof typeof outputParams], given, hold);
  if (key === "corners") readCorners(value);
  if (key === "pins") pinsOf(value).forEach(readCorners);
  if (key === "size")
    checkSize(readSize(String(value)), "The output", { multiple: 1, maxPixels: 8192 * 4352 });
  return value;
}
