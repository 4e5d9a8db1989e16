// A thread from close by: plies twisted together, each of many fibers, with a few that stray.

import { type CloseUp, type Lattice, scratch } from "somscape";

const YARN = `
/** Noise that fades to its mean once its features, this large in source units, are too small to see. */
float grain(vec2 at, float size) {
  return (noise(at) - 0.5) * smoothstep(0.7, 2.0, size / pixel);
}

vec4 shade(vec2 q, vec3 lab) {
  float y = clamp(q.y, -1.0, 1.0), around = asin(y), facing = sqrt(1.0 - y * y);
  float slub = noise(vec2(q.x * 0.9, 3.0));

  // Each ply is a round strand that winds about the thread.
  float wound = q.x * twist + 0.62 * around + 0.5 * slub;
  float ply = floor(wound), within = 2.0 * fract(wound) - 1.0;
  float crown = sqrt(1.0 - 0.92 * within * within);
  vec2 lie = vec2(wound * 9.0 + 1.1 * around, 0.9 * around + 7.3 * mod(ply, 64.0));
  lie.x += 1.3 * noise(lie * vec2(0.25, 1.4));
  float size = min(stride / twist, 2.0 * radius) / 9.0;
  float fiber = grain(lie, size) + 0.7 * grain(lie * vec2(2.7, 1.3) + 11.0, size / 2.7) + 0.45 * grain(lie * vec2(6.1, 2.0), size / 6.1);

  vec2 forward = vec2(across.y, -across.x);
  vec3 normal = normalize(vec3(0.9 * y * across + 0.5 * within * facing * (0.8 * forward + 0.6 * across), facing + 0.12));
  float lit = max(dot(normal, vec3(-0.36, -0.56, 0.75)), 0.0);
  float gleam = pow(max(dot(normal, vec3(-0.19, -0.3, 0.935)), 0.0), 22.0);

  // The picture's finest details, which the thread's own colors are too far apart to hold.
  if (likeness > 0.0) {
    vec2 a = vec2(0.3, 0.12) * stride, b = vec2(-a.y, a.x);
    vec3 broad = (sourceColor(p + a) + sourceColor(p - a) + sourceColor(p + b) + sourceColor(p - b)).xyz / 4.0;
    lab += 0.7 * likeness * (sourceColor(p).xyz - broad);
  }
  float tone = mix(0.64, 1.16, lit) * mix(0.72, 1.05, crown) * (1.0 + 0.2 * fiber);
  float shine = gleam * crown * mix(0.05, 0.2, luster) * max(0.7 + 1.8 * fiber, 0.0);
  // It lies in shadow where it passes under the other set.
  float under = abs(mod(q.x, 2.0) - 1.0);
  tone *= 1.0 - 0.25 * woven * smoothstep(0.6, 0.15, under);
  vec3 color = vec3(lab.x * tone + shine + 0.02 * fiber, lab.yz * mix(1.0, tone, 0.5) * (1.1 - 2.0 * shine));

  float rim = 0.84 + 0.16 * crown + 0.02 * fiber;
  float body = clamp((rim - abs(q.y)) * radius / pixel + 0.5, 0.0, 1.0);
  float hair = 0.0;
  for (float i = 0.0; i < 3.0; i++) {
    float run = q.x * (1.1 + 0.5 * i) + 17.0 * i, path = 3.3 * (noise(vec2(run, i)) - 0.5) + 0.25 * noise(vec2(3.1 * run, i));
    float away = abs(q.y - path) / (length(vec2(dFdx(q.y - path), dFdy(q.y - path))) + 1e-6), wide = 0.00003 / pixel;
    hair = max(hair, clamp(wide + 0.5 - away, 0.0, 1.0) * min(2.0 * wide, 1.0) * smoothstep(0.35, 0.6, noise(vec2(0.8 * run, i + 9.0))));
  }
  hair *= 0.7 * (1.0 - smoothstep(1.3, 1.6, abs(q.y)));
  float cover = max(body, hair);
  return vec4(mix(color, vec3(0.9 * lab.x + 0.15, lab.yz), hair / (cover + 1e-6)), cover);
}`;

/** The close-up of a lattice's rows or columns, whose points lie on `lattice`, some number to each node of `som`. */
export function yarnOf(
  lattice: Lattice,
  som: Lattice,
  weft: boolean,
  gap: number,
  inputs: Record<"luster" | "likeness" | "woven", number>,
): CloseUp {
  const perNode = (lattice.width - 1) / (som.width - 1);
  // Counted in nodes, from a start of its own for each thread. It is odd where the thread passes under.
  const data = scratch(lattice.width * lattice.height);
  for (let y = 0, at = 0; y < lattice.height; y++)
    for (let x = 0; x < lattice.width; x++)
      data[at++] = weft ? x / perNode + 7 * (y % 22) : y + 7 * (x % 22) + 1;
  return {
    shader: YARN,
    detail: gap / 21,
    data,
    smooth: true,
    inputs: { ...inputs, twist: weft ? 1.7 : 1.7 * (1 + inputs.luster) },
  };
}
