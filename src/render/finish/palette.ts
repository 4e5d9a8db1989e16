import { type Lab, toLab, writeLab } from "../../math/color.ts";
import { clamp, lerp } from "../../math/scalar.ts";
import { INK_KEYS, INK_SETS, OWN_INKS } from "../../sketch/params/finish.ts";
import type { Moment } from "../../sketch/run/moment.ts";
import type { Media } from "../../sources/media.ts";
import { rasterOf } from "../../sources/picture.ts";
import { reduceColors } from "../svg/pens.ts";

/** The cells along each side of a palette's table. */
export const TABLE_SIDE = 25;
/** The lightness of a dark ground and of paper, which become exactly the darkest ink and the lightest. */
const [DARK, LIGHT] = [0.17, 0.95];
/** How strongly a color prefers the inks of its own hue. */
const HUE_PULL = 260;
const [PICTURE_INKS, SAMPLES] = [8, 4096];

const samples = new WeakMap<Media, Lab[]>();
const pictureInks = new WeakMap<Media, Lab[]>();

/** Colors from all over the opaque parts of a picture. */
export function colorsOf(picture: Media): Lab[] {
  if (samples.has(picture)) return samples.get(picture)!;
  const { rgba } = rasterOf(picture);
  const colors: Lab[] = [];
  for (let i = 0; i < SAMPLES; i++) {
    // Steps of the golden ratio fall in no pattern on the rows.
    const at = 4 * Math.floor((((i * 0.618033988749895) % 1) * rgba.length) / 4);
    if (rgba[at + 3] < 128) continue;
    colors.push([0, 0, 0]);
    writeLab(rgba[at], rgba[at + 1], rgba[at + 2], colors.at(-1)!);
  }
  samples.set(picture, colors);
  return colors;
}

/** The means of the main groups of colors, which all lie toward the middle, and so also a dark one and a light one. */
function mainColors(colors: Lab[]): Lab[] {
  const sorted = colors.toSorted((one, other) => one[0] - other[0]);
  const count = Math.ceil(sorted.length / 50);
  const ends = [sorted.slice(0, count), sorted.slice(-count)].flatMap((end) => reduceColors(end, 1));
  return [...reduceColors(colors, PICTURE_INKS), ...ends];
}

/** The inks of a moment's palette. There are none if it has no palette. */
export function inksOf({ values, library }: Moment): Lab[] {
  const name = String(values["finish.palette"]);
  if (name === "none" || values["finish.mix"] === 0) return [];
  if (name === OWN_INKS)
    return INK_KEYS.slice(0, Number(values["finish.inks"])).map((key) => toLab(String(values[key])));
  if (Object.hasOwn(INK_SETS, name)) return INK_SETS[name].map(toLab);
  const picture = library.get(name);
  if (picture?.kind !== "picture" || colorsOf(picture).length === 0) return [];
  if (!pictureInks.has(picture)) pictureInks.set(picture, mainColors(colorsOf(picture)));
  return pictureInks.get(picture)!;
}

/**
 * A color as a mixture of inks, which are sorted by lightness. It keeps its place between dark and light. Every pair
 * of inks that can make that tone has a say: most those that lie close together, and nearest to the color's hue.
 */
function inInks([lightness, a, b]: Lab, inks: readonly Lab[]): Lab {
  const [darkest, lightest] = [inks[0], inks.at(-1)!];
  const tone = lerp(darkest[0], lightest[0], clamp((lightness - DARK) / (LIGHT - DARK)));
  if (tone <= darkest[0] || tone >= lightest[0]) return lightness < 0.5 ? darkest : lightest;
  let [total, sumA, sumB] = [0, 0, 0];
  for (const low of inks) {
    for (const high of inks) {
      if (low[0] > tone || high[0] <= tone) continue;
      const t = (tone - low[0]) / (high[0] - low[0]);
      const [mixA, mixB] = [lerp(low[1], high[1], t), lerp(low[2], high[2], t)];
      const weight =
        ((t * (1 - t) + 1e-6) * Math.exp(HUE_PULL * (a * mixA + b * mixB))) / (high[0] - low[0] + 0.1) ** 6;
      total += weight;
      sumA += weight * mixA;
      sumB += weight * mixB;
    }
  }
  return [tone, sumA / total, sumB / total];
}

let cells: Lab[] | undefined;

/** For each cell of the sRGB cube, red first: its OKLab color in these inks, and a fourth number that is unused. */
export function paletteTable(inks: readonly Lab[]): Float32Array {
  const level = (i: number): number => Math.round((255 * (Math.floor(i) % TABLE_SIDE)) / (TABLE_SIDE - 1));
  cells ??= Array.from({ length: TABLE_SIDE ** 3 }, (_, i) => {
    const color: Lab = [0, 0, 0];
    writeLab(level(i), level(i / TABLE_SIDE), level(i / TABLE_SIDE ** 2), color);
    return color;
  });
  const sorted = inks.toSorted((one, other) => one[0] - other[0]);
  const table = new Float32Array(4 * cells.length);
  cells.forEach((color, i) => table.set(inInks(color, sorted), 4 * i));
  return table;
}
