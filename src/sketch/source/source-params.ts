import { isClipId } from "../../sources/clip.ts";
import type { Crop } from "../../sources/crop.ts";
import { PALETTES, type Palette } from "../../sources/fractal/palettes.ts";
import { FRACTAL_KINDS } from "../../sources/fractal/view.ts";
import { WEIGHT_NAMES } from "../../sources/text/font.ts";
import { ALIGNMENTS } from "../../sources/text/layout.ts";
import { SAMPLING_MODES } from "../../sources/tones.ts";
import { param, type Values } from "../params/param.ts";

const GENERATED = ["fractal", "text", "live"];

const uses = (values: Values, name: string): boolean =>
  values.source === name || values["source.second"] === name;
const fractal = (values: Values): boolean => uses(values, "fractal");
const kind = (name: string) => (values: Values) => fractal(values) && values["fractal.kind"] === name;
const text = (values: Values): boolean => uses(values, "text");
const moves = (values: Values): boolean =>
  uses(values, "live") || ["source", "source.second", "source.mask"].some((key) => isClipId(values[key]));
const uneven = (values: Values): boolean => values["sample.by"] !== "even";
const painting = (values: Values): boolean => values["brush.down"] === true;
const pictured = (values: Values): boolean =>
  [values.source, values["source.second"]].some(
    (name) => !["none", "fractal", "text"].includes(String(name)),
  );
const isCropped = (values: Values): boolean =>
  pictured(values) && (values["source.crop"] !== "none" || values["source.zoom"] !== 1);

/** The crop that some values give. */
export const cropOf = (values: Values): Crop => ({
  shape: String(values["source.crop"] ?? "none"),
  zoom: Number(values["source.zoom"] ?? 1),
  x: Number(values["source.x"] ?? 0.5),
  y: Number(values["source.y"] ?? 0.5),
});

const share = { min: 0, max: 1 };

/** The parameters that every picture piece has: what it learns from, and where it looks. */
export const sourceParams = {
  source: param.media("panda", {
    accepts: "picture",
    options: GENERATED,
    featured: true,
    help: "What the map learns from: a picture, a fractal, text, or a live camera or video.",
  }),
  "source.second": param.media("none", {
    accepts: "picture",
    options: ["none", ...GENERATED],
    help: "Another source to crossfade to.",
  }),
  "source.mix": param.number(0.5, {
    ...share,
    when: (values) => values["source.second"] !== "none",
    help: "The crossfade: 0 is the first source and 1 the second.",
  }),
  "source.mask": param.media("none", {
    accepts: "picture",
    options: ["none"],
    help: "A picture or a clip that says where to sample: the source is left out wherever this is black or clear.",
  }),
  "source.follow": param.boolean(false, {
    label: "Keep up",
    when: moves,
    help: "On a clip or a camera, skips the opening and moves the map with the picture.",
  }),
  "source.lag": param.number(0.12, {
    min: 0.05,
    max: 12,
    scale: "log",
    featured: true,
    when: (values) => moves(values) && values["source.follow"] === true,
    help: "The seconds by which the piece trails a clip or a camera. A long lag is dreamlike.",
  }),
  "source.crop": param.shape("none", ["none", "21:9", "16:9", "3:2", "4:3", "1:1", "4:5", "2:3", "9:16"], {
    help: "Crops a picture to any shape. Fractals and text take this shape, or 16:9.",
  }),
  "source.zoom": param.number(1, {
    min: 1,
    max: 8,
    scale: "log",
    label: "Crop in",
    when: pictured,
    help: "Crops a picture more tightly, so that the piece learns only a part of it.",
  }),
  "source.x": param.number(0.5, {
    ...share,
    label: "Crop across",
    when: isCropped,
    help: "The middle of the crop, from the picture's left edge to its right.",
  }),
  "source.y": param.number(0.5, {
    ...share,
    label: "Crop down",
    when: isCropped,
    help: "The middle of the crop, from the picture's top to its bottom.",
  }),
  "source.auto": param.number(0, {
    ...share,
    label: "Auto levels",
    help: "Fits a dark, pale or dull picture to the whole range of tones and colors.",
  }),
  "source.toning": param.number(0, {
    ...share,
    help: "Gives a gray or nearly gray picture cool shadows and warm lights. A clip in color is left as it is.",
  }),
  "source.black": param.number(0, { ...share, help: "Levels: all that is darker than this becomes black." }),
  "source.white": param.number(1, {
    ...share,
    help: "Levels: all that is lighter than this becomes white. Below black, it makes a negative.",
  }),
  "source.gamma": param.number(1, {
    min: 0.25,
    max: 4,
    scale: "log",
    help: "Levels: above 1 lightens the middle tones, and below 1 darkens them.",
  }),

  "sample.by": param.choice("even", SAMPLING_MODES, {
    label: "Sample by",
    help: "What draws the map toward a place. On a camera or a clip, presence is whoever differs from the empty room.",
  }),
  "sample.relearn": param.trigger({
    label: "Learn the room",
    when: (values) => values["sample.by"] === "presence",
    help: "Takes what the camera sees now to be the empty room.",
  }),
  "sample.auto": param.number(0, {
    ...share,
    label: "Auto tones",
    when: uneven,
    help: "Spreads the tones of a dark, pale or busy picture, so that its large shapes draw the map.",
  }),
  "sample.low": param.number(0, {
    ...share,
    when: uneven,
    help: "Tones below this draw no more than the floor.",
  }),
  "sample.high": param.number(1, {
    ...share,
    when: uneven,
    help: "Tones above this draw fully. Below the low level, it inverts the tones.",
  }),
  "sample.contrast": param.number(2, {
    min: 0.25,
    max: 8,
    scale: "log",
    when: uneven,
    help: "How much more strong tones draw than weak ones.",
  }),
  "sample.local": param.number(0, {
    ...share,
    label: "Local contrast",
    when: uneven,
    help: "Brings out features against their surroundings, as faces need.",
  }),
  "sample.floor": param.number(0.02, {
    ...share,
    when: uneven,
    help: "How strongly empty places still draw the map.",
  }),

  "fractal.kind": param.choice("mandelbrot", FRACTAL_KINDS, {
    when: fractal,
    help: "The set of zᵖ + c, one of its Julia sets, the Burning Ship, or ridged terrain.",
  }),
  "fractal.power": param.number(5, {
    min: 1.5,
    max: 12,
    when: (values) => fractal(values) && !kind("terrain")(values),
    help: "The p in zᵖ + c. Whole numbers are symmetric, and quicker.",
  }),
  "fractal.angle": param.number(140, {
    min: 0,
    max: 360,
    when: kind("julia"),
    help: "Picks the Julia set by walking around the edge of the Mandelbrot set, in degrees.",
  }),
  "fractal.reach": param.number(1.02, {
    min: 0.5,
    max: 1.5,
    when: kind("julia"),
    help: "Below 1 the Julia set is solid; above, it breaks into lace and then dust.",
  }),
  "fractal.seed": param.int(1, { min: 1, max: 999, when: kind("terrain"), help: "Picks the terrain." }),
  "fractal.palette": param.choice("ember", Object.keys(PALETTES) as Palette[], {
    when: fractal,
    help: "The colors, from the plain over the rim to the crater's floor.",
  }),
  "fractal.x": param.number(0, { min: -2, max: 2, when: fractal, help: "Pans the view to the right." }),
  "fractal.y": param.number(0, { min: -2, max: 2, when: fractal, help: "Pans the view down." }),
  "fractal.zoom": param.number(1, {
    min: 0.5,
    max: 1000,
    scale: "log",
    when: fractal,
    help: "Magnifies the middle of the view.",
  }),
  "fractal.turn": param.number(0, {
    min: -180,
    max: 180,
    when: fractal,
    help: "Turns the view, in degrees.",
  }),
  "fractal.drift": param.number(0, {
    ...share,
    when: fractal,
    help: "How far the shape wanders over time. At 0 it stands still.",
  }),
  "fractal.period": param.number(60, {
    min: 10,
    max: 600,
    scale: "log",
    when: (values) => fractal(values) && values["fractal.drift"] !== 0,
    help: "Seconds until the drift is back where it began.",
  }),
  "fractal.detail": param.int(960, {
    min: 240,
    max: 2048,
    when: fractal,
    help: "Pixels along the long side. Fewer are quicker to pan and drift.",
  }),

  "text.words": param.text("SOM", {
    featured: true,
    when: text,
    help: "The words. They wrap to fill the frame, unless you break the lines with \\n.",
  }),
  "text.font": param.media("spartan", {
    accepts: "font",
    options: [],
    when: text,
    help: "The bundled font, or your own TTF, OTF, TTC, WOFF or WOFF2.",
  }),
  "text.weight": param.choice("default", WEIGHT_NAMES, {
    when: (values) => text(values) && values["text.font"] !== "spartan",
    help: "How heavy the letters of a variable font or a collection are.",
  }),
  "text.size": param.number(0.84, {
    min: 0.1,
    max: 1,
    when: text,
    help: "How much of the frame the words fill.",
  }),
  "text.spacing": param.number(0.1, {
    min: -0.05,
    max: 0.6,
    when: text,
    help: "Room between letters, which keeps a map from running them together.",
  }),
  "text.align": param.choice("center", ALIGNMENTS, {
    when: text,
    help: "How the lines sit under one another.",
  }),
  "text.from": param.color("#ff7554", {
    label: "Left color",
    when: text,
    help: "The color that the letters start in.",
  }),
  "text.to": param.color("#a184f5", {
    label: "Right color",
    when: text,
    help: "The color that the letters end in.",
  }),
  "text.ground": param.color("#eadfc8", {
    when: (values) => text(values) && !values["text.clear"],
    help: "The color behind the letters.",
  }),
  "text.clear": param.boolean(false, {
    label: "Clear ground",
    when: text,
    help: "Leaves the ground out, so that the map learns the letters alone.",
  }),

  "brush.down": param.boolean(false, {
    help: "The brush is on the source, and attracts the map. The pointer sets this.",
  }),
  "brush.x": param.number(0.5, { ...share, when: painting, help: "Where the brush is, from left to right." }),
  "brush.y": param.number(0.5, { ...share, when: painting, help: "Where the brush is, from top to bottom." }),
  "brush.size": param.number(0.08, {
    min: 0.01,
    max: 0.5,
    scale: "log",
    help: "The brush's radius, as a share of the source's long side.",
  }),
  "brush.strength": param.number(0.35, { ...share, help: "The share of all samples that the brush takes." }),
};
