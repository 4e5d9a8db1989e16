import { cos, sin } from "../../math/portable.ts";
import { clamp, TAU } from "../../math/scalar.ts";
import type { Bounds } from "../../sources/source.ts";

/** A rectangle with rounded corners: all that lies within `radius` of a smaller rectangle, its core. */
export class Outline {
  readonly radius: number;
  readonly #left: number;
  readonly #top: number;
  readonly #right: number;
  readonly #bottom: number;
  /** The way out of the outline at the point last measured, as a unit vector. It is 0 within the core. */
  outX = 0;
  outY = 0;

  /** `round` runs from 0, all but square, to 1, which makes a circle of a square. */
  constructor({ left, top, width, height }: Bounds, round: number) {
    const reach = Math.max((round * Math.min(width, height)) / 2, 1e-4);
    this.radius = reach;
    this.#left = left + reach;
    this.#top = top + reach;
    this.#right = left + width - reach;
    this.#bottom = top + height - reach;
  }

  /** How far outside a point lies; inside, this is below 0. It also sets `outX` and `outY`. */
  measure(x: number, y: number): number {
    const dx = x - clamp(x, this.#left, this.#right);
    const dy = y - clamp(y, this.#top, this.#bottom);
    const distance = Math.sqrt(dx * dx + dy * dy);
    this.outX = distance && dx / distance;
    this.outY = distance && dy / distance;
    return distance - this.radius;
  }

  /** Points at most `gap` apart, clockwise around the outline. */
  trace(gap: number): Float32Array {
    const { radius } = this;
    const xs = [this.#right, this.#left, this.#left, this.#right];
    const ys = [this.#bottom, this.#bottom, this.#top, this.#top];
    const turns = Math.ceil((TAU * radius) / (4 * gap));
    const points: number[] = [];
    for (let corner = 0; corner < 4; corner++) {
      for (let i = 0; i <= turns; i++) {
        const angle = (TAU * (corner + i / turns)) / 4;
        const [x, y] = [xs[corner] + radius * cos(angle), ys[corner] + radius * sin(angle)];
        const [dx, dy] = [xs[(corner + 1) % 4] - xs[corner], ys[(corner + 1) % 4] - ys[corner]];
        const steps = i < turns ? 1 : Math.ceil(Math.abs(dx + dy) / gap - 1e-6);
        for (let step = 0; step < steps; step++)
          points.push(x + (dx * step) / steps, y + (dy * step) / steps);
      }
    }
    return Float32Array.from(points);
  }
}
