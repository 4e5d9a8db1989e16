import { type Source, type Terrain, terrainOf, type Value } from "somscape";

/** The ground that walkers cross. A picture's lightness is far rougher than a fractal, so it is worn down more. */
export function landOf(
  source: Source,
  params: { readonly source?: Value; readonly smoothing: number },
): Terrain {
  return terrainOf(source, params.smoothing * (params.source === "fractal" ? 1 : 3.5));
}

/** Terrain under a low sun, with contour lines. */
export const LAND = `
vec4 shade(vec2 p) {
  vec3 land = textureLod(terrain, within(p), 0.0).xyz;
  vec2 slope = land.yz * steepness;
  float sun = dot(slope, vec2(0.6, 0.8)) * inversesqrt(1.0 + dot(slope, slope));
  vec3 color = mix(ground, peak, land.x * land.x);
  color.yz += tint * sourceColor(p).yz * vec2(0.6, 0.4);
  // Sunlit slopes are warm, and shaded ones cool.
  color += sun * vec3(0.2, 0.014, 0.024) * (sun < 0.0 ? vec3(0.8, -1.0, 1.0) : vec3(1.1 - color.x, 1.0, 1.0));
  float line = contour(land.x * contours, 0.0005);
  return vec4(mix(color, ink, 0.2 * line), 1.0);
}`;
