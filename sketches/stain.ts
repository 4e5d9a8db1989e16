import { defineSketch, follow, logLerp, param, sin, type StepContext, TAU } from "somscape";
import { pickNodes, recolor, stepClassic } from "./stain/classic.ts";
import { COLORINGS, PICTURE, TOOTH } from "./stain/colorings.ts";
import { look, NODES, openStains, startNodes } from "./stain/nodes.ts";

/** Ticks until every node has looked at the source once. */
const ROUND = 20;
const modern = ({ classic }: StepContext["params"]): boolean => !classic;

export default defineSketch({
  title: "Stain",
  about: "Fixed nodes bleed their color into the paper, in ever smaller discs, until the picture is there.",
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
    spread: param.number(1.3, {
      min: 0.3,
      max: 2,
      featured: true,
      when: modern,
      help: "How far each stain spreads: low leaves paper between them.",
    }),
    wet: param.number(0.85, {
      min: 0,
      max: 1,
      featured: true,
      when: ({ coloring }) => coloring === "watercolor",
      help: "How much the edges run.",
    }),
    coloring: param.choice("watercolor", ["watercolor", "flat", "gaussian", "ring"], {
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
  defaults: { "frame.fit": "fit", "frame.margin": 0.07 },
  presets: {
    watercolor: {},
    tissue: {
      coloring: "flat",
      spread: 1.1,
      opacity: 0.72,
      grain: 0,
      loose: 0.1,
      radius: 0.006,
      paper: "#ffffff",
    },
    lanterns: {
      coloring: "gaussian",
      spread: 1.1,
      opacity: 1,
      loose: 0.06,
      radius: 0.0045,
      grain: 0,
      paper: "#08070b",
    },
    ripples: { coloring: "ring", spread: 1, opacity: 1, grain: 0, loose: 0.08, radius: 0.006 },
    classic: { classic: true, coloring: "flat", opacity: 1, picture: 1, grain: 0, paper: "#111014" },
  },

  setup({ params, source, random }) {
    const picks = params.classic ? pickNodes(random, params.iterations) : [];
    const nodes = params.classic ? null : startNodes(random.int(100_000));
    if (nodes) look(nodes, source, params, 0, NODES, () => params.loose);
    const { points, radii, colors } = nodes ?? recolor(source, picks);
    return {
      nodes,
      picks,
      points: points.slice(),
      colors: colors.slice(),
      sizes: new Float32Array(radii.length),
      error: 0,
      heat: 1,
    };
  },

  step(state, context) {
    const { params, source, heat, tick, time } = context;
    const { nodes, sizes } = state;
    if (!nodes) return stepClassic(state, context);
    // Each node's patience comes and goes, so that the painting is never quite finished.
    const tolerance = (node: number) =>
      node < 200 ? params.loose / 3 : params.loose * (1 + 0.5 * Math.abs(sin(node + 0.12 * time)));
    const first = ((tick % ROUND) * NODES) / ROUND;
    const error = look(nodes, source, params, first, NODES / ROUND, tolerance);
    // As the piece cools, ever smaller stains open.
    const smallest = logLerp(params.radius, 0.028, heat);
    openStains(nodes, sizes, smallest, params.spread);
    follow(state.colors, nodes.colors, 0.04);
    // The error is what the smallest stains now open found under them.
    if (nodes.radii[first] >= smallest && !(nodes.radii[first + NODES / ROUND] >= smallest))
      state.error = error;
    return state.error;
  },

  draw(_p, { nodes, points, colors, sizes }, { params, paint, view, cycle }) {
    const turn = TAU * cycle(14);
    const size = nodes ? sizes.map((full, node) => full && full * (1 + 0.05 * sin(turn + node))) : sizes;
    paint.background(params.paper);
    if (params.picture > 0) paint.field({ shader: PICTURE, inputs: { opacity: params.picture } });
    paint.dots({
      points,
      size,
      color: colors,
      opacity: params.opacity,
      soft: params.wet,
      shader: COLORINGS[params.coloring],
    });
    if (params.grain > 0)
      paint.field({
        shader: TOOTH,
        inputs: { paper: params.paper, grain: params.grain },
        bounds: view.visible,
      });
  },
});
