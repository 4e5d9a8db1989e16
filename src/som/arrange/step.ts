// Gives every row a node of its own, with like rows side by side. It follows Barthel, Hezel, Jung and Schall's Fast
// Linear Assignment Sorting: blur the grid, move rows to where the blur resembles them, and repeat at a smaller
// radius. Rows move by swaps between whole lines of cells, which suits SIMD.

import { Random } from "../../math/random.ts";
import { logLerp } from "../../math/scalar.ts";
import { checkWhole } from "../check.ts";
import { inKernel } from "./kernel.ts";
import type { Arrangement } from "./options.ts";

/** The radius at the last step, before rounding. */
const LAST_RADIUS = 0.7;

/** Takes the next `count` steps of an arrangement, and returns whether there are more. */
export function stepArrangement(arrangement: Arrangement, count = 1): boolean {
  const { width, height, steps, swaps, seed, likeness, targets } = arrangement;
  const end = Math.min(arrangement.step + checkWhole("count", count, 0), steps);
  if (arrangement.step < end && arrangement.nodes.length > 0) {
    inKernel(arrangement, (step) => {
      for (let at = arrangement.step; at < end; at++) {
        const radius = Math.round(logLerp(arrangement.radius, LAST_RADIUS, at / Math.max(steps - 1, 1)));
        // The nodes whose targets resemble a row may lie far apart, however smooth the grid has become.
        const reach = targets.length > 0 ? Math.max(width, height) : radius;
        step(radius, reach, swaps, likeness, new Random(seed + at * 0x1_0000_0000).int(0x1_0000_0000));
      }
    });
  }
  arrangement.step = end;
  return end < steps;
}
