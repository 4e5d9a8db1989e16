import type { Plan } from "./plan.ts";
import { Run } from "./run.ts";
import { decodeWorld, type World } from "./world.ts";
import { followsFirst } from "../params/layers.ts";

/** The run of a plan's scene. The layers that play on move to it, or with `copies` are copied so that both can play. */
export function nextRun(run: Run, { scene, keeps = new Map() }: Plan, copies: boolean): Run {
  const world = copies && keeps.size > 0 ? decodeWorld(run.snapshot()) : run.world;
  const worlds = [...keeps].map(([to, from]) => [
    to,
    { ...(from === 1 ? world : world.layers![from]), trail: undefined },
  ]);
  const { 1: first, ...layers } = Object.fromEntries(worlds) as Record<number, World>;
  // A clip plays on through a swap of two layers that share it.
  const shared = first && followsFirst(run.values, keeps.get(1)!) && { clip: world.clip };
  const next = new Run(scene!, run.sketches, run.library, { ...first, ...shared, layers }, run);
  // A file that is missing must fail here, in a layer that plays on too.
  next.moment();
  return next;
}
