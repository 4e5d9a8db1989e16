import {
  columns,
  cos,
  cutPanes,
  defineSketch,
  fanPanes,
  follow,
  gridWeights,
  latticeFor,
  lerp,
  lie,
  logLerp,
  Outline,
  param,
  ringPath,
  sin,
  smoothstep,
  TAU,
} from "somscape";

// Each node is x, y and an OKLab color, which counts for this much: enough to cut panes along the picture's edges.
const DIMENSIONS = 5;
const COLOR = 0.08;

const RIPPLE = `
vec4 shade(vec2 p) {
  float inside = step(length(max(abs(p - 0.5) - reach + radius, 0.0)), radius);
  vec2 q = p * 150.0 + 2.6 * sin(p.yx * 67.0 + 2.0 * sin(p * 41.0));
  float glint = 1.0 - abs(2.0 * noise(q * vec2(1.6, 0.7)) - 1.0);
  return vec4(1, 0, 0.02, inside * ripple * 0.3 * glint * glint * glint);
}`;

/** How far apart two rows of a table are. */
function distance(rows: Float32Array, length: number, a: number, b: number): number {
  let sum = 0;
  for (let k = 0; k < length; k++) {
    const gap = rows[length * a + k] - rows[length * b + k];
    sum += gap * gap;
  }
  return Math.sqrt(sum);
}

export default defineSketch({
  title: "Glass",
  about: "Each node cuts a pane of stained glass, and the lead thickens where their colors part.",
  params: {
    lead: param.number(1, {
      min: 0,
      max: 3,
      featured: true,
      help: "How heavy the lead is between unlike panes.",
    }),
    jewel: param.number(0.6, {
      min: 0,
      max: 1.5,
      featured: true,
      help: "How deep and how varied the glass's colors are.",
    }),
    shatter: param.number(0.5, {
      min: 0,
      max: 1,
      featured: true,
      help: "From a honeycomb to broken shards.",
    }),
    sun: param.number(0.6, {
      min: 0,
      max: 1,
      featured: true,
      help: "How strongly the sun shines through as it passes.",
    }),
    ripple: param.number(0.5, { min: 0, max: 1, help: "How roughly the glass was rolled." }),
    round: param.number(0, { min: 0, max: 1, help: "From a square window to a round one." }),
    side: param.int(50, {
      min: 8,
      max: 120,
      scale: "log",
      restart: true,
      help: "Panes across a square picture.",
    }),
    ground: param.color("#0b0a0c", { help: "The lead, and the wall." }),
  },
  defaults: { source: "kingfisher", "sample.by": "edges", "sample.floor": 0.05, "sample.contrast": 2 },
  presets: {
    window: {},
    rose: { round: 1, jewel: 0.9, shatter: 0.2, "source.crop": "1:1", "fractal.zoom": 0.92 },
    slab: { side: 26, lead: 1.9, jewel: 1.1, shatter: 0.9, ripple: 0.9, sun: 1 },
    honeycomb: {
      side: 40,
      shatter: 0,
      lead: 1.3,
      jewel: 0.3,
      sun: 0.1,
      ripple: 0,
      ground: "#f3eee3",
      "sample.floor": 0.6,
      "frame.fit": "fit",
      "frame.margin": 0.07,
    },
  },

  setup({ params, source, random, createSom }) {
    const lattice = latticeFor(source.bounds, params.side);
    const weights = gridWeights(lattice, source.bounds, [0.6 * COLOR, 0, 0]);
    const som = createSom({ ...lattice, topology: "hex", dimensions: DIMENSIONS, weights });
    return {
      som,
      sites: columns(weights, DIMENSIONS, 0, 2),
      colors: columns(weights, DIMENSIONS, 2, 3, 1 / COLOR),
      // No two pieces of glass are alike. Each has four chance numbers of its own.
      quirks: new Float32Array(4 * som.size).map(() => random.range(-1, 1)),
    };
  },

  step({ som, sites, colors }, { params, source, random, heat }) {
    const radius = logLerp(lerp(0.5, 0.15, params.shatter), params.side / 12, heat);
    const rows = source.samples(random, Math.ceil(som.size / logLerp(2, 8, heat)), {
      position: 1,
      color: COLOR,
    });
    const error = som.train(rows, { mode: "online", epochs: 1, radius, rate: 0.04 });
    const weights = som.weights();
    follow(sites, columns(weights, DIMENSIONS, 0, 2), 0.05);
    follow(colors, columns(weights, DIMENSIONS, 2, 3, 1 / COLOR), 0.05);
    return error;
  },

  draw(_p, { som, sites, colors, quirks }, { params, paint, view, cycle }) {
    const { stage } = view;
    const size = Math.sqrt((stage.width * stage.height) / som.size);
    const outline = new Outline(stage, params.round);
    // Large panes are knocked out of line; small ones keep to the picture's edges.
    const { rowGap, columnGap } = lie(sites, new Float32Array(som.size), som);
    const cut = sites.map(
      (value, i) =>
        value +
        params.shatter * quirks[2 * i] * Math.min((0.35 * rowGap[i >> 1] * columnGap[i >> 1]) / size, size),
    );
    const panes = cutPanes(cut, outline);
    const { points, triangles, owners, bearings } = fanPanes(panes);

    const day = TAU * cycle(40);
    const [sunX, sunY] = [0.5 - 0.35 * stage.width * cos(day), 0.5 - 0.25 * stage.height * sin(day + 1)];
    const color = new Float32Array(3 * owners.length);
    for (let i = 0; i < owners.length; i++) {
      const [lab, own] = [3 * owners[i], 4 * owners[i]];
      const [dx, dy] = [points[2 * i] - sunX, points[2 * i + 1] - sunY];
      const sun = params.sun / (1 + 14 * (dx * dx + dy * dy));
      // Glass is thicker, and so darker and richer, toward its rim and on one side.
      const [u, v] = [bearings[2 * i], bearings[2 * i + 1]];
      const thick =
        0.5 * (u * u + v * v) + 0.45 * (u * quirks[own + 1] + v * quirks[own + 3]) + 0.4 * quirks[own + 2];
      const rich =
        1 +
        (params.jewel * (1.1 + 0.8 * thick)) /
          (1 + 12 * (Math.abs(colors[lab + 1]) + Math.abs(colors[lab + 2])));
      color[3 * i] =
        (0.14 + 0.95 * colors[lab]) * (1 - 0.36 * params.jewel * thick + 0.35 * (sun - 0.5 * params.sun));
      color[3 * i + 1] = rich * colors[lab + 1] + 0.035 * params.jewel * quirks[own + 1];
      color[3 * i + 2] = rich * colors[lab + 2] + 0.05 * params.jewel * quirks[own + 3];
    }

    const width = new Float32Array(panes.sides.length);
    for (let i = 0; i < width.length; i += 2) {
      const [a, b] = [panes.sides[i], panes.sides[i + 1]];
      const room = Math.min(size, Math.sqrt(size * distance(cut, 2, a, b)));
      width[i] = width[i + 1] =
        params.lead * room * lerp(0.085, 0.24, smoothstep(0.03, 0.3, distance(colors, 3, a, b)));
    }

    paint.background(params.ground);
    paint.mesh({ points, triangles, color, pen: "glass" });
    paint.field({
      shader: RIPPLE,
      inputs: {
        ripple: params.ripple,
        radius: outline.radius,
        reach: [stage.width / 2, stage.height / 2],
      },
    });
    paint.lines({ points: panes.seams, paths: panes.paths, width, color: params.ground, pen: "lead" });
    const frame = outline.trace(0.005);
    paint.lines({
      points: frame,
      paths: [ringPath(frame.length / 2)],
      width: 0.006,
      color: params.ground,
      pen: "frame",
    });
  },
});
