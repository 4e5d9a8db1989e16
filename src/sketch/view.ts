import { lerp, smoothstep } from "../math/scalar.ts";
import type { Bounds } from "../sources/source.ts";
import { type Eye, eyeOf, eyeParams, seenIn } from "./eye.ts";
import { param, type Values } from "./params/param.ts";

/** The frame as p5 sees it: its short side is 1000 units at any resolution. */
export interface View {
  readonly width: number;
  readonly height: number;
  /** View units in one source unit. */
  readonly scale: number;
  /** The rectangle being framed, in source units. */
  readonly stage: Bounds;
  /** The whole frame, in source units. Like all of the above, it does not change when the eye moves. */
  readonly visible: Bounds;
  readonly eye: Eye;
  /** The upright rectangle around what the eye shows, in source units. Marks outside it can be left out. */
  readonly seen: Bounds;
  /** An x in source units as one in view units. */
  x(this: void, x: number): number;
  /** A y in source units as one in view units. */
  y(this: void, y: number): number;
}

export const frameParams = {
  master: param.number(1, { min: 0, max: 1, help: "The brightness of the whole picture: 0 is black." }),
  "frame.fit": param.choice("auto", ["auto", "fit", "fill"], {
    help: "Fit shows all of the piece, fill crops it to the frame, and auto fills when little would be lost.",
  }),
  "frame.margin": param.number(0.04, {
    min: -0.5,
    max: 0.4,
    help: "Space around the piece, as a share of the frame's short side. Below 0 it runs off the edges.",
  }),
  ...eyeParams,
  "frame.texture": param.number(1, {
    min: 0,
    max: 1,
    help: "How much close-ups and large prints show of fibers, glass and paper.",
  }),
};

/** Places a stage in a frame of the given proportions, without stretching it. An `eye` overrides the values'. */
export function createView(aspect: number, stage: Bounds, values: Values, eye?: Eye): View {
  const width = 1000 * Math.max(aspect, 1);
  const height = 1000 * Math.max(1 / aspect, 1);
  const margin = 1000 * Number(values["frame.margin"]);
  const across = (width - 2 * margin) / stage.width;
  const down = (height - 2 * margin) / stage.height;
  const fit = Math.min(across, down);
  const fill = Math.max(width / stage.width, height / stage.height) * (1 - Math.min(margin, 0) / 500);
  const mismatch = Math.max(aspect / (stage.width / stage.height), stage.width / stage.height / aspect);
  // Auto eases between the two, so that a stage changing shape does not jump.
  const filling =
    { fit: 0, fill: 1, auto: smoothstep(1.26, 1.22, mismatch) }[String(values["frame.fit"])] ?? 0;
  const scale = lerp(fit, fill, filling);
  const left = stage.left + (stage.width - width / scale) / 2;
  const top = stage.top + (stage.height - height / scale) / 2;
  const composed = {
    width,
    height,
    scale,
    stage,
    visible: { left, top, width: width / scale, height: height / scale },
    x: (x: number) => (x - left) * scale,
    y: (y: number) => (y - top) * scale,
  };
  const view = { ...composed, eye: eye ?? eyeOf(composed, values) };
  return { ...view, seen: seenIn(view, { left: 0, top: 0, width: 1, height: 1 }) };
}
