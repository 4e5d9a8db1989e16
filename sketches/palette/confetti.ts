import { type Bounds, type Dots, type Lattice, logLerp, scratch, smoothstep, type Som, wave } from "somscape";
import { pickColors, type Picking } from "./strikes.ts";

/** Gives a share of the nodes colors from the picture, in no order. */
export function sprinkle(som: Som, context: Picking, share: number): void {
  if (share <= 0) return;
  const weights = som.weights();
  const nodes = [...Array(som.size).keys()].filter(() => context.random.next() < share);
  const colors = pickColors(context, nodes.length);
  nodes.forEach((node, i) => weights.set(colors.subarray(3 * i, 3 * i + 3), 3 * node));
  som.setWeights(weights);
}

/** Sprinkles new confetti while the heat rises, and gives the number of colors to train on in this tick. */
export function rain(
  { som, heat: before }: { som: Som; heat: number },
  context: Picking & { heat: number; params: { confetti: number } },
): number {
  const { params, random, heat } = context;
  sprinkle(som, context, 3.5 * params.confetti * (heat - before) * smoothstep(0.3, 0.6, heat));
  const loose = params.confetti * heat;
  return Math.floor(logLerp(0.045, 60, (1 - loose) * (1 - loose) * (1 - loose)) + random.next());
}

/** A fluttering disc for each node that lies under the sea. Nodes are `cell` apart, around the middle of the stage. */
export function confettiDots(
  { width, height }: Lattice,
  colors: Float32Array,
  heights: Float32Array,
  cell: number,
  stage: Bounds,
  phase: number,
): Dots {
  const points = scratch(2 * heights.length);
  const size = scratch(heights.length);
  const color = scratch(colors.length);
  for (let node = 0; node < size.length; node++) {
    if (heights[node] > 0.04) continue;
    const spun = node * (node * 0.000618034 + 0.754878);
    const luck = spun - Math.floor(spun);
    const column = (node % width) + 0.5 - width / 2;
    const row = Math.floor(node / width) + 0.5 - height / 2;
    const x = (points[2 * node] =
      0.5 + cell * (column + 0.5 * wave(luck * 37 + 2 * phase) + wave(row / 31 + phase)));
    const y = (points[2 * node + 1] =
      0.5 + cell * (row + 0.5 * wave(luck * 91 - 3 * phase) + wave(column / 37 - phase)));
    if (Math.abs(x - 0.5) > stage.width / 2 || Math.abs(y - 0.5) > stage.height / 2) continue;
    size[node] = cell * smoothstep(0, 0.22, 0.04 - heights[node]) * (0.3 + 1.7 * luck * luck * luck * luck);
    // A canyon's own colors are dull mixtures, so the larger discs show those of nodes far away.
    const from = 3 * (luck > 0.5 ? (node * 7919) % size.length : node);
    color[3 * node] = 0.15 + 0.85 * colors[from];
    color[3 * node + 1] = 1.3 * colors[from + 1];
    color[3 * node + 2] = 1.3 * colors[from + 2];
  }
  return { points, size, color };
}
