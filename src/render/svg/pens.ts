import { type Lab, toHex } from "../../math/color.ts";
import { Som } from "../../som/index.ts";
import { distance, LAB, type PagePoint, type Stroke } from "./strokes.ts";

/** Inks nearer than this in OKLab are not worth a change of pen. */
const ALIKE = 0.04;
/** What lifting the pen costs: as much as this many nibs' length of line in a color that is off by 1. */
const LIFT = 0.12;
/** Hue counts for this much more than lightness, or a few pens would all be muddy. */
const HUE = 2.5;
const MAX_SAMPLES = 20_000;

const inkOf = (point: PagePoint): Lab => [point[LAB], point[LAB + 1], point[LAB + 2]];
const apart = (a: Lab, b: Lab): number =>
  (a[0] - b[0]) ** 2 + HUE ** 2 * ((a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2);

/** Samples that lie far apart, each the farthest from those before it (Gonzalez), so that no accent is missed. */
function spread(samples: Lab[], count: number): Lab[] {
  const gaps = samples.map(() => Infinity);
  return Array.from({ length: count }, () => {
    const chosen = samples[gaps.reduce((widest, gap, i) => (gap > gaps[widest] ? i : widest), 0)];
    for (const [i, sample] of samples.entries()) gaps[i] = Math.min(gaps[i], apart(sample, chosen));
    return chosen;
  });
}

/** At most `count` colors that stand for some samples. A map trained at a radius of 0 is k-means. */
export function reduceColors(samples: Lab[], count: number): Lab[] {
  const featureWeights = [1, HUE ** 2, HUE ** 2];
  const som = new Som({
    width: count,
    height: 1,
    dimensions: 3,
    featureWeights,
    weights: spread(samples, count),
  });
  som.train(samples, { mode: "batch", epochs: 16, radius: 0 });
  const [weights, hits] = [som.weights(), som.hits(samples)];
  const inks = Array.from({ length: count }, (_, i) => [...weights.subarray(3 * i, 3 * i + 3)] as Lab);
  const kept: Lab[] = [];
  for (const [i, ink] of inks.entries()) {
    if (hits[i] > 0 && kept.every((other) => apart(ink, other) > ALIKE ** 2)) kept.push(ink);
  }
  return kept;
}

/** At most `count` inks for some strokes, the one most like the ground first, so that the strongest lie on top. */
export function chooseInks(strokes: readonly Stroke[], count: number, ground: Lab): Lab[] {
  const points = strokes.flat();
  const every = Math.ceil(points.length / MAX_SAMPLES);
  const samples = [...points.filter((_, i) => i % every === 0), ...strokes.map(([start]) => start)].map(
    inkOf,
  );
  const distinct = new Map(samples.map((ink) => [toHex(ink), ink]));
  const inks = distinct.size <= count ? [...distinct.values()] : reduceColors(samples, count);
  return inks.sort((a, b) => apart(a, ground) - apart(b, ground));
}

/** Cuts a stroke into runs of one ink each, trading true color against lifts of the pen (Viterbi). */
export function splitByInk(stroke: Stroke, inks: readonly Lab[], nib: number): [ink: number, run: Stroke][] {
  const count = inks.length;
  const costs = new Float64Array(count);
  const cameFrom = new Uint8Array(stroke.length * count);
  const cheapest = (): number => costs.indexOf(Math.min(...costs));
  for (let i = 1; i < stroke.length; i++) {
    const [a, b] = [stroke[i - 1], stroke[i]];
    const best = cheapest();
    const changed = costs[best] + LIFT * nib;
    for (let ink = 0; ink < count; ink++) {
      cameFrom[i * count + ink] = costs[ink] <= changed ? ink : best;
      const error = (apart(inkOf(a), inks[ink]) + apart(inkOf(b), inks[ink])) / 2;
      costs[ink] = Math.min(costs[ink], changed) + error * distance(a, b);
    }
  }
  const runs: [number, Stroke][] = [];
  for (let i = stroke.length - 1, end = i, ink = cheapest(); i > 0; i--) {
    const before = cameFrom[i * count + ink];
    if (before === ink && i > 1) continue;
    runs.push([ink, stroke.slice(i - 1, end + 1)]);
    [ink, end] = [before, i - 1];
  }
  return runs.reverse();
}
