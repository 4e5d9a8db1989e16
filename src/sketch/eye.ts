// The eye magnifies, moves and turns the frame that a piece has composed. No piece's layout or state depends on it.

import { cos, log, pow, sin } from "../math/portable.ts";
import { lerp, logLerp, smoothstep } from "../math/scalar.ts";
import type { Bounds } from "../sources/source.ts";
import { param, type Values } from "./params/param.ts";

/** A place in source units. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

/** The point of a view that is in the middle of the screen, in view units, and how it is magnified and turned. */
export interface Eye extends Point {
  readonly zoom: number;
  /** Clockwise, in radians. */
  readonly turn: number;
}

/** What the eye needs of a view. */
interface Framing {
  readonly width: number;
  readonly height: number;
  readonly scale: number;
  readonly stage: Bounds;
  readonly visible: Bounds;
  readonly eye: Eye;
}

export const eyeParams = {
  "frame.zoom": param.number(1, {
    min: 1,
    max: 40,
    scale: "log",
    help: "Moves in on the picture. You can also scroll or pinch on it.",
  }),
  "frame.x": param.number(0.5, {
    min: -0.5,
    max: 1.5,
    help: "The point in the middle of the frame, across. The source's long side runs from 0 to 1.",
  }),
  "frame.y": param.number(0.5, { min: -0.5, max: 1.5, help: "The point in the middle of the frame, down." }),
  "frame.turn": param.number(0, { min: -360, max: 360, help: "Turns the picture clockwise, in degrees." }),
};

/** The keys of the eye's center. */
export const CENTER_KEYS = ["frame.x", "frame.y"];

/** A point turned clockwise about the origin. */
export function turned({ x, y }: Point, angle: number): Point {
  const [along, across] = [cos(angle), sin(angle)];
  return { x: x * along - y * across, y: x * across + y * along };
}

const middleOf = ({ left, top, width, height }: Bounds): Point => ({
  x: left + width / 2,
  y: top + height / 2,
});

/**
 * The point that `frame.x` and `frame.y` name by 0.5, and the length that they name by 1. For a source these are its
 * middle and 1. A frame that is composed off center stays so, until it is zoomed.
 */
export function eyeUnits(
  { stage, visible }: Omit<Framing, "eye">,
  zoom: number,
): Point & { readonly unit: number } {
  const [middle, composed, share] = [middleOf(stage), middleOf(visible), smoothstep(2, 1, zoom)];
  return {
    x: lerp(middle.x, composed.x, share),
    y: lerp(middle.y, composed.y, share),
    unit: Math.max(stage.width, stage.height),
  };
}

/** The eye that some values put on a view. */
export function eyeOf(view: Omit<Framing, "eye">, values: Values): Eye {
  const zoom = Number(values["frame.zoom"] ?? 1);
  const { x, y, unit } = eyeUnits(view, zoom);
  return {
    x: view.scale * (x + unit * (Number(values["frame.x"] ?? 0.5) - 0.5) - view.visible.left),
    y: view.scale * (y + unit * (Number(values["frame.y"] ?? 0.5) - 0.5) - view.visible.top),
    zoom,
    turn: (Number(values["frame.turn"] ?? 0) * Math.PI) / 180,
  };
}

/** The point in source units that shows at a place on the screen, given in shares of its width and height. */
export function pointAt({ eye, width, height, scale, visible }: Framing, { x, y }: Point): Point {
  const away = turned({ x: (x - 0.5) * width, y: (y - 0.5) * height }, -eye.turn);
  return {
    x: visible.left + (eye.x + away.x / eye.zoom) / scale,
    y: visible.top + (eye.y + away.y / eye.zoom) / scale,
  };
}

/** The upright rectangle in source units around what shows in part of the screen, given in shares of it. */
export function seenIn(view: Framing, part: Bounds): Bounds {
  const corners = [0, 1, 2, 3].map((i) =>
    pointAt(view, { x: part.left + (i & 1) * part.width, y: part.top + (i >> 1) * part.height }),
  );
  const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return { left, top, width: Math.max(...xs) - left, height: Math.max(...ys) - top };
}

/**
 * How far the center has come when a zoom by `ratio` is a `share` done. Moving it in step with the frame's width keeps
 * one point still on the screen. At an even share, the goal would swing out of the frame and back.
 */
export const centerShare = (share: number, ratio: number): number =>
  Math.abs(log(ratio)) < 1e-6 ? share : (1 - pow(ratio, -share)) / (1 - 1 / ratio);

/** The eye's values a share `t` of the way between two sets, or none if they are the same. */
export function mixEyes(a: Values, b: Values, t: number): Values | undefined {
  if (Object.keys(eyeParams).every((key) => a[key] === b[key])) return undefined;
  const ends = (key: string): [number, number] => [Number(a[key]), Number(b[key])];
  const [[near, far], [from, to]] = [ends("frame.zoom"), ends("frame.turn")];
  return {
    ...Object.fromEntries(CENTER_KEYS.map((key) => [key, lerp(...ends(key), centerShare(t, far / near))])),
    "frame.zoom": logLerp(near, far, t),
    // A turn that starts again from 0 must not spin back between two ticks.
    "frame.turn": lerp(from, to - 360 * Math.round((to - from) / 360), t),
  };
}
