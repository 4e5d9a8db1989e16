import { defineSketch, param, TICK_RATE, type Values } from "somscape";
import { drawWall } from "./wall/draw.ts";
import { SHAPES, stageOf } from "./wall/grid.ts";
import { changeGuests } from "./wall/guests.ts";
import { QUALITIES } from "./wall/qualities.ts";
import { heapUp, nextSort, startWall, stepWall } from "./wall/wall.ts";
import { BUNDLED, nameWorks } from "./wall/works.ts";

const alsoCut = (name: string) =>
  param.media(name, {
    accepts: "picture",
    options: ["none"],
    when: ({ source }) => source === BUNDLED,
    help: `While the source is the bundled ${BUNDLED}, details are cut from this picture too.`,
  });

export default defineSketch({
  title: "Wall",
  about: "A heap of pictures lifts, streams and settles into one gradient, with each shown once.",
  showsFolder: true,
  params: {
    by: param.choice("each", ["each", ...QUALITIES], {
      label: "sort by",
      featured: true,
      help: "What like pictures have in common: each quality in turn, or one. Columns are those of a folder's CSV file.",
    }),
    mosaic: param.media("source", {
      accepts: "picture",
      options: ["source", "none"],
      featured: true,
      help: "The picture that the wall gathers into between sorts. For a folder, choose a picture here.",
    }),
    guests: param.media("none", {
      accepts: "picture",
      options: ["none"],
      help: "A picture or a folder that joins the wall: it flies in, and the others make room. A show's watched pictures come here.",
    }),
    tint: param.number(0.65, {
      min: 0,
      max: 1,
      help: "How far a mosaic shifts each picture's colors toward those of its place.",
    }),
    swirl: param.number(1, {
      min: 0,
      max: 2,
      featured: true,
      help: "How widely the flights curve. At 0 they are straight.",
    }),
    move: param.number(14, { min: 2, max: 120, scale: "log", help: "Seconds that a sorting takes." }),
    rest: param.number(13, {
      min: 1,
      max: 600,
      scale: "log",
      help: "Seconds between sortings. A picture comes close for every 12 of them.",
    }),
    close: param.number(0.6, {
      min: 0,
      max: 1,
      featured: true,
      help: "How large a picture grows when it comes close, as a share of the wall. At 0 none does.",
    }),
    captions: param.boolean(true, { help: "Names a folder's picture when it comes close." }),
    whole: param.number(0, {
      min: 0,
      max: 1,
      help: "At 0 a picture on the wall is cropped to a square. At 1 all of it shows.",
    }),
    gap: param.number(0.06, { min: 0, max: 0.5, help: "The room between pictures, as a share of one." }),
    details: param.int(1300, {
      min: 24,
      max: 10_000,
      scale: "log",
      restart: true,
      help: "About how many details are cut from a source that is not a folder.",
    }),
    second: alsoCut("kingfisher"),
    third: alsoCut("terrace"),
    shape: param.shape("16:9", SHAPES, {
      restart: true,
      help: "The proportions of the wall. You can type any, such as 48:9.",
    }),
    ground: param.color("#0c0b10", { help: "The color behind the pictures." }),
  },
  defaults: {
    source: BUNDLED,
    "heat.cooling": 16,
    "heat.peak": 0,
    "frame.fit": "fit",
    "frame.margin": 0.035,
  },
  presets: {
    gradient: {},
    gallery: { details: 220, whole: 1, gap: 0.14, swirl: 0.4, tint: 0.3, close: 0.75, ground: "#f1ece2" },
    tesserae: { details: 5000, by: "color", gap: 0.04, tint: 0.4, close: 0, rest: 9 },
    flock: { details: 2200, swirl: 1.7, move: 24, rest: 1, close: 0, gap: 0.2 },
  },
  stage: ({ shape }) => stageOf(shape),

  setup: startWall,

  step(wall, context) {
    const { params } = context;
    const { reheat, scatter } = params as Values;
    const rested = wall.clock > (params.move + params.rest) * TICK_RATE;
    if (nameWorks(context) !== wall.works.name) Object.assign(wall, startWall(context, wall));
    else if (wall.works.guests.id !== params.guests) changeGuests(wall, context);
    else if (scatter) heapUp(wall, context);
    else if (wall.asked.by !== params.by) nextSort(wall, context, "sort");
    else if (wall.asked.mosaic !== params.mosaic) nextSort(wall, context, "mosaic");
    else if (reheat || (rested && !wall.sorting)) nextSort(wall, context);
    stepWall(wall, context);
  },

  draw: drawWall,
});
