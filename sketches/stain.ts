import {
  carry,
  defineSketch,
  easing,
  follow,
  impactsIn,
  lerp,
  logLerp,
  param,
  sin,
  startImpacts,
  type StepContext,
  stepImpacts,
  turns,
} from "somscape";
import { pickNodes, recolor, stepClassic } from "./stain/classic.ts";
import { COLORINGS, PICTURE, TOOTH } from "./stain/colorings.ts";
import { fall, fling, mayOpen, slack, takeRoot } from "./stain/growth.ts";
import { bud, runsOf, splash, veinsOf } from "./stain/marks.ts";
import { presets } from "./stain/presets.ts";
import { look, NODES, openStains, startNodes } from "./stain/nodes.ts";

/** Ticks until every node has looked at a still source once, and at a moving one. */
const [ROUND, QUICK_ROUND] = [20, 6];
const modern = ({ classic }: StepContext["params"]): boolean => !classic;

export default defineSketch({
  title: "Stain",
  about: "Drops of color bud from one another, ever smaller, until the picture is there.",
  params: {
    radius: param.number(0.0024, {
      min: 0.0024,
      max: 0.04,
      scale: "log",
      featured: true,
      when: modern,
      help: "The smallest stain when cold, as a share of the picture's long side.",
    }),
    loose: param.number(0.07, {
      min: 0.01,
      max: 0.3,
      scale: "log",
      featured: true,
      when: modern,
      help: "How wrong a color may be before a smaller stain corrects it.",
    }),
    spread: param.number(1.15, {
      min: 0.3,
      max: 2,
      featured: true,
      when: modern,
      help: "How far each stain spreads: low leaves paper between them.",
    }),
    wet: param.number(0.5, {
      min: 0,
      max: 1,
      when: ({ coloring }) => coloring === "watercolor" || coloring === "drop",
      help: "How much the edges run.",
    }),
    strikes: param.number(0.6, {
      min: 0,
      max: 1,
      featured: true,
      when: modern,
      help: "How plainly each new stain lands, and how high a ripple spreads from a large drop.",
    }),
    growth: param.number(1, {
      min: 0,
      max: 1,
      when: modern,
      help: "From stains that open everywhere at once to ones that bud outward from a first drop.",
    }),
    veins: param.number(0.7, {
      min: 0,
      max: 1,
      when: modern,
      help: "How heavily the map is drawn: a pen line from each large stain to the one that it corrects.",
    }),
    runs: param.number(0.8, { min: 0, max: 1, when: modern, help: "How far paint runs down the paper." }),
    coloring: param.choice("drop", ["drop", "watercolor", "flat", "gaussian", "ring"], {
      help: "How a node colors its neighborhood.",
    }),
    opacity: param.number(0.92, { min: 0.1, max: 1, help: "How well a stain covers what lies under it." }),
    picture: param.number(0, { min: 0, max: 1, help: "How strongly the source shows under the stains." }),
    grain: param.number(0.3, { min: 0, max: 1, help: "How much of the paper's tooth shows through." }),
    paper: param.color("#f7f2e7", { help: "The color of the paper." }),
    classic: param.boolean(false, {
      restart: true,
      help: "Runs the classic recoloring: 36 nodes, of which each iteration picks 4.",
    }),
    iterations: param.int(4, {
      min: 1,
      max: 40,
      restart: true,
      when: ({ classic }) => classic === true,
      help: "The length of a classic run, over which the radius shrinks a hundredfold.",
    }),
  },
  defaults: {
    "source.follow": true,
    "source.auto": 0.6,
    "source.toning": 0.8,
    "heat.cooling": 22,
    "heat.cues": true,
    "frame.fit": "inset",
    "frame.margin": 0.05,
  },
  grounds: { dark: { paper: "#0b0a10" } },
  presets,

  setup({ params, source, random }) {
    const picks = params.classic ? pickNodes(random, params.iterations) : [];
    const nodes = params.classic ? null : startNodes(random.int(100_000));
    const parents = new Uint16Array(nodes ? NODES : 0);
    if (nodes) look(nodes, source, params, 0, NODES, () => params.loose, parents);
    const { points, radii, colors } = nodes ?? recolor(source, picks);
    const sizes = new Float32Array(radii.length);
    if (nodes && source.lag)
      openStains(nodes, sizes, (node) => radii[node] >= params.radius, params.spread, 1);
    return {
      nodes,
      // Where the nodes lay before a moving source carried them off.
      homes: undefined as Float32Array | undefined,
      picks,
      points: points.slice(),
      colors: colors.slice(),
      sizes,
      error: 0,
      heat: 1,
      parents,
      roots: points.slice(),
      // The first drop falls near the middle, where the seed has put the largest node.
      first: points
        .slice(0, 2)
        .map((place, i) => 0.5 + 0.4 * (place - 0.5) * (i ? source.bounds.height : source.bounds.width)),
      impacts: startImpacts(2),
    };
  },

  step(state, context) {
    const { params, source, heat, tick, time } = context;
    const { nodes, sizes, impacts } = state;
    if (!nodes) return stepClassic(state, context);
    if (source.lag) carry(nodes.points, (state.homes ??= nodes.points.slice()), context);
    // Each node's patience comes and goes, so that the painting is never quite finished.
    const tolerance = (node: number) =>
      node < 200
        ? params.loose / 3
        : params.loose * (1 + 0.5 * Math.abs(sin(node + 0.12 * time))) * slack(nodes, node, sizes, context);
    const round = turns(source, ROUND) < ROUND ? QUICK_ROUND : ROUND;
    const first = ((tick % round) * NODES) / round;
    const error = look(nodes, source, params, first, NODES / round, tolerance, state.parents);
    // As the piece cools, ever smaller stains open.
    const smallest = logLerp(params.radius, lerp(0.028, 0.035, params.growth), heat);
    if (params.strikes > 0) stepImpacts(impacts, tick, 6, () => fall(context));
    openStains(
      nodes,
      sizes,
      mayOpen(nodes, state.first, smallest, context),
      params.spread,
      easing(source, 0.04, 0.7),
    );
    takeRoot(state.roots, state.parents, nodes.points, sizes);
    if (params.growth > 0 || source.lag) fling(state.points, nodes.points, context);
    follow(state.colors, nodes.colors, easing(source, 0.04));
    // The error is what the smallest stains now open found under them.
    if (nodes.radii[first] >= smallest && !(nodes.radii[first + NODES / round] >= smallest))
      state.error = error;
    return state.error;
  },

  draw(_p, state, { params, paint, view, heat, cycle }) {
    const { nodes, points, colors, sizes } = state;
    const stains = nodes
      ? bud(state, nodes.radii, params, cycle(14))
      : { points, color: colors, size: sizes };
    for (const impact of impactsIn(state.impacts)) splash(stains, impact, params.strikes);
    paint.background(params.paper);
    if (params.picture > 0) paint.field({ shader: PICTURE, inputs: { opacity: params.picture } });
    if (nodes && params.runs > 0) paint.lines(runsOf(stains, params.runs));
    paint.dots({ ...stains, opacity: params.opacity, soft: params.wet, ...COLORINGS[params.coloring] });
    if (nodes && params.veins > 0) {
      const [lines, dots] = veinsOf(stains, state.roots, params.veins, heat);
      paint.lines(lines);
      paint.dots(dots);
    }
    if (params.grain > 0)
      paint.field({
        shader: TOOTH,
        inputs: { paper: params.paper, grain: params.grain },
        bounds: view.visible,
      });
  },
});
