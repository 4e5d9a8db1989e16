import { PATCH_GLSL } from "somscape";
import type { TypePage, Printing } from "./page.ts";
import { plainSorts, SIZES } from "./type.ts";

/** Finds the sort at a point and the letter's form there, and hands them to a `print`. */
const PRESS = `${PATCH_GLSL}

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

  vec2 t = 2.0 * q - 1.0;
  mat4 letter = mat4(part(sort, 0), part(sort, 1), part(sort, 2), part(sort, 3));
  vec4 u = terms(t.x), along = letter * terms(t.y);
  float form = dot(u, along);
  vec2 slope = 2.0 * vec2(dot(termSlopes(t.x), along), dot(u, letter * termSlopes(t.y)));

  // Larger sorts have room for more stripes.
  float stripes = bands * pow(side * across, 0.62) * 0.5;
  float level = form * stripes + flow;
  float blur = length(slope) * stripes * fine / side + 1e-5;
  vec4 contrast = part(sort, 5);
  vec2 near = min(q, 1.0 - q) * side / fine;
  float space = gutter * sqrt(side / across) / fine;
  vec2 inside = clamp(near - space + 0.5, 0.0, 1.0) + clamp(0.5 - near - space, 0.0, 1.0);
  float cover = contrast.w * inside.x * inside.y;
  return print(color.xyz, contrast.xyz, 1.4 * vec2(letter[0].y, letter[1].x), form, level, stripes, blur) * vec4(1, 1, 1, cover);
}`;

/** Flat stripes of the patch's own colors, every second one a little apart in hue. */
const color = `
vec4 print(vec3 color, vec3 contrast, vec2 hue, float form, float level, float stripes, float blur) {
  float cut = floor(level + 0.5);
  float above = clamp((level - cut) / blur + 0.5, 0.0, 1.0);
  float odd = mix(1.0 - mod(cut, 2.0), mod(cut, 2.0), above) * 2.0 - 1.0;
  float stripe = clamp((cut - 0.5 + above - flow) / stripes, -1.5, 1.5);
  color += contrast * stripe;
  // Black and white are drawn in a little, to leave room for stripes.
  color.x = mix(color.x, 0.6, 0.14 * bold) + bold * (0.085 * odd + 0.015 * stripe);
  color.yz = 1.2 * color.yz + bold * odd * 0.022 * hue;
  return vec4(color, 1);
}${PRESS}`;

/** Stripes of one ink, as wide as the picture is dark, or as it is light if the ink is. */
const ink = `
vec4 print(vec3 color, vec3 contrast, vec2 hue, float form, float level, float stripes, float blur) {
  float tone = smoothstep(0.1, 0.95, color.x + contrast.x * clamp(form, -1.5, 1.5));
  float wide = mix(pen.x < ground.x ? 1.0 - tone : tone * tone * 0.8, 0.5, 0.2 * bold);
  float away = abs(fract(0.5 * level) - 0.5) * 2.0;
  return vec4(pen, mix(clamp((wide - away) / blur + 0.5, 0.0, 1.0), wide, smoothstep(0.4, 1.0, blur)));
}${PRESS}`;

/** Prints the picture in striped blocks, with the alphabet as a strip under it. */
export function printPage(
  { som, shown, alphabet, page: [wide, high] }: TypePage,
  { params, paint, cycle }: Printing,
): void {
  const { across, bands, bold, ground, key } = params;
  const style = { flow: 2 * cycle(16), pen: params.ink, bands, bold, ground };
  // The page shrinks to make room for the key.
  const room = (key * wide * (som.height + 0.8)) / som.width;
  const scale = high / (high + room);
  const [width, height] = [wide * scale, high * scale];
  const [left, top] = [(1 - width) / 2, (1 - high) / 2];
  paint.field({
    shader: params.print === "ink" ? ink : color,
    bounds: { left, top, width, height },
    inputs: {
      ...style,
      sorts: { width: 6 * across, height: 21 * across, data: shown },
      page: [wide, high],
      across,
      sizes: SIZES,
      gutter: 0.04 * params.gutter,
    },
  });
  if (key === 0) return;
  const strip = som.height / som.width;
  paint.field({
    shader: ink,
    bounds: { left, top: top + height + (0.8 * width) / som.width, width, height: strip * width },
    inputs: {
      ...style,
      bands: 2.2,
      sorts: { width: 6 * som.width, height: som.height, data: plainSorts(alphabet, key) },
      page: [1, strip],
      across: som.width,
      sizes: 1,
      gutter: 0.11,
    },
  });
}
