import { clamp, lerp, TICK_RATE } from "somscape";
import { countSorts, layOut, OPEN, SORT } from "./type.ts";

/** Above this heat the alphabet has the stage to itself. */
export const ALONE = 0.72;
const FLIGHT_TICKS = 1.6 * TICK_RATE;

/** Where each sort is on its way from the alphabet to the page. */
export interface Deal {
  /** The node whose letter it is, and the one that it set out from. */
  readonly nodes: Uint8Array;
  readonly origins: Uint8Array;
  /** From 0 in the alphabet to 1 on the page. */
  readonly flown: Float32Array;
  /** How much more contrast than usual a sort needs to open. It rises on a busy picture, whose letters would all be small. */
  strictness: number;
}

export const startDeal = (across: number): Deal => ({
  nodes: new Uint8Array(countSorts(across)),
  origins: new Uint8Array(countSorts(across)),
  flown: new Float32Array(countSorts(across)),
  strictness: 1,
});

/** Moves sorts toward the page as it cools, the large ones first and each size from the top down, and back as it warms. */
export function deal(
  dealt: Deal,
  sorts: Float32Array,
  { across, detail }: { across: number; detail: number },
  heat: number,
): void {
  const { nodes, origins, flown } = dealt;
  const layout = layOut(across);
  let opened = 0;
  for (let sort = 0; sort < layout.length; sort++) {
    const open = sorts[SORT * sort + OPEN];
    opened += open;
    if (open === 0 && flown[sort] === 0) continue;
    const luck = sort * 0.618034;
    const turn = 0.26 * layout[sort].size + 0.3 * layout[sort].y + 0.14 * (luck - Math.floor(luck));
    if (flown[sort] === 0 || flown[sort] === 1) origins[sort] = nodes[sort];
    flown[sort] = clamp(flown[sort] + (open && heat < ALONE * (1 - turn) ? 1 : -1) / FLIGHT_TICKS);
  }
  const excess = clamp(opened / (lerp(0.05, 0.42, detail) * layout.length) - 1, -0.3, 0.3);
  dealt.strictness = clamp(dealt.strictness * (1 + 0.02 * excess), 1, 50);
}
