import {
  carry,
  circleWeights,
  createDye,
  defineSketch,
  follow,
  growRing,
  lerp,
  logLerp,
  param,
  refit,
  ringPath,
  smoothstep,
  soak,
  type Som,
  startImpacts,
  type StepContext,
  stepImpacts,
  traceRing,
} from "somscape";
import { flourish } from "./thread/flourish.ts";
import { inkOf, paperOf } from "./thread/ink.ts";
import { evenPoints, evenTour } from "./thread/even.ts";
import { dip, penWidths } from "./thread/pen.ts";
import { presets } from "./thread/presets.ts";
import { bleed } from "./thread/strikes.ts";

/** The nodes that a hot ring has. */
const FEWEST = 48;
/** On a moving source its turns are this much tighter. */
const FINER = 0.55;
/** The ticks that the line takes to reach a new ring. */
const SETTLING = 60;

// A loop mixes two states. The line's length mixes evenly and its radius does not, so it is the length that is kept.
const strideAt = (reach: number): number => 1 / Math.sqrt(1 + 2 * reach);
const reachAt = (stride: number): number => (1 / (stride * stride) - 1) / 2;

type Learning = Pick<StepContext, "source" | "random" | "createSom"> & {
  readonly params: Readonly<Record<"linger" | "curl" | "nodes", number>>;
};

/** Trains the ring for a tick. Its `reach` is the radius, in points of the finished line. */
function learn(last: Som, { params, source, random }: Learning, heat: number) {
  // Lingering flattens the middle of the curve from heat to radius, which is where the line is a labyrinth.
  const warmth = lerp(heat * Math.sqrt(heat), heat * (0.75 - heat * (0.75 - heat)), params.linger);
  // As the radius shrinks the ring gains nodes, and has to buckle.
  const reach = logLerp(source.lag ? FINER * params.curl : params.curl, params.nodes / FEWEST, warmth);
  const ring = growRing(last, (1.2 * params.nodes) / reach, params.nodes);
  // On a moving source a cold ring has little left to learn.
  const count = Math.ceil(params.nodes / (source.lag && heat === 0 ? 60 : 20));
  // A line that lingers learns slowly while it is hot, so that its first loops have time to unwind.
  const haste = logLerp(1, 0.02, params.linger * smoothstep(0.72, 1, heat));
  const rate = haste * Math.min(0.2, (0.22 * params.nodes) / (reach * count));
  const rows = source.lag
    ? evenPoints(source.bounds, random, count)
    : source.samples(random, count, { position: 1 });
  const error = ring.train(rows, { epochs: 1, radius: (reach * ring.size) / params.nodes, rate });
  return { ring, reach, rows, error };
}

/** A finished ring that covers a moving source evenly. It takes the place of the opening. */
function evenRing(context: Learning): Som {
  const weights = evenTour(context.source.bounds, context.random, context.params.nodes / 3);
  let ring = context.createSom({ width: weights.length / 2, height: 1, dimensions: 2, wrap: true, weights });
  for (let left = 100; left > 0; left--) ring = learn(ring, context, left / 600).ring;
  return ring;
}

export default defineSketch({
  title: "Thread",
  about: "One closed line of ink unwinds, buckles and swells until it is the picture.",
  params: {
    ink: param.number(1.1, { min: 0.1, max: 2, featured: true, help: "How heavily the pen is pressed." }),
    strikes: param.number(0.6, {
      min: 0,
      max: 1,
      featured: true,
      help: "How far a second ink runs along the line from each sample that strikes it.",
    }),
    swell: param.number(1, {
      min: 0,
      max: 1,
      help: "From an even pen to one that swells with the picture's tones.",
    }),
    curl: param.number(1.05, {
      min: 0.6,
      max: 12,
      scale: "log",
      featured: true,
      help: "How wide the line's turns are when cold, in nodes.",
    }),
    dye: param.number(1, {
      min: 0,
      max: 1,
      featured: true,
      help: "How much of the picture's color the ink takes.",
    }),
    opening: param.choice("flourish", ["flourish", "circle"], {
      restart: true,
      help: "How the line starts: in loops that the seed picks, or as a circle.",
    }),
    linger: param.number(1, {
      min: 0,
      max: 1,
      help: "How long the line stays in its first loops, and then as a labyrinth.",
    }),
    vivid: param.number(1, {
      min: 0,
      max: 1,
      help: "How much a dyed line swells and brightens on strong colors, however light they are.",
    }),
    pulse: param.number(0.25, { min: 0, max: 1, help: "How visibly the ink flows along the line." }),
    gloss: param.number(0, { min: 0, max: 1, help: "From flat ink to a round, shining cord." }),
    nodes: param.int(32000, {
      min: 500,
      max: 200000,
      scale: "log",
      restart: true,
      help: "Nodes along the finished line.",
    }),
    color: param.color("#16131c", { help: "The ink." }),
    accent: param.color("#e8391c", { help: "The second ink." }),
    ground: param.color("#f4efe4", { help: "The paper." }),
  },
  defaults: {
    source: "astronaut",
    "source.follow": true,
    "source.auto": 1,
    "source.toning": 0.8,
    "sample.by": "darkness",
    "sample.auto": 1,
    "sample.local": 0.4,
    "sample.floor": 0.12,
    "sample.contrast": 1.5,
    "heat.cooling": 22,
    "heat.cues": true,
    "heat.hold": 14,
    "frame.fit": "inset",
    "frame.margin": 0.06,
  },
  grounds: { dark: { ground: "#0a090d", color: "#fff6e6", "sample.by": "light" } },
  presets,

  setup(context) {
    const { params, source, random, createSom } = context;
    const shape =
      params.opening === "circle"
        ? (count: number) => circleWeights(count, source.bounds)
        : flourish(source.bounds, random);
    const weights = shape(FEWEST);
    const ring = source.lag
      ? evenRing(context)
      : createSom({ width: FEWEST, height: 1, dimensions: 2, wrap: true, weights });
    const points = source.lag ? traceRing(ring.weights(), params.nodes) : shape(params.nodes);
    return {
      ring,
      // The ticks for which the ring has lain evenly over a moving source.
      even: source.lag ? SETTLING : 0,
      bounds: source.bounds,
      eased: points.slice(),
      points,
      dye: createDye(source, points),
      stride: strideAt(source.lag ? FINER * params.curl : params.nodes / FEWEST),
      impacts: startImpacts(5),
    };
  },

  step(state, context) {
    const { params, source, heat, tick } = context;
    state.bounds = refit(state.ring, state.bounds, source.bounds);
    state.even = source.lag && heat === 0 ? state.even + 1 : 0;
    if (state.even === 1) state.ring = evenRing(context);
    const { ring, reach, rows, error } = learn(state.ring, context, heat);
    state.ring = ring;
    if (params.strikes > 0)
      stepImpacts(state.impacts, tick, 4, () => {
        const [x, y] = rows;
        return { x, y, node: (ring.bmu([x, y]) * params.nodes) / ring.size };
      });

    // Eased twice over, since a hot ring trembles.
    if (state.even < SETTLING || tick % 4 === 0)
      follow(state.eased, traceRing(ring.weights(), params.nodes), 0.12);
    // On a moving source the ring lies still, and the line is carried away from it and back. Stirred, a ring would tangle.
    if (state.even < SETTLING) follow(state.points, state.eased, 0.12);
    carry(state.points, state.eased, context, 0.25);
    soak(state.dye, source, state.points, tick, params.dye > 0);
    state.stride = strideAt(lerp(reachAt(state.stride), reach, 0.1));
    return error;
  },

  draw(_p, { points, dye, stride, impacts }, { params, paint, view, cycle }) {
    const { ink, tones } = dip(dye, params);
    const width = penWidths(points, tones, reachAt(stride), cycle(3), params);
    paint.background(params.ground);
    paint.field(paperOf(params, view));
    const color = bleed(impacts, ink, width, reachAt(stride), params);
    paint.lines({
      points,
      paths: [ringPath(width.length)],
      width,
      color,
      smooth: true,
      round: params.gloss,
      closeUp: inkOf(params),
      pen: "thread",
    });
  },
});
