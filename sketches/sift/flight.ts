import { type Grid, SINE_GLSL } from "somscape";
import type { Placement } from "./sorting.ts";

const grids = new WeakMap<Uint32Array, Grid>();

/** Each pixel's goal as a column and a line, for the shader. */
export function gridOf({ width, height, nodes }: Placement): Grid {
  const known = grids.get(nodes);
  if (known) return known;
  const data = new Float32Array(2 * nodes.length);
  for (let pixel = 0; pixel < nodes.length; pixel++) {
    data[2 * pixel] = nodes[pixel] % width;
    data[2 * pixel + 1] = Math.floor(nodes[pixel] / width);
  }
  return grids.set(nodes, { width, height, data, fixed: true }).get(nodes)!;
}

/** A pixel's flight: from home into a ribbon of like colors, which then flattens onto the goal. */
export const FLIGHT = `${SINE_GLSL}
vec2 home;
float aloft, sheen;

vec2 goalIn(sampler2D grid, vec2 uv) {
  vec2 size = vec2(textureSize(grid, 0));
  return (texelFetch(grid, ivec2(uv * size), 0).xy + 0.5) / size;
}

/** Waves from the finest to the widest, which squeeze loose pixels into threads and curl them. */
vec2 blow(vec2 p, float strength) {
  float size = 0.011;
  for (int i = 0; i < 7; i++) {
    vec2 along = vec2(cos(2.4 * float(i) + 0.9), sin(2.4 * float(i) + 0.9));
    float wave = dot(p - 0.5, along) / size + (i % 2 == 0 ? phase : -phase) + 1.3 * float(i);
    p += strength * size * (0.7 * along * sine(wave) + 0.8 * vec2(-along.y, along.x) * cosine(wave));
    size *= 1.45;
  }
  return p;
}

vec3 place(vec2 uv) {
  vec2 count = vec2(textureSize(latest, 0));
  float luck = chance(floor(uv * count));
  vec2 goal = mix(goalIn(before, uv), goalIn(latest, uv), glide);
  home = stage.xy + uv * stage.zw;

  // The goal is cut into strips, and each strip is a ribbon that waves and twists.
  float strip = floor(goal.y * ribbons), middle = (strip + 0.5) / ribbons;
  float turn = 0.55 * middle + 0.3 * goal.x + 0.13 * uv.x + 0.02 * luck;
  float gathered = smoothstep(0.0, 1.0, (away / 0.68 - stagger * turn) / (1.0 - stagger));
  float loose = 1.0 - smoothstep(0.0, 1.0, ((away - 0.62) / 0.38 - 0.6 * stagger * goal.x) / (1.0 - 0.6 * stagger));
  float curve = loose * min(swirl, 1.0);
  float twist = curve * (1.25 * sine(5.0 * goal.x + 2.1 * strip - phase) + 1.1 * sine(11.0 * goal.x + 0.9 * strip - 2.0 * phase));
  float across = (goal.y - middle) * (1.0 - 0.12 * curve);
  float sway = 0.13 * sine(5.5 * goal.x - phase + 2.6 * middle) + 0.06 * sine(9.0 * goal.x + phase + 7.0 * middle)
    + 0.3 / (ribbons + 4.0) * sine(7.0 * goal.x + 2.4 * strip - 2.0 * phase);
  vec2 ribbon = vec2(
    goal.x + 0.35 * across * sine(twist) + 0.04 * curve * sine(2.4 * strip + phase),
    0.5 + (middle - 0.5) * (1.0 - 0.2 * curve) + across * cosine(twist) + loose * swirl * sway);
  sheen = gathered * sine(twist) * (0.4 + 1.2 * across * ribbons * cosine(twist));

  float flying = 4.0 * gathered * (1.0 - gathered);
  float blown = 0.7 * wind * wind;
  aloft = min(max(flying * min(2.0 * swirl, 1.0), blown), 1.0);
  vec2 p = stage.xy + mix(uv, ribbon, gathered) * stage.zw;
  // Even at rest the pixels sway a little, except at the edges.
  vec2 inside = mix(uv, goal, gathered);
  p += 0.002 * min(swirl, 1.0) * sine(3.14159 * inside.x) * sine(3.14159 * inside.y)
    * vec2(sine(11.0 * p.y + 2.0 * phase), sine(11.0 * p.x - 2.0 * phase + 1.5));
  p = blow(p + 0.006 * blown * (vec2(luck, fract(97.0 * luck)) - 0.5), 0.8 * swirl * flying + blown);
  return vec3(p, max(stage.z / count.x, stage.w / count.y) * (1.0 - 0.45 * aloft));
}`;

/** A pixel has its own color. Only while it is off the ground does light fall on it. */
export const PIXEL = `
vec4 shade(vec2 uv, vec2 p) {
  vec4 color = sourceColor(home);
  color.x += 0.16 * sheen + 0.14 * aloft * step(ground.x, 0.5) * (1.0 - color.x);
  color.yz *= 1.0 + 0.3 * aloft;
  return vec4(color.xyz, color.w * mix(6.0, 2.6, aloft));
}`;
