import { type Bounds, readPatch, type Source } from "somscape";

/** A letter is 16 waves. */
export const WAVES = 16;
/** Sizes of type, each half the last. */
export const SIZES = 3;
/** A sort, one piece of type, is its letter, its color and how far it has opened, and its contrast. */
export const SORT = 24;
export const [COLOR, OPEN, CONTRAST] = [16, 19, 20];

/** How many sorts there are: all sizes, each on a square grid, one after another. */
export const countSorts = (across: number): number => 21 * across * across;

/** The page: as many whole large sorts as come nearest to the bounds. */
export function pageOf({ width, height }: Bounds, across: number): Bounds {
  const [wide, high] = [width, height].map((side) => Math.max(1, Math.round(side * across)) / across);
  return { left: (1 - wide) / 2, top: (1 - high) / 2, width: wide, height: high };
}

/** A sort's corner on the page, its side, and the larger sort that it lies in, if any. */
export function locate(sort: number, across: number) {
  let [first, columns] = [0, across];
  for (; sort >= first + columns * columns; columns *= 2) first += columns * columns;
  const column = (sort - first) % columns;
  const row = Math.floor((sort - first) / columns);
  const parent =
    first === 0 ? -1 : first - (columns * columns) / 4 + ((row >> 1) * columns) / 2 + (column >> 1);
  return { x: column / columns, y: row / columns, side: 1 / columns, parent };
}

/** Brings a letter's waves to a deviation of 1, so that its form counts and not its contrast. */
export function embolden(waves: Float32Array): void {
  let squares = 1e-9;
  for (let k = 1; k < WAVES; k++) squares += waves[k] * waves[k] * (k & 3 && k >> 2 ? 0.25 : 0.5);
  for (let k = 1; k < WAVES; k++) waves[k] /= Math.sqrt(squares);
}

/** Reads a patch as a letter, with its bends raised by `curl` and its finest waves, which are mostly grain, lowered. */
export function readLetter(source: Source, x: number, y: number, side: number, curl: number) {
  const patch = readPatch(source, x, y, side);
  for (let k = 1; k < WAVES; k++) {
    const [i, j] = [k & 3, k >> 2];
    patch.waves[k] *= (1 + curl * (i + j - 1)) * (i === 3 || j === 3 ? 0.25 : 1);
  }
  embolden(patch.waves);
  return patch;
}

/** Letters as sorts of middle gray, for the key. */
export function plainSorts(letters: Float32Array, opacity: number): Float32Array {
  const sorts = new Float32Array((SORT * letters.length) / WAVES);
  for (let from = 0, at = 0; from < letters.length; from += WAVES, at += SORT) {
    sorts.set(letters.subarray(from, from + WAVES), at);
    sorts.set([0.52, 0, 0, 1, 0, 0, 0, opacity], at + COLOR);
  }
  return sorts;
}

const PRESS = `
vec4 part(int sort, int i) {
  int at = 6 * sort + i, wide = textureSize(sorts, 0).x;
  return texelFetch(sorts, ivec2(at % wide, at / wide), 0);
}

vec4 shade(vec2 p) {
  vec2 place = clamp(within(p), 0.0, 0.99999) * page;
  // A pixel's size on the page.
  float fine = (within(vec2(pixel)) - within(vec2(0))).x * page.x;
  // The smallest sort that has opened this far is the one that shows.
  int sort = 0;
  vec2 q;
  float side, first = 0.0, columns = across;
  vec4 color = vec4(0);
  for (int size = 0; size < int(sizes); size++) {
    vec2 cell = floor(place * columns), here = place * columns - cell;
    int next = int(first + cell.y * columns + cell.x);
    vec4 own = part(next, 4);
    if (size == 0 || max(abs(here.x - 0.5), abs(here.y - 0.5)) < 0.51 * own.w - 0.005) {
      sort = next; q = here; side = 1.0 / columns; color = own;
    }
    first += columns * columns;
    columns *= 2.0;
  }

  vec2 c = cos(3.14159265 * q), s = sqrt(max(1.0 - c * c, 0.0));
  vec4 u = vec4(1, c.x, 2.0 * c.x * c.x - 1.0, c.x * (4.0 * c.x * c.x - 3.0));
  vec4 v = vec4(1, c.y, 2.0 * c.y * c.y - 1.0, c.y * (4.0 * c.y * c.y - 3.0));
  mat4 waves = mat4(part(sort, 0), part(sort, 1), part(sort, 2), part(sort, 3));
  vec4 along = waves * v;
  float form = dot(u, along);
  vec2 slope = 3.14159265 * s * vec2(
    dot(vec4(0, 1, 4.0 * c.x, 12.0 * c.x * c.x - 3.0), along),
    dot(u, waves * vec4(0, 1, 4.0 * c.y, 12.0 * c.y * c.y - 3.0)));

  // Larger sorts have room for more stripes.
  float stripes = bands * sqrt(side * across) * 0.5;
  float level = form * stripes + flow;
  float blur = length(slope) * stripes * fine / side + 1e-5;
  vec4 contrast = part(sort, 5);
  vec2 edge = (min(q, 1.0 - q) * side - gutter * sqrt(side / across)) / fine + 0.5;
  float cover = contrast.w * (gutter > 0.0 ? clamp(min(edge.x, edge.y), 0.0, 1.0) : 1.0);
  return print(color.xyz, contrast.xyz, vec2(waves[0].y, waves[1].x), form, level, stripes, blur) * vec4(1, 1, 1, cover);
}`;

/** Flat stripes of the patch's own colors, every second one a little apart in hue. */
const color = `
vec4 print(vec3 color, vec3 contrast, vec2 hue, float form, float level, float stripes, float blur) {
  float cut = floor(level + 0.5);
  float above = clamp((level - cut) / blur + 0.5, 0.0, 1.0);
  float odd = mix(1.0 - mod(cut, 2.0), mod(cut, 2.0), above) * 2.0 - 1.0;
  float stripe = clamp((cut - 0.5 + above - flow) / stripes, -1.5, 1.5);
  color += contrast * stripe;
  color.x += bold * (0.075 * odd + 0.02 * stripe) + 0.1 * (1.0 - color.x) * (1.0 - color.x);
  color.yz = 1.2 * color.yz + bold * odd * 0.022 * hue;
  return vec4(color, 1);
}${PRESS}`;

/** Stripes of one ink, as wide as the picture is dark, or as it is light if the ink is. */
const ink = `
vec4 print(vec3 color, vec3 contrast, vec2 hue, float form, float level, float stripes, float blur) {
  float tone = smoothstep(0.1, 0.95, color.x + contrast.x * clamp(form, -1.5, 1.5));
  float wide = mix(pen.x < ground.x ? 1.0 - tone : tone, 0.5, 0.3 * bold);
  float away = abs(fract(0.5 * level) - 0.5) * 2.0;
  return vec4(pen, mix(clamp((wide - away) / blur + 0.5, 0.0, 1.0), wide, smoothstep(0.4, 1.0, blur)));
}${PRESS}`;

export const PRINTS = { color, ink };
