import { easing, follow, lerp, sin, smoothstep, type StepContext, type Values } from "somscape";
import { NODES, type Nodes } from "./nodes.ts";

type GrowthContext = Pick<StepContext, "source" | "heat" | "time"> & {
  readonly params: { readonly growth: number };
};

/** Where a large drop falls: on one of the picture's samples. */
export function fall({ source, random }: Pick<StepContext, "source" | "random">) {
  const [x, y] = source.samples(random, 1, { position: 1 });
  return { x, y, node: 0 };
}

/**
 * Says which stains may be open. None is under the `smallest` radius. With `growth`, a hot painting is a small patch
 * around the first drop, and even a cold one leaves its corners to a few large drops, which come and go.
 */
export function mayOpen(
  { points, radii }: Nodes,
  first: Float32Array,
  smallest: number,
  { source, heat, time, params: { growth } }: GrowthContext,
): (node: number) => boolean {
  const { width, height } = source.bounds;
  // The patch is an oval, which is 1 across where it touches the picture's sides.
  const front = lerp(9, 0.26 + (source.lag ? 1.45 : 0.84) * (1 - heat * heat), growth);
  const [middleX, middleY] = [0, 1].map((i) =>
    lerp(0.5 + 0.03 * sin(0.11 * time + 2 * i), first[i], heat * heat),
  );
  return (node) => {
    if (radii[node] < smallest) return false;
    const x = (2 * (points[2 * node] - middleX)) / width;
    const y = (2 * (points[2 * node + 1] - middleY)) / height;
    const far = Math.sqrt(x * x + y * y) / front;
    // Small stains keep behind the front, but for a few that are flung ahead of it.
    const spun = node * (node * 0.000618034 + 0.41421) + 0.004 * time;
    const luck = spun - Math.floor(spun);
    const size = smoothstep(0.003, 0.04, radii[node]);
    if (luck < 0.025 + 0.13 * size && radii[node] < 0.07) return far < 1.9;
    return far + growth * radii[node] * (1 + 4 * heat) < 0.66 + 0.2 * luck + 0.16 * size;
  };
}

/** Eases each stain's root toward the node whose stain lies under it. A closed stain's root is there at once. */
export function takeRoot(
  roots: Float32Array,
  parents: Uint16Array,
  points: Float32Array,
  sizes: Float32Array,
): void {
  for (let node = 0; node < NODES; node++) {
    const share = sizes[node] > 0 ? 0.05 : 1;
    roots[2 * node] += share * (points[2 * parents[node]] - roots[2 * node]);
    roots[2 * node + 1] += share * (points[2 * parents[node] + 1] - roots[2 * node + 1]);
  }
}

/** Throws the stains about when Scatter is pressed, and otherwise lets them drift back to their nodes. */
export function fling(
  points: Float32Array,
  homes: Float32Array,
  { params, source, random }: Pick<StepContext, "source" | "random"> & { readonly params: Partial<Values> },
): void {
  if (params.scatter) for (let at = 0; at < points.length; at++) points[at] += 0.12 * random.normal();
  follow(points, homes, easing(source, 0.015));
}

/** How much more or less wrong a node lets its color be. With `growth`, the middle of the picture is painted with most care. */
export function slack(
  { points }: Nodes,
  node: number,
  sizes: Float32Array,
  { source, params: { growth } }: GrowthContext,
): number {
  // On a moving source the subject is where the samples are. An open stain stays so a little longer, so that none flickers.
  if (source.lag)
    return (
      (sizes[node] > 0.002 ? 0.5 : 0.9) * lerp(3, 1, source.densityAt(points[2 * node], points[2 * node + 1]))
    );
  const [x, y] = [points[2 * node] - 0.5, points[2 * node + 1] - 0.5];
  return lerp(1, 0.45 + 5 * (x * x + y * y), growth);
}
