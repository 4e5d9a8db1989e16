// Single samples that a piece shows as they land. Each is followed for a few seconds, while its ripple spreads.

import { smoothstep } from "../math/scalar.ts";
import { TICK_RATE } from "../sketch/clock.ts";

/** A sample that has landed. */
export interface Impact {
  readonly x: number;
  readonly y: number;
  /** The node that won it. */
  readonly node: number;
  /** From 0 as it lands to 1 as its ripple dies. */
  readonly age: number;
  /** Rises quickly from 0 to 1, and falls slowly back. */
  readonly strength: number;
}

/** The latest impacts. They belong in the piece's state. */
export interface Impacts {
  /** Each one's x, y, age and strength. */
  readonly numbers: Float32Array;
  readonly nodes: Int32Array;
}

/** Room for `count` impacts at a time. */
export const startImpacts = (count: number): Impacts => ({
  numbers: new Float32Array(4 * count),
  nodes: new Int32Array(count),
});

/** Moves impacts on by a tick. Each lasts `seconds`, and `land` gives the place and node of the next when it is due. */
export function stepImpacts(
  { numbers, nodes }: Impacts,
  tick: number,
  seconds: number,
  land: () => Pick<Impact, "x" | "y" | "node">,
): void {
  const every = Math.ceil((seconds * TICK_RATE) / nodes.length);
  const life = every * nodes.length;
  for (let i = 0; i < nodes.length; i++) {
    const ticks = (tick - i * every) % life;
    if (ticks === 0) {
      const { x, y, node } = land();
      numbers.set([x, y], 4 * i);
      nodes[i] = node;
    }
    // The strength is 0 on both sides of a landing, so a frame between those two ticks shows nothing in passing.
    const age = Math.max(0, ticks) / (life - 1);
    numbers.set([age, smoothstep(0, 0.06, age) * (1 - smoothstep(0.1, 1, age))], 4 * i + 2);
  }
}

/** The impacts that show now. */
export function impactsIn({ numbers, nodes }: Impacts): Impact[] {
  return Array.from(nodes, (node, i) => {
    const [x, y, age, strength] = numbers.subarray(4 * i);
    return { x, y, node, age, strength };
  }).filter(({ strength }) => strength > 0);
}
