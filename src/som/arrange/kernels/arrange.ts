// The kernel's exports; ../kernel.ts describes them to TypeScript.

export { layOut } from "./grid";
export { load, store } from "./transfer";

import { blur } from "./blur";
import { swapAll } from "./swap";

/** One step: every cell gets a goal from the rows around it, and rows change places where that suits the goals. */
export function step(radius: i32, reach: i32, passes: i32, likeness: f32, seed: u32): void {
  blur(radius, likeness);
  swapAll(radius, reach, passes, seed);
}
