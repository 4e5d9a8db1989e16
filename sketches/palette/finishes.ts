import { SINE_GLSL } from "somscape";

// Each finish is a field's shader. `land` holds heights and slopes, `sun` points toward the light, and steps below `sea` are left out.
const PLACE = `
  vec2 nodes = vec2(textureSize(land, 0));
  vec2 uv = (p - 0.5) / cell / nodes + 0.5;`;

/** Each step takes its color from a little way off, a golden angle on from the last, so that colors interleave. */
const SHEET = `${SINE_GLSL}
vec3 sheet(vec2 uv, vec2 nodes, float number) {
  vec2 aside = strata * vec2(cosine(2.4 * number) * nodes.y / nodes.x, sine(2.4 * number));
  return textureLod(colors, uv + aside, 0.0).xyz * vec3(1.0 + (0.03 + 1.2 * (chroma - 1.15)) * sine(4.1 * number), chroma, chroma);
}`;

/** Sheets of colored card, cut along the contours and stacked. */
const paper = `${SHEET}
vec4 shade(vec2 p) {${PLACE}
  vec3 here = smoothAt(land, uv).xyz * contours;
  float steep = length(here.yz) + 1e-4;
  float facing = -dot(here.yz, sun) / steep;
  // How far this point lies inside the nearest cut, in source units.
  float cut = floor(here.x + 0.5);
  float inside = (here.x - cut) / steep * cell;
  float above = clamp(inside / pixel + 0.5, 0.0, 1.0);

  float thick = relief * 0.008;
  float sunward = here.x + dot(here.yz, sun) * thick / cell;
  float soft = steep * (0.5 * thick + pixel) / cell;
  float beyond = textureLod(land, uv + sun * 5.0 * thick / cell / nodes, 0.0).x * contours;
  // Only a pixel on the cut shows both the sheet below it and the one above.
  vec3 color = vec3(0);
  float next = cut + step(1.0, above);
  do {
    // The shade from the next sheet up: cast, in the crease, and from the hill beyond.
    float shadow = smoothstep(-soft, soft, sunward - next);
    float crease = exp2(-max(next - here.x, 0.0) / steep * cell / (0.35 * thick + 1e-5));
    float lit = 1.0 - relief * (0.2 * shadow + 0.1 * crease + 0.1 * smoothstep(-0.5, 4.0, beyond - next));
    color += sheet(uv, nodes, next - 1.0) * lit * (next > cut ? above : 1.0 - above);
  } while (next++ == cut && above > 0.0);

  float lip = above * clamp((0.0007 - inside) / pixel + 0.5, 0.0, 1.0) * min(1.0, 0.0007 / pixel);
  color.x += lip * (0.05 + 0.12 * facing);
  // Makes up for the shade, but not in the whites, which would burn out.
  color.x += relief * (0.035 + 0.2 * color.x * (0.9 - color.x));
  return vec4(color, cut == sea ? above : step(sea, cut));
}`;

/** Polished stone, banded like agate. */
const lacquer = `${SHEET}
vec4 shade(vec2 p) {${PLACE}
  vec3 here = smoothAt(land, uv).xyz;
  vec3 normal = normalize(vec3(-here.yz * relief * 0.11 / cell, 1));
  vec3 light = vec3(0.75 * sun, 0.66);
  float level = here.x * contours;
  float fine = length(here.yz) * contours * pixel / cell + 1e-5;
  float cut = floor(level + 0.5);
  float above = clamp((level - cut) / fine + 0.5, 0.0, 1.0);
  // Each band deepens from a milky edge, as agate's do.
  float milk = (1.0 - above) * pow(min(level - cut + 1.0, 1.0), 6.0);
  vec3 color = mix(sheet(uv, nodes, cut - 1.0), sheet(uv, nodes, cut), above);
  color = mix(color, vec3(0.97, 0, 0.02), 0.3 * milk) * (0.72 + 0.4 * dot(normal, light));
  float gleam = max(dot(normal, normalize(light + vec3(0, 0, 1))), 0.0);
  return vec4(mix(color, vec3(1, 0, 0.01), 0.6 * pow(gleam, 260.0) + 0.14 * pow(gleam, 30.0)), cut == sea ? above : step(sea, cut));
}`;

/** Contours alone, in the map's colors, swelling on the side away from the light as an engraver's do. */
const engraving = `
vec4 shade(vec2 p) {${PLACE}
  vec3 here = smoothAt(land, uv).xyz * contours;
  vec3 color = textureLod(colors, uv, 0.0).xyz;
  float steep = length(here.yz) + 1e-5;
  float gap = cell / steep;
  float wide = min(gap, 0.006) * (0.3 + 0.26 * relief * dot(here.yz, sun) / steep);
  float away = abs(fract(here.x + 0.5) - 0.5) * gap;
  float line = clamp((0.5 * max(wide, pixel) - away) / pixel + 0.5, 0.0, 1.0) * min(1.0, wide / pixel);
  // Ink as pale or as dark as the ground would be lost on it.
  color = vec3(mix(color.x, 1.0 - ground.x, 0.3), color.yz * 1.35);
  return vec4(color, mix(line, wide / gap, 1.0 - smoothstep(1.5, 2.5, gap / pixel)));
}`;

/** Every node a glazed tile. */
const tiles = `
vec4 shade(vec2 p) {${PLACE}
  vec3 color = textureLod(colors, (floor(uv * nodes) + 0.5) / nodes, 0.0).xyz;
  vec2 q = fract(uv * nodes) - 0.5;
  vec2 corner = max(abs(q) - 0.4, 0.0);
  float beyond = length(corner);
  color.x += relief * (0.14 * dot(corner * sign(q), sun) * beyond / 0.005 + 0.04 * dot(q, sun));
  return vec4(color, (0.07 - beyond) * cell / pixel + 0.5);
}`;

export const FINISHES = { paper, lacquer, engraving, tiles };
