import { kernel, type Row } from "./kernel.ts";

/** What a coarse look at a view says about it. */
export interface Survey {
  /** The levels that fit the relief to what is in view, as the kernel's `shade` takes them. */
  readonly lowest: number;
  readonly halfway: number;
  readonly reach: number;
  /** The mean number of steps that a point took. */
  readonly cost: number;
}

/** Points along each side. */
const SIDE = 64;

/** Follows a coarse grid of orbits. It takes means where it can, since they move smoothly as the view does. */
export function survey(steps: number, rowAt: (down: number, points: number) => Row): Survey {
  const counts = new Float32Array(kernel.memory.buffer, kernel.counts.value, SIDE);
  const nearests = new Float32Array(kernel.memory.buffer, kernel.nearests.value, SIDE);
  const escaped: number[] = [];
  let [squares, weights] = [1e-12, 1e-12];
  for (let row = 0; row < SIDE; row++) {
    kernel.trace(...rowAt(row / (SIDE - 1), SIDE));
    counts.forEach((count, i) => {
      if (count < steps) escaped.push(count);
      // The longest orbits in view set the crater's width.
      const weight = (count * count * count * count) / (steps * steps * steps * steps);
      squares += weight * nearests[i] * nearests[i];
      weights += weight;
    });
  }
  const lowest = Math.min(...escaped, steps - 1);
  const root = escaped.reduce((sum, count) => sum + Math.sqrt(count - lowest), 1) / (escaped.length + 1);
  return {
    lowest,
    halfway: 1.7 * root * root,
    reach: 1.5 * Math.sqrt(squares / weights),
    cost: (4 * kernel.work.value) / (SIDE * SIDE),
  };
}
