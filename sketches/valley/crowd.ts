import {
  type Bounds,
  clamp,
  gridWeights,
  groundAt,
  type Lattice,
  latticeFor,
  lerp,
  logLerp,
  type Random,
  refit,
  smoothstep,
  type Som,
  type StepContext,
  TICK_RATE,
} from "somscape";
import { broadAt, hillsOf, landOf } from "./land.ts";
import { place, TRAIL, trailBehind } from "./trails.ts";

// Every walker is a node of a map that learns x, y and height. It sets out from its node, climbs to the
// nearest of a few shared levels, and follows that contour with the others until it tires and starts again.

export interface Crowd {
  readonly som: Som;
  bounds: Bounds;
  readonly trails: Float32Array;
  readonly velocities: Float32Array;
  /** How far through its walk each one is, from 0 to 1. */
  readonly progress: Float32Array;
  readonly presence: Float32Array;
  /** How opaque the source is underfoot. */
  readonly footing: Float32Array;
  readonly colors: Float32Array;
}

interface CrowdSettings {
  readonly opening: string;
  readonly herd: number;
  readonly broad: number;
  readonly walkers: number;
  readonly levels: number;
  readonly gather: number;
  readonly pace: number;
  readonly trail: number;
  readonly smoothing: number;
}

/** How much height counts beside position. */
const HEIGHT = 0.35;
const WALK_SECONDS = 9;
const LOOK_TICKS = 5;

/** Weights that crumple a lattice into a small knot, somewhere near the middle. */
function knot(
  lattice: Lattice,
  bounds: Bounds,
  createSom: StepContext["createSom"],
  random: Random,
): Float32Array {
  const center = [bounds.width, bounds.height].map((side) => 0.5 + side * random.range(-0.22, 0.22));
  const weights = new Float32Array(3 * 16).map((_, i) =>
    i % 3 < 2 ? center[i % 3] + random.range(-0.03, 0.03) : HEIGHT / 2,
  );
  return createSom({ width: 4, height: 4, dimensions: 3, weights })
    .resize(lattice.width, lattice.height)
    .weights();
}

export function createCrowd(
  { source, random, createSom }: Omit<StepContext, "params">,
  { walkers, opening }: CrowdSettings,
): Crowd {
  const lattice = latticeFor(source.bounds, Math.sqrt(walkers));
  const weights = gridWeights(lattice, source.bounds, [HEIGHT / 2]);
  const knotted = opening === "knot";
  if (knotted) weights.set(knot(lattice, source.bounds, createSom, random));
  const som = createSom({ ...lattice, dimensions: 3, weights });
  const [trails, velocities, presence, footing, colors] = [2 * TRAIL, 2, 1, 1, 3].map(
    (each) => new Float32Array(each * som.size),
  );
  const jitter = ((knotted ? 0.1 : 1) * source.bounds.width) / lattice.width;
  for (let i = 0; i < som.size; i++) {
    const strayed = (at: number): number => weights[3 * i + at] + jitter * random.range(-0.5, 0.5);
    place(trails, i, [strayed(0), strayed(1)]);
  }
  return {
    som,
    bounds: source.bounds,
    trails,
    velocities,
    presence,
    footing,
    colors,
    progress: presence.map(() => random.next()),
  };
}

export function stepCrowd(
  crowd: Crowd,
  { source, random, heat, tick }: Omit<StepContext, "params">,
  settings: CrowdSettings,
): number {
  const { som, trails, velocities, progress, presence, footing, colors } = crowd;
  crowd.bounds = refit(som, crowd.bounds, source.bounds);
  const rows = source.samples(random, Math.ceil(som.size / 16), { position: 1, height: HEIGHT });
  // A hot herd's map is stiff and slow, so that it opens out as one sheet.
  const herding = settings.herd * smoothstep(0.05, 0.55, heat);
  const slowness = settings.herd * clamp(1.5 * heat - 0.5);
  const radius = logLerp(logLerp(0.7, 1.8, heat), Math.sqrt(som.size) / 10, herding);
  const error = som.train(rows, { epochs: 1, rate: logLerp(0.1, 0.00012, slowness), radius });

  const nodes = som.weights();
  const terrain = landOf(source, settings);
  const { left, top, width, height } = source.bounds;
  const hills = hillsOf(source);
  const broad = broadAt(settings.broad, heat);
  const ground = new Float32Array(3);
  const hill = new Float32Array(3);
  const color = new Float32Array(3);
  const { levels } = settings;
  const speed = settings.pace / TICK_RATE;
  const pull = settings.gather * (1 - 0.9 * heat);
  for (let i = 0, head = 0; i < som.size; i++, head += 2 * TRAIL) {
    progress[i] += 1 / (WALK_SECONDS * TICK_RATE);
    if (progress[i] >= 1) {
      progress[i] = 0;
      place(trails, i, nodes.subarray(3 * i, 3 * i + 2));
    }
    const x = trails[head];
    const y = trails[head + 1];
    groundAt(terrain, x, y, ground);
    if (broad > 0) {
      groundAt(hills, x, y, hill);
      for (let k = 0; k < 3; k++) ground[k] = lerp(ground[k], hill[k], broad);
    }
    const steep = Math.sqrt(ground[1] * ground[1] + ground[2] * ground[2]) + 0.02;
    const upX = ground[1] / steep;
    const upY = ground[2] / steep;
    const level = Math.floor((nodes[3 * i + 2] / HEIGHT) * levels);
    // How far uphill its level lies, against the distance over which a walker starts to turn.
    const climb = clamp(((level + 0.5) / levels - ground[0]) / steep / 0.03, -1, 1) * pull;
    const along = (level % 2 ? 1 : -1) * Math.sqrt(1 - 0.9 * climb * climb);
    // The herd wheels about the middle as it opens.
    const nodeX = nodes[3 * i] - 0.5;
    const nodeY = nodes[3 * i + 1] - 0.5;
    const wheel = (slowness * slowness * 0.05) / (0.03 + nodeX * nodeX + nodeY * nodeY);
    const keep = 1 / Math.sqrt(1 + wheel * wheel);
    const goalX = 0.5 + keep * (nodeX - wheel * nodeY);
    const goalY = 0.5 + keep * (nodeY + wheel * nodeX);
    const toX = speed * (climb * upX - along * upY) + 0.03 * herding * (goalX - x);
    const toY = speed * (climb * upY + along * upX) + 0.03 * herding * (goalY - y);
    velocities[2 * i] = lerp(velocities[2 * i], toX, 0.25);
    velocities[2 * i + 1] = lerp(velocities[2 * i + 1], toY, 0.25);
    trails[head] = clamp(x + velocities[2 * i], left, left + width);
    trails[head + 1] = clamp(y + velocities[2 * i + 1], top, top + height);

    const edge = Math.min(x - left, left + width - x, y - top, top + height - y);
    if (edge <= 0) progress[i] = Math.max(progress[i], 0.8);
    presence[i] = smoothstep(0, 0.12, progress[i]) * smoothstep(0.99, 0.8, progress[i]) * footing[i];
    // Walkers take turns to look at what is underfoot.
    if ((i + tick) % LOOK_TICKS > 0) continue;
    footing[i] = lerp(footing[i], source.alphaAt(x, y), 0.25);
    source.colorAt(x, y, color);
    for (let k = 0; k < 3; k++) colors[3 * i + k] = lerp(colors[3 * i + k], color[k], 0.4);
  }
  trailBehind(trails, 2, settings.trail);
  return error;
}

/** Keeps the colors that each walker has crossed, point by point along its trail. */
export function leaveFootprints(
  { colors, progress }: Crowd,
  footprints: Float32Array,
  seconds: number,
): void {
  for (let i = 0; i < progress.length; i++) {
    if (progress[i] < 0.04) place(footprints, i, colors.subarray(3 * i, 3 * i + 3));
    else for (let k = 0; k < 3; k++) footprints[3 * TRAIL * i + k] = colors[3 * i + k];
  }
  trailBehind(footprints, 3, seconds);
}

/** Lets one sample pull hard on the map, and gives where it landed. */
export function strikeCrowd({ som }: Crowd, { source, random }: Omit<StepContext, "params">, force: number) {
  const row = source.samples(random, 1, { position: 1, height: HEIGHT });
  return {
    x: row[0],
    y: row[1],
    node: som.step(row, { rate: 0.5 * force, radius: Math.sqrt(som.size) / 20 }),
  };
}
