const SIDE = 500;
const STEPS = 500;

function escapeHeight(real: number, imaginary: number): number {
  let [x, y, seenX, seenY] = [real, imaginary, NaN, NaN];
  for (let step = 0; step < STEPS; step++) {
    const x2 = x * x - y * y;
    const y2 = 2 * x * y;
    const x4 = x2 * x2 - y2 * y2;
    const y4 = 2 * x2 * y2;
    const x5 = x4 * x - y4 * y;
    y = x4 * y + y4 * x + imaginary;
    x = x5 + real;
    if (x * x + y * y > 4) return step;
    // An orbit that returns to exactly the same point is periodic, and never escapes.
    if (x === seenX && y === seenY) break;
    if (step % 12 === 0) {
      seenX = x;
      seenY = y;
    }
  }
  return STEPS;
}

let heights: Uint16Array | undefined;

/**
 * The classic z⁵ + c heightfield: 500 rows of 500 whole heights from 0 to 500, over real parts −1 to 2 and
 * imaginary parts −1.5 to 1.5. Every call returns the same array, so do not change it.
 */
export function classicValley(): Uint16Array {
  const step = 3 / (SIDE - 1);
  return (heights ??= new Uint16Array(SIDE * SIDE).map((_, i) =>
    escapeHeight((i % SIDE) * step - 1, Math.floor(i / SIDE) * step - 1.5),
  ));
}
