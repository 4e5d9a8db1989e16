import { clamp, impactsIn, lerp, smoothstep, toLab, wave } from "somscape";
import { ALONE } from "./deal.ts";
import { flashesOf, placeAlphabet } from "./key.ts";
import type { TypePage, Printing } from "./page.ts";
import { createPen } from "./pen.ts";
import { COLOR, CONTRAST, layOut, SORT, TERMS } from "./type.ts";

/** The color of a letter that has just been struck. */
const STRUCK = toLab("#fb4a1e");

/** The picture's own light, dimmed, on the parts of the page where letters have landed. */
const GLOW = `
vec4 shade(vec2 p) {
  vec2 place = within(p) * page, at = place + 0.5 - 0.5 * page;
  vec4 color = vec4(0);
  for (int i = 0; i < 4; i++) color += 0.25 * sourceColor(at + 0.0022 * (vec2(i & 1, i >> 1) * 2.0 - 1.0));
  vec2 edge = smoothstep(0.0, 0.02, min(place, page - place));
  float shows = glow * edge.x * edge.y * smoothstep(0.5, 1.0, textureLod(landed, place, 0.0).x);
  // It fades toward the margins, where the large letters stand on the dark.
  vec2 away = 2.0 * within(p) - vec2(1, 0.9);
  shows *= 1.0 - 0.75 * smoothstep(0.25, 1.0, dot(away, away));
  return vec4(mix(0.3 + 0.7 * color.x, color.x * (0.72 + 0.03 * color.x), night), 1.1 * color.yz, shows * color.w);
}`;

/** How much of each sort shows, from 0 to 1. One gives way as the four smaller ones that lie in it land. */
function showing({ shown, dealt: { flown } }: TypePage, across: number) {
  const layout = layOut(across);
  const covered = new Float32Array(layout.length);
  const sorts: number[] = [];
  const shares: number[] = [];
  for (let sort = layout.length - 1; sort >= 0; sort--) {
    if (flown[sort] === 0) continue;
    const { parent } = layout[sort];
    if (parent >= 0) covered[parent] += smoothstep(0.6, 1, flown[sort]) / 4;
    const share = shown[SORT * sort + CONTRAST + 3] * (1 - smoothstep(0.2, 1, covered[sort]));
    if (share < 0.02) continue;
    sorts.push(sort);
    shares.push(share);
  }
  return { layout, sorts: sorts.reverse(), shares: shares.reverse() };
}

/** Writes the alphabet, and the picture in letters that have flown from it. */
export function writePage(state: TypePage, { params, paint, view, heat, cycle }: Printing): void {
  const { som, shown, alphabet, page, dealt } = state;
  const { bold, glow, gutter, key, strikes } = params;
  const [wide, high] = page;
  const scale = high / (high + (key * wide * (som.height + 0.6)) / som.width);
  const [left, top] = [(1 - wide * scale) / 2, (1 - high) / 2];
  const strip = { top: top + scale * (high + (0.6 * wide) / som.width), width: wide * scale };
  const letters = placeAlphabet(som, view, strip, clamp((ALONE + 0.02 - heat) / 0.16));
  const flashes = flashesOf(state, strikes);
  const [ink, night, phase] = [toLab(params.ink), toLab(params.ground)[0] < 0.5, cycle(7)];
  const { layout, sorts, shares } = showing(state, params.across);
  const ages = new Float32Array(som.size);
  for (const { node, age } of impactsIn(state.impacts)) ages[node] = age;
  const points = new Float32Array(2 * sorts.length);
  const { hand, write, lines } = createPen(Math.ceil(1.2 * sorts.length) + som.size);

  letters.forEach(({ x, y, side, moved }, node) => {
    const grown = lerp(1, Math.min(1, 2 * key), moved) * (1 + 0.2 * flashes[node]);
    Object.assign(hand, { x, y, side: side * grown, weight: 0.11 + 0.04 * moved });
    hand.ink.set(ink.map((channel, i) => lerp(channel, STRUCK[i], flashes[node])));
    if (grown > 0) write(alphabet, TERMS * node);
  });

  /** Writes a sort's letter some share of the way from a node to its place on the page. */
  function fly(i: number, node: number, share: number, side: number, weight: number): void {
    const from = letters[node];
    const flown = smoothstep(0, 1, share);
    const sway = 0.03 * side * wave(phase + 1.4 * points[2 * i] + 2.2 * points[2 * i + 1]);
    hand.x = lerp(from.x, points[2 * i], flown * flown) + sway;
    hand.y = lerp(from.y, points[2 * i + 1], flown);
    hand.side = lerp(from.side, side * (1.05 - 0.4 * gutter), flown);
    hand.weight = bold * weight * Math.min(1, 5 * share);
    write(shown, SORT * sorts[i]);
  }

  for (let i = 0; i < sorts.length; i++) {
    const sort = sorts[i];
    const place = layout[sort];
    const node = dealt.nodes[sort];
    const side = shares[i] * scale * place.side;
    const tone = shown[SORT * sort + COLOR];
    points[2 * i] = left + scale * (place.x + place.side / 2);
    points[2 * i + 1] = top + scale * (place.y + place.side / 2);
    hand.ink[0] = lerp(
      night ? 0.3 + tone * (1.05 - 0.33 * tone) : 0.05 + 0.7 * tone,
      ink[0],
      0.3 * flashes[node],
    );
    for (let k = 1; k < 3; k++) hand.ink[k] = 1.35 * shown[SORT * sort + COLOR + k];
    // Shadows are blue, where they would be gray.
    hand.ink[2] -= 0.04 * (1 - tone) * (1 - tone);
    const weight =
      (0.085 + 0.11 * smoothstep(0.15, 0.85, night ? tone : 1.1 - tone)) * (0.95 + 0.17 * place.size);
    fly(i, dealt.origins[sort], dealt.flown[sort], side, weight);

    // A struck letter sends fresh copies to some of its places.
    if (ages[node] === 0 || dealt.flown[sort] < 1) continue;
    const luck = (sort * 0.618034) % 1;
    const sent = luck < 0.6 * strikes ? 1.5 * ages[node] - 0.8 * luck : 0;
    if (sent > 0 && sent < 1) fly(i, node, sent, side, weight * Math.min(1, 8 - 8 * sent));
  }
  const { across } = params;
  const landed = { width: across, height: across, data: dealt.flown.subarray(0, across * across) };
  if (glow > 0)
    paint.field({
      shader: GLOW,
      bounds: { left, top, width: scale * wide, height: scale * high },
      inputs: {
        landed,
        page: [wide, high],
        glow: glow * smoothstep(0, 0.5, 0.6 - heat),
        night: Number(night),
      },
    });
  paint.lines(lines());
}
