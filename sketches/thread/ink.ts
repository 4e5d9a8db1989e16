// The line from close by: wet ink that pools at its edges, shows the nib's track and creeps along the paper's fibers.

import { type CloseUp, type Field, type View } from "somscape";

/** The size of the paper's tooth, in source units. */
const TOOTH = 1 / 2400;

const PAPER = `
/** Noise around 0 with features this large in source units. It fades once they are too small to see. */
float grain(vec2 at, float size) {
  return (noise(at / size) - 0.5) * smoothstep(0.6, 2.0, size / pixel);
}

float tooth(vec2 at) {
  return grain(at, 0.0011) + 0.7 * grain(mat2(0.8, 0.6, -0.6, 0.8) * at, 0.00041) + 0.4 * grain(at.yx, 0.00013);
}

/** From 0 to 1 on the paper's fibers, which lie in three directions. */
float fibers(vec2 at) {
  float found = 0.0;
  for (int i = 0; i < 3; i++) {
    at = mat2(0.47, 0.883, -0.883, 0.47) * at;
    vec2 bent = at * vec2(700, 13000) + vec2(0, 9.0 * noise(at * 650.0));
    found = max(found, smoothstep(0.72, 0.95, noise(bent)));
  }
  return found * smoothstep(0.4, 1.5, 0.00008 / pixel);
}`;

const SHEET = `${PAPER}
vec4 shade(vec2 p) {
  float relief = tooth(p) - tooth(p + vec2(0.00008, 0.00012));
  float light = 0.05 * relief + 0.008 * tooth(p) + 0.016 * fibers(p);
  // Only black and white are laid on, so that a background picture shows through.
  return light > 0.0 ? vec4(1, 0, 0, 1.4 * light / (1.15 - ground.x)) : vec4(0, 0, 0.01, -1.5 * light);
}`;

const INK = `${PAPER}
vec4 shade(vec2 q, vec3 lab) {
  float rough = tooth(p), fiber = fibers(p);
  // How far inside the wet edge this is, in source units.
  float inside = (1.0 - abs(q.y)) * radius + min(0.3 * radius, 0.00016) * (0.8 * rough + 0.15 * fiber);
  float body = clamp(inside / pixel + 0.5, 0.0, 1.0);
  float creep = smoothstep(-min(0.55 * radius, 0.0005), 0.0, inside) * (1.0 - smoothstep(1.3, 1.6, abs(q.y)));
  float wick = creep * creep * (0.3 + 0.3 * rough + 0.5 * fiber);

  float track = noise(vec2(0.22 * q.x, 4.5 * q.y + 9.0)) + 0.6 * noise(vec2(0.4 * q.x, 13.0 * q.y + 40.0)) - 0.8;
  float load = noise(vec2(0.13 * q.x, 0.6 * q.y)) - 0.5;
  float pooled = 1.0 - smoothstep(0.0, min(0.45 * radius, 0.0004), inside);
  // Where the film is thin, the paper shows through and the dye's own color with it.
  float thin = clamp(0.1 + 0.26 * load + 0.15 * track + 0.1 * rough + 0.05 * fiber, 0.0, 1.0) * (1.0 - pooled);
  vec3 color = vec3(mix(lab.x, ground.x, thin) * (1.0 - 0.16 * pooled), lab.yz * mix(1.0 + 3.0 * thin, 0.9 - 0.9 * thin, smoothstep(0.04, 0.16, length(lab.yz))));

  float y = clamp(q.y, -1.0, 1.0);
  vec3 normal = normalize(vec3(across * y * mix(0.6 * y * y, 1.0, gloss) + 0.1 * rough, sqrt(1.0 - 0.9 * y * y)));
  float gleam = pow(max(dot(normal, vec3(-0.3, -0.42, 0.856)), 0.0), 60.0);
  color *= 1.0 + gloss * (0.13 - 0.7 * y * y);
  color.x += gleam * mix(0.3 * smoothstep(0.2, -0.25, load), 0.3, gloss);
  return vec4(mix(vec3(mix(lab.x, ground.x, 0.15), 1.1 * lab.yz), color, body), max(body, wick));
}`;

interface Stationery {
  readonly ground: string;
  readonly gloss: number;
}

export const inkOf = ({ ground, gloss }: Stationery): CloseUp => ({
  shader: INK,
  detail: TOOTH,
  inputs: { ground, gloss },
});

export const paperOf = ({ ground }: Stationery, view: View): Field => ({
  shader: SHEET,
  detail: TOOTH,
  inputs: { ground },
  bounds: view.visible,
});
