import { defineSketch, latticeFor, param, smoothstep, TAU, TICK_RATE } from "somscape";
import { FLIGHT, gridOf, PIXEL } from "./sift/flight.ts";
import { type Job, jobFor, type Placement, probe, unsorted, work } from "./sift/sorting.ts";

/** The seconds in which the pixels glide from one arrangement to the next. */
const GLIDE = 2;

/** How far from home the pixels are at a phase of the trip: they rest, leave, rest and return. */
const awayAt = (phase: number): number =>
  Math.max(0, Math.min(1, (phase - 0.1) / 0.4, (0.98 - phase) / 0.36));

export default defineSketch({
  title: "Sift",
  about: "Every pixel keeps its color and moves: the picture flows apart into its own palette, and back.",
  params: {
    away: param.number(1, {
      min: 0,
      max: 1,
      featured: true,
      help: "How far the sifting gets: part way, it holds the pixels in the air.",
    }),
    likeness: param.number(0, {
      min: 0,
      max: 1,
      featured: true,
      help: "At 0 the pixels land as a smooth palette. Higher, they take the shape of a second picture.",
    }),
    shape: param.media("kingfisher", {
      accepts: "picture",
      options: [],
      when: ({ likeness }) => likeness !== 0,
      help: "The picture whose shape the pixels take.",
    }),
    ribbons: param.int(9, {
      min: 1,
      max: 60,
      scale: "log",
      featured: true,
      help: "How many ribbons the pixels gather into on their way.",
    }),
    swirl: param.number(1, {
      min: 0,
      max: 2,
      featured: true,
      help: "How widely the flights and the ribbons curve. At 0 every pixel flies straight.",
    }),
    stagger: param.number(0.55, {
      min: 0,
      max: 0.9,
      help: "At 0 all leave together. Higher, they leave color by color.",
    }),
    reach: param.number(1, {
      min: 0.02,
      max: 1,
      scale: "log",
      help: "How far a pixel may go to find its like. A short reach melts the picture where it stands.",
    }),
    trip: param.number(44, { min: 0, max: 240, help: "Seconds out and home again. At 0 they stay away." }),
    side: param.int(540, {
      min: 32,
      max: 1024,
      scale: "log",
      restart: true,
      help: "Pixels across a square picture. At 1024 there are a million.",
    }),
    ground: param.color("#08070b", { help: "The color behind the pixels." }),
  },
  defaults: { "source.auto": 1, "source.toning": 1, "heat.cooling": 15, "heat.peak": 0 },
  presets: {
    ribbons: {},
    likeness: { likeness: 0.9, ribbons: 24, swirl: 0.7 },
    melt: { reach: 0.25, swirl: 0.3, ribbons: 40, stagger: 0.3, trip: 30 },
    silk: { ribbons: 4, swirl: 1.4, away: 0.6, stagger: 0.3, trip: 0, ground: "#f4efe6" },
    beads: { side: 110, ribbons: 14, stagger: 0.75, trip: 30 },
  },

  setup({ params, source }) {
    const home = unsorted(latticeFor(source.bounds, params.side));
    return {
      /** The pixels' goal glides from the arrangement before to the latest one. */
      before: home as Placement,
      latest: home as Placement,
      /** How far that glide has come, and how hard the heat blows. */
      eased: Float32Array.of(1, 0),
      /** The heat while it first cools, which blows nothing, so that the piece opens on the picture. */
      firstHeat: 2,
      /** The next arrangement, while it is being made. */
      job: null as Job | null,
      /** What the last job was started for. */
      sortedFor: "",
    };
  },

  step(state, context) {
    const { params, source, heat } = context;
    const { eased } = state;
    eased[0] = Math.min(eased[0] + 1 / (GLIDE * TICK_RATE), 1);
    state.firstHeat = heat < state.firstHeat ? heat : 0;
    if (state.firstHeat === 0) eased[1] += 0.05 * (heat - eased[1]);
    if (!state.job && eased[0] === 1) {
      const wanted = [params.likeness && params.shape, params.likeness, params.reach, probe(source)].join();
      if (wanted !== state.sortedFor) state.job = jobFor(latticeFor(source.bounds, params.side));
      state.sortedFor = wanted;
    }
    const sorted = state.job && work(state.job, context);
    if (!sorted) return;
    Object.assign(state, { before: state.latest, latest: sorted, job: null });
    eased[0] = 0;
  },

  draw(_p, { before, latest, eased }, { params, paint, view, cycle }) {
    const { left, top, width, height } = view.stage;
    const { ribbons, swirl, stagger, ground } = params;
    paint.background(ground);
    paint.lattice({
      size: latest,
      as: "dots",
      blend: "smoke",
      place: FLIGHT,
      shader: PIXEL,
      inputs: {
        before: gridOf(before),
        latest: gridOf(latest),
        glide: smoothstep(0, 1, eased[0]),
        wind: eased[1],
        stage: [left, top, width, height],
        away: params.away * (params.trip > 0 ? awayAt(cycle(params.trip)) : 1),
        phase: TAU * cycle(22),
        ribbons,
        swirl,
        stagger,
        ground,
      },
    });
  },
});
