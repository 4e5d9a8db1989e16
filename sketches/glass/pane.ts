// A pane from close by: handblown glass with seeds and streaks, a chipped bevel, and the picture bent through it.

import { type CloseUp, type Fans, scratch } from "somscape";
import type { Glass } from "./splits.ts";

const DETAIL = 1 / 2400;

const PANE = `
/** The light that one layer of bubbles adds or takes, with one in some of the cells of this size. */
float seeds(vec2 at, float size) {
  vec2 cell = floor(at / size);
  float luck = chance(cell + 3.0), r = mix(0.05, 0.2, luck * luck);
  vec2 q = (at / size - cell - 0.25 - 0.5 * vec2(chance(cell), chance(cell + 7.0))) / r;
  float d = length(q), soft = pixel / (r * size), inside = clamp((1.0 - d) / soft + 0.5, 0.0, 1.0);
  float rim = smoothstep(0.55, 1.0, d), side = dot(q, vec2(0.6, 0.8));
  float spark = smoothstep(0.3 + soft, 0.1, length(q + vec2(0.26, 0.34)));
  return step(0.68, chance(cell + 19.0)) * inside * (0.04 + rim * (0.3 * side - 0.12) + 0.45 * spark) * smoothstep(1.2, 0.4, soft);
}

// q is the place from the pane's middle, the pane's own chance number, and 0 at its middle to 1 at its rim.
vec4 shade(vec4 q, vec3 lab) {
  vec2 outward = vec2(dFdx(q.w), dFdy(q.w));
  float toRim = (1.0 - q.w) / (length(outward) + 1e-9) * pixel;
  outward = normalize(outward.x * dFdx(p) + outward.y * dFdy(p) + 1e-15);
  float angle = 9.0 * q.z;
  vec2 own = q.xy + 0.3 * q.z + 0.4, rolled = mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * own;

  // Streaks from the blowing, which gather the light into threads.
  vec2 swirl = vec2(noise(rolled * 130.0), noise(rolled * 130.0 + 31.0)) - 0.5;
  vec2 flow = rolled * vec2(70, 520) + 3.2 * swirl + 0.5 * noise(rolled * 480.0);
  float ream = noise(flow) - 0.5, ridge = 1.0 - abs(2.0 * noise(flow * 1.7 + 5.0) - 1.0);
  float fine = (noise(flow * vec2(2, 9)) - 0.5) * smoothstep(0.7, 2.0, 0.0002 / pixel);
  float light = 0.14 * ream + 0.1 * (pow(ridge, 9.0) - 0.2) + 0.022 * fine;
  light += seeds(own, 0.0021) + 0.8 * seeds(own + 0.5, 0.0008);

  // The edge is chipped in shells, each of which catches the light its own way.
  float chip = noise(own * 900.0), bevel = 0.00035 + 0.0008 * chip * chip;
  float onBevel = clamp((bevel - toRim) / pixel + 0.5, 0.0, 1.0);
  float shell = sin(16.0 * toRim / bevel) * smoothstep(4.0, 12.0, bevel / pixel);
  float facing = dot(outward, vec2(-0.6, -0.8));
  light += onBevel * (0.16 * facing + 0.16 * (chip - 0.45) + 0.025 * shell);
  light -= 0.06 * exp(-toRim / 0.0015);

  vec2 bent = p + 0.002 * swirl + 0.0007 * ream + onBevel * 0.004 * outward;
  light += backlight * 0.3 * (sourceColor(bent).x - sourceColor(p - q.xy).x);
  vec3 color = vec3(lab.x + light * (0.45 + lab.x), lab.yz * clamp(1.05 - 1.3 * light, 0.3, 1.4));
  return vec4(color, mix(1.0, clamp(toRim / pixel, 0.0, 1.0), parted));
}`;

/** From close by, a facet's bright edge is only a glint, and the pane's own bevel shows through it. */
export const EDGE: CloseUp = {
  shader: `
vec4 shade(vec2 q, vec3 lab) {
  return vec4(lab.x + 0.15, lab.yz, 0.6 * exp(-14.0 * q.y * q.y) * noise(vec2(2.0 * q.x, 0)) + 0.15 * smoothstep(1.0, 0.0, abs(q.y)));
}`,
  detail: DETAIL,
};

const LEAD = `
vec4 shade(vec2 q, vec3 lab) {
  float y = clamp(q.y, -1.0, 1.0), dent = noise(p * 900.0) + 0.5 * noise(p * 3100.0) - 0.75;
  vec3 normal = normalize(vec3(y * across + 0.22 * dent, sqrt(1.0 - 0.95 * y * y)));
  float lit = max(dot(normal, vec3(-0.36, -0.5, 0.79)), 0.0);
  float light = metal * (0.1 * lit * lit + 0.24 * pow(lit, 30.0) - 0.02);
  return vec4(lab.x + light, lab.y, lab.z - 0.04 * light, (1.0 - abs(q.y)) * radius / pixel + 0.5);
}`;

/** The close-up of the lead, from plain ground to a rounded strip of `metal`. */
export const leadOf = (metal: number): CloseUp => ({ shader: LEAD, detail: DETAIL, inputs: { metal } });

/** The close-up of some panes. Those that are `parted` have smooth edges of their own. */
export function paneOf(
  { points, owners, bearings }: Fans,
  { sites, quirks }: Glass,
  inputs: Record<"backlight" | "parted", number>,
): CloseUp {
  const data = scratch(4 * owners.length);
  for (let i = 0; i < owners.length; i++) {
    const pane = owners[i];
    data[4 * i] = points[2 * i] - sites[2 * pane];
    data[4 * i + 1] = points[2 * i + 1] - sites[2 * pane + 1];
    data[4 * i + 2] = quirks[4 * pane];
    data[4 * i + 3] = bearings[2 * i] || bearings[2 * i + 1] ? 1 : 0;
  }
  return { shader: PANE, detail: DETAIL, data, inputs };
}
