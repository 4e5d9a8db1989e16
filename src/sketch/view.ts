import { clamp, lerp, smoothstep } from "../math/scalar.ts";
import type { Bounds } from "../sources/source.ts";
import { type Eye, eyeOf, eyeParams, type Point, seenIn } from "./eye.ts";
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
  "frame.fit": param.choice("auto", ["auto", "inset", "fit", "fill"], {
    help: "Fit shows it all, and fill crops it. Auto fills when little is lost, and like inset fills a wall or a pillar.",
  }),
  "frame.margin": param.number(0.04, {
    min: -0.5,
    max: 0.4,
    help: "Space around the piece, as a share of the frame's short side. Below 0 it runs off the edges.",
  }),
  ...eyeParams,
  "frame.drift": param.number(0, {
    min: 0,
    max: 1,
    help: "Slowly moves in on what is interesting, and out again. At 1 it comes ten times closer.",
  }),
  "frame.texture": param.number(1, {
    min: 0,
    max: 1,
    help: "How much close-ups and large prints show of fibers, glass and paper.",
  }),
};

/**
 * Places a stage in a frame of the given proportions, without stretching it. An `eye` overrides the values'.
 * A wall or a pillar shows the strip around the `focus`.
 */
export function createView(aspect: number, stage: Bounds, values: Values, eye?: Eye, focus?: Point): View {
  const width = 1000 * Math.max(aspect, 1);
  const height = 1000 * Math.max(1 / aspect, 1);
  const margin = 1000 * Number(values["frame.margin"]);
  const across = (width - 2 * margin) / stage.width;
  const down = (height - 2 * margin) / stage.height;
  const fit = Math.min(across, down);
  const fill = Math.max(width / stage.width, height / stage.height) * (1 - Math.min(margin, 0) / 500);
  const mismatch = Math.max(aspect / (stage.width / stage.height), stage.width / stage.height / aspect);
  // Auto eases between the two, so that a stage changing shape does not jump.
  const close = smoothstep(1.26, 1.22, mismatch);
  // On a wall or a pillar, the whole of an ordinary picture would be lost in the middle.
  const adapts = ["auto", "inset"].includes(String(values["frame.fit"]));
  const strip = adapts
    ? smoothstep(2.7, 3, Math.max(aspect, 1 / aspect)) * smoothstep(1.3, 1.7, mismatch)
    : 0;
  const filling = Math.max(strip, { fill: 1, auto: close }[String(values["frame.fit"])] ?? 0);
  const scale = lerp(fit, fill, filling);
  const place = (start: number, length: number, shown: number, wanted = start + length / 2): number => {
    const room = Math.max(0, length - shown) / 2;
    return start + (length - shown) / 2 + strip * clamp(wanted - start - length / 2, -room, room);
  };
  const left = place(stage.left, stage.width, width / scale, focus?.x);
  const top = place(stage.top, stage.height, height / scale, focus?.y);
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
