import { kernel, type FractalRow } from "./kernel.ts";

/** Statistics of a view, from a coarse grid of its points. */
interface ViewStatistics {
  /** The arguments of the kernel's `shade` that stretch the heights over what is in view. */
  readonly lowest: number;
  readonly halfway: number;
  readonly reach: number;
  /** The mean number of steps that a point took. */
  readonly cost: number;
}

/** Points along each side. */
const SIDE = 64;

/** Iterates a coarse grid of points. It uses means, which change smoothly with the view, where extremes would jump. */
export function measureView(
  steps: number,
  rowAt: (down: number, points: number) => FractalRow,
): ViewStatistics {
  const counts = new Float32Array(kernel.memory.buffer, kernel.counts.value, SIDE);
  const nearests = new Float32Array(kernel.memory.buffer, kernel.nearests.value, SIDE);
  const escaped: number[] = [];
  let [squares, weights] = [1e-12, 1e-12];
  for (let row = 0; row < SIDE; row++) {
    kernel.trace(...rowAt(row / (SIDE - 1), SIDE));
    counts.forEach((count, i) => {
      if (count < steps) escaped.push(count);
      // The longest orbits count most, so `reach` fits the set's interior if any is in view.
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
