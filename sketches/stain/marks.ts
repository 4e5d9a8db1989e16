import {
  clamp,
  columns,
  type Dots,
  type Impact,
  lerp,
  type Lines,
  type Path,
  rowPaths,
  scratch,
  sin,
  smoothstep,
  TAU,
  wave,
} from "somscape";

/** The stains as they are now. */
export interface Stains {
  readonly points: Float32Array;
  readonly colors: Float32Array;
  readonly sizes: Float32Array;
  readonly roots: Float32Array;
}

interface MarkStyle {
  readonly spread: number;
  readonly growth: number;
  readonly strikes: number;
  readonly veins: number;
  readonly runs: number;
}

/** Only this many of the largest stains have a vein, and this many a run. */
const [VEINED, RUNNING] = [2600, 700];

/** Each stain on its way from its root to its node. A young one is dense, and pales as it spreads. */
export function bud(
  { points, colors, sizes, roots }: Stains,
  radii: Float32Array,
  manner: MarkStyle,
  phase: number,
) {
  const buds = { points: scratch(points), color: scratch(colors), size: scratch(sizes.length) };
  for (let node = 0; node < sizes.length; node++) {
    if (sizes[node] === 0) continue;
    buds.size[node] = sizes[node] * (1 + 0.05 * wave(phase + node / TAU));
    const young = clamp(1 - sizes[node] / (2 * manner.spread * radii[node]));
    for (let at = 2 * node; at < 2 * node + 2; at++)
      buds.points[at] = lerp(points[at], roots[at], manner.growth * young);
    const dense = manner.strikes * Math.sqrt(young);
    buds.color[3 * node] *= 1 - 0.35 * dense;
    buds.color[3 * node + 1] *= 1 + dense;
    buds.color[3 * node + 2] *= 1 + dense;
  }
  return buds;
}

type Buds = ReturnType<typeof bud>;

/** The map itself: a pen line from each large stain to the one that it corrects, and a dot at its node. */
export function veinsOf(
  { points, color, size }: Buds,
  roots: Float32Array,
  amount: number,
  heat: number,
): [Lines, Dots] {
  const curves = scratch(6 * VEINED);
  const [width, ink] = [scratch(3 * VEINED), scratch(9 * VEINED)];
  const pins = scratch(VEINED);
  const paths: Path[] = [];
  const all = rowPaths({ width: 3, height: VEINED });
  for (let node = 0; node < VEINED; node++) {
    const x = points[2 * node];
    const y = points[2 * node + 1];
    // As the picture arrives in the middle, the pen draws back to the margins.
    const far = Math.sqrt((x - 0.5) * (x - 0.5) + (y - 0.5) * (y - 0.5));
    const weight =
      amount *
      smoothstep(0.28, 0.44, far + 0.7 * heat * heat) *
      Math.sqrt(size[node]) *
      Math.min(1, 60 * size[node]);
    if (weight === 0) continue;
    paths.push(all[node]);
    pins[node] = 0.02 * weight;
    const dx = x - roots[2 * node];
    const dy = y - roots[2 * node + 1];
    // The pen is dark on a light stain, and light on a dark one.
    const light = color[3 * node] > 0.42 ? 0.5 * color[3 * node] : 0.8;
    for (let k = 0, point = 3 * node; k < 3; k++, point++) {
      const bow = k !== 1 ? 0 : node % 2 ? 0.13 : -0.13;
      curves[2 * point] = x - (1 - k / 2) * dx + bow * dy;
      curves[2 * point + 1] = y - (1 - k / 2) * dy - bow * dx;
      width[point] = 0.0036 * weight;
      ink[3 * point] = light;
      ink[3 * point + 1] = 0.8 * color[3 * node + 1];
      ink[3 * point + 2] = 0.8 * color[3 * node + 2];
    }
  }
  return [
    { points: curves, paths, width, color: ink, opacity: 0.8, smooth: true },
    { points: points.subarray(0, 2 * VEINED), size: pins, color: columns(ink, 9, 0, 3), opacity: 0.9 },
  ];
}

/** Paint that has run down the paper from some of the large stains. */
export function runsOf({ points, color, size }: Buds, amount: number): Lines {
  const WIDTHS = [3, 1.2, 0.8, 0.9, 0.7, 1.3, 0.3];
  const ALONG = [0, 0.25, 0.45, 0.7, 0.93, 0.985, 1];
  const nodes = [...Array(RUNNING).keys()].filter((node) => node % 5 === 0 && size[node] > 0);
  const count = nodes.length * ALONG.length;
  const run = {
    points: new Float32Array(2 * count),
    width: new Float32Array(count),
    color: new Float32Array(3 * count),
  };
  nodes.forEach((node, i) => {
    const length = amount * Math.min(0.17, size[node] * (0.8 + 2.6 * ((node * 0.618034) % 1)));
    ALONG.forEach((along, k) => {
      const point = i * ALONG.length + k;
      run.points.set(
        [points[2 * node] + 0.0012 * sin(node + 5 * along), points[2 * node + 1] + along * length],
        2 * point,
      );
      run.width[point] = WIDTHS[k] * Math.min(0.0042, 0.06 * size[node]);
      run.color.set(
        [0.92 * color[3 * node], 1.3 * color[3 * node + 1], 1.3 * color[3 * node + 2]],
        3 * point,
      );
    });
  });
  const paths = nodes.map((_, i) => ALONG.map((_, k) => i * ALONG.length + k));
  return { ...run, paths, opacity: 0.8, smooth: true };
}

/** Sends a ripple out from a large drop, in place. Stains on its crest swell and are pushed outward, and those behind shrink. */
export function splash({ points, color, size }: Buds, { x, y, age, strength }: Impact, amount: number): void {
  for (let node = 0; node < size.length; node++) {
    if (size[node] === 0) continue;
    const [dx, dy] = [points[2 * node] - x, points[2 * node + 1] - y];
    const far = Math.sqrt(dx * dx + dy * dy) + 1e-6;
    const off = (far - 0.42 * age) / 0.06;
    if (off * off >= 1) continue;
    const crest = amount * strength * (1 - off * off) * (1 - off * off);
    points[2 * node] += (0.02 * crest * dx) / (far + 0.02);
    points[2 * node + 1] += (0.02 * crest * dy) / (far + 0.02);
    size[node] += crest * Math.min(size[node], 0.012) * (0.4 + 4 * off);
    color[3 * node] += 0.16 * crest * (1 - color[3 * node]);
  }
}
