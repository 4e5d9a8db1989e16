import { defaultsOf, param, type Params, readValue, type Value, type Values } from "./param.ts";

/** Sets of inks that `finish.palette` offers by name. */
export const INK_SETS: Readonly<Record<string, readonly string[]>> = {
  cyanotype: ["#06183d", "#12508f", "#79b1d6", "#f2f3ea"],
  sepia: ["#1c110b", "#6b4026", "#c79a66", "#f6ecd6"],
  riso: ["#1d2360", "#0a7ac2", "#ff4f9a", "#ffd92e", "#f8f2e3"],
  neon: ["#05020f", "#3d13a8", "#ff1f8f", "#12d9f5", "#ffffff"],
  ember: ["#090304", "#7a0f1c", "#f0541a", "#ffc24a", "#fffbe8"],
};

/** The palette that holds the artist's own inks. */
export const OWN_INKS = "inks";
const INKS = ["#14213d", "#e4572e", "#f5efe0", "#2a9d8f", "#f2b134"];
export const INK_KEYS = INKS.map((_, i) => `finish.ink.${i + 1}`);

const share = { min: 0, max: 1 };
const usesOwnInks = (values: Values): boolean => values["finish.palette"] === OWN_INKS;

/** What is done to the whole picture once its layers are drawn. */
export const finishParams: Params = {
  "finish.exposure": param.number(0, {
    min: -3,
    max: 3,
    help: "In stops: 1 doubles the light, and -1 halves it.",
  }),
  "finish.contrast": param.number(1, {
    min: 0.25,
    max: 4,
    scale: "log",
    help: "Spreads the tones about middle gray. Black and white stay as they are.",
  }),
  "finish.saturation": param.number(1, { min: 0, max: 3, help: "0 is gray, and 1 leaves the colors alone." }),
  "finish.palette": param.media("none", {
    accepts: "picture",
    options: ["none", OWN_INKS, ...Object.keys(INK_SETS)],
    help: "Makes the picture from your own inks, from a named set, or from the colors of another picture.",
  }),
  "finish.inks": param.int(3, {
    min: 2,
    max: INKS.length,
    when: usesOwnInks,
    help: "How many inks there are.",
  }),
  ...Object.fromEntries(
    INK_KEYS.map((key, i) => [
      key,
      param.color(INKS[i], {
        label: `Ink ${i + 1}`,
        when: (values) => usesOwnInks(values) && i < Number(values["finish.inks"]),
        help: "One of the inks, in any order. Count the paper as one.",
      }),
    ]),
  ),
  "finish.mix": param.number(1, {
    ...share,
    label: "Palette mix",
    when: (values) => values["finish.palette"] !== "none",
    help: "0 keeps the piece's colors, and 1 has only the palette's.",
  }),
  "finish.bloom": param.number(0, { ...share, help: "How strongly the light parts glow." }),
  "finish.trails": param.number(0, { min: 0, max: 2, help: "Seconds for which moving marks leave a trail." }),
  "finish.grain": param.number(0, { ...share, help: "Film grain, which changes 24 times a second." }),
};

/** Setting this to a look's name sets the whole finish, as `preset` does for a piece. */
export const LOOK = "finish.look";

const LOOKS: Readonly<Record<string, Values>> = {
  none: {},
  film: { contrast: 1.2, saturation: 0.85, bloom: 0.2, grain: 0.4 },
  glow: { exposure: 0.2, saturation: 1.25, bloom: 0.65 },
  noir: { exposure: 0.2, contrast: 1.5, saturation: 0, bloom: 0.15, grain: 0.55 },
  cyanotype: { palette: "cyanotype", grain: 0.25 },
  riso: { palette: "riso", saturation: 1.6, contrast: 1.15, grain: 0.5 },
  club: { palette: "neon", exposure: -0.6, saturation: 1.6, contrast: 1.2, bloom: 0.5, trails: 0.5 },
};
export const lookParam = param.choice("none", Object.keys(LOOKS));

/** What choosing a look sets: all of the finish but the artist's own inks. */
export function lookValues(name: Value): Values {
  const look = Object.entries(LOOKS[String(readValue(LOOK, lookParam, name))]);
  return Object.fromEntries([
    ...Object.entries(defaultsOf(finishParams)).filter(([key]) => !key.startsWith("finish.ink")),
    ...look.map(([key, value]) => [`finish.${key}`, value]),
  ]);
}
