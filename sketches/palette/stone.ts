/** Polished stone. Its bands follow the map's colors, and drift with the places that its nodes have learned. */
export const STONE = `
float levelOf(vec4 node) {
  return contours * (dot(node.yzw, vec3(1, 0.5, 0.5)) / pull - 0.6 + grain * (node.x - 0.5));
}

/** Each band takes its color from a little way off, a golden angle on from the last, so that colors interleave. */
vec3 band(vec2 uv, float number) {
  vec2 aside = 0.3 * strata * chance(vec2(number, 7)) * vec2(cos(2.4 * number), sin(2.4 * number)) / extent;
  vec3 color = textureLod(nodes, 1.0 - abs(1.0 - abs(uv + aside)), 0.0).yzw / pull;
  return vec3(0.06 + color.x * (0.92 + 0.08 * sin(4.1 * number)), 1.2 * color.yz);
}

vec4 shade(vec2 p) {
  vec2 uv = (p - 0.5) / extent + 0.5, node = 1.0 / vec2(textureSize(nodes, 0));
  vec4 here = smoothAt(nodes, uv);
  float level = levelOf(here);
  vec2 slope = vec2(levelOf(smoothAt(nodes, uv + vec2(node.x, 0))), levelOf(smoothAt(nodes, uv + vec2(0, node.y))));
  slope = (slope - level) / (node * extent);
  float steep = length(slope) + 1e-4;
  float facing = -dot(slope, sun) / steep;

  // How far this point lies inside the nearest cut, in source units.
  float cut = floor(level + 0.5);
  float inside = (level - cut) / steep;
  float above = clamp(inside / pixel + 0.5, 0.0, 1.0);
  vec3 color = mix(band(uv, cut - 1.0), band(uv, cut), above);
  float edge = min(0.0007, 0.12 / steep);
  float soft = max(edge, 0.5 * pixel), near = exp2(-abs(inside) / soft) * edge / soft * (1.0 - 2.0 * abs(level - cut));
  color *= 1.0 + relief * near * mix(0.25 * facing - 0.45, 0.15 + 0.3 * facing, above);
  float seam = gold * 0.0009 * smoothstep(0.6, 1.0, chance(vec2(cut, 3)));
  float gilt = clamp((0.5 * max(seam, pixel) - abs(inside)) / pixel + 0.5, 0.0, 1.0) * min(seam / pixel, 1.0);
  color = mix(color, vec3(0.8 + 0.16 * facing, 0.015, 0.11 - 0.03 * facing), gilt);
  // Bands too fine for the pixels melt into their mean.
  color = mix(color, vec3(0.1 + 0.9 * here.y / pull, 1.1 * here.zw / pull), smoothstep(0.35, 0.8, steep * pixel));

  vec3 normal = normalize(vec3(-slope / contours * 0.02, 1)), light = vec3(0.75 * sun, 0.66);
  color *= 1.0 + 0.3 * relief * (dot(normal, light) - 0.62);
  return vec4(color, 1);
}`;
