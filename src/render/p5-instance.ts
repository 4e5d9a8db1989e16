import P5 from "p5";
import { Random } from "../math/random.ts";
import { TICK_RATE, ticksOf } from "../sketch/clock.ts";
import type { Moment } from "../sketch/run/moment.ts";
import type { Point } from "../sketch/sketch.ts";
import type { View } from "../sketch/view.ts";
import { withScratch } from "../toolkit/scratch.ts";
import type { Size } from "./shot.ts";

/** Starts a p5 that draws only when asked, on a canvas of exactly this many pixels, in `parent` or else off the page. */
export function startP5(
  size: Size,
  renderer: "p2d" | "webgl",
  parent: HTMLElement = document.createElement("div"),
): Promise<P5> {
  return new Promise((ready, fail) => {
    new P5((p: P5) => {
      p.setup = () => {
        try {
          p.createCanvas(size.width, size.height, renderer === "webgl" ? p.WEBGL : p.P2D);
        } catch (error) {
          fail(error);
        }
        // A new canvas takes the screen's density, whatever was set before it.
        p.pixelDensity(1);
        p.noLoop();
      };
      // p5 draws once by itself, and ignores redraw() until that has ended.
      p.draw = () => void setTimeout(() => ready(p));
    }, parent);
  });
}

export const canvasOf = (p: P5): HTMLCanvasElement => (p.drawingContext as CanvasRenderingContext2D).canvas;

/** Has p5 draw one frame. */
export async function drawOnce(p: P5, draw: () => void): Promise<void> {
  p.draw = draw;
  await p.redraw();
}

interface P5Setting {
  readonly moment: Moment;
  readonly view: View;
  readonly pointer?: Point;
  /** Transforms p5's pixels into view units. */
  place(this: void): void;
}

/** Runs a sketch's `draw` with p5's size, mouse, clock and chance all following the view and the moment. */
export function inViewUnits(p: P5, { moment, view, pointer, place }: P5Setting, draw: () => void): void {
  const { seed, time, values } = moment;
  const frameCount = ticksOf(time) + 1;
  const resetMatrix = p.resetMatrix.bind(p);
  const getters: Record<string, () => unknown> = {
    width: () => view.width,
    height: () => view.height,
    mouseX: () => (pointer ? view.x(pointer.x) : 0),
    mouseY: () => (pointer ? view.y(pointer.y) : 0),
    mouseIsPressed: () => values["brush.down"] === true,
    frameCount: () => frameCount,
    deltaTime: () => 1000 / TICK_RATE,
    millis: () => () => 1000 * time,
    resetMatrix: () => () => (resetMatrix(), place(), p),
  };
  // p5's generator gives near numbers for near seeds, so the seeds are mixed first.
  p.noiseSeed(new Random(seed).int(0x1_0000_0000));
  p.randomSeed(new Random(seed + frameCount * 0x1_0000_0000).int(0x1_0000_0000));
  p.noiseDetail(4, 0.5);
  for (const [key, get] of Object.entries(getters))
    Object.defineProperty(p, key, { get, configurable: true });
  p.push();
  try {
    place();
    withScratch(draw);
  } finally {
    p.pop();
    for (const key of Object.keys(getters)) Reflect.deleteProperty(p, key);
  }
}
