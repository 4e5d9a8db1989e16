import { type Source, type Terrain, terrainOf, type Value } from "somscape";

/** The ground that walkers cross. A picture's lightness is far rougher than a fractal, so it is worn down more. */
export function landOf(
  source: Source,
  params: { readonly source?: Value; readonly smoothing: number },
): Terrain {
  return terrainOf(source, params.smoothing * (params.source === "fractal" ? 1 : 3.5));
}

/** The land's large shapes alone. They give a slope to follow where the picture is flat, and calm it where it is busy. */
export const hillsOf = (source: Source): Terrain => terrainOf(source, 0.04, 160);

/** The hills' share of the land. While the piece is hot, they are nearly all of it. */
export const broadAt = (broad: number, heat: number): number =>
  broad * (1 + (1 - broad) * heat * (2 - broad));

/** Terrain under a low sun, with contour lines. With `glow`, it shows only where walkers light it, and as far as `dawn` has come. */
export const LAND = `
vec4 shade(vec2 p) {
  vec3 land = mix(textureLod(terrain, within(p), 0.0), textureLod(hills, within(p), 0.0), broad).xyz;
  vec2 slope = land.yz * steepness;
  float sun = dot(slope, vec2(0.6, 0.8)) * inversesqrt(1.0 + dot(slope, slope));
  vec3 color = mix(ground, peak, land.x * land.x);
  // Glowing land takes its colors from a little way along the contour, to either side, so that they lie in strokes.
  vec2 along = 0.013 * sign(glow) * noise(260.0 * p) * vec2(-land.z, land.y) / (length(land.yz) + 0.05);
  vec3 own = (sourceColor(p + along).xyz + sourceColor(p - along).xyz) / 2.0;
  color.yz += tint * own.yz * vec2(0.6, 0.4);
  // It is lightest in the middle, and ribbed along its contours.
  float light = mix(0.52, 0.24, smoothstep(0.15, 0.5, length(p - 0.5))) - 0.2 * contour(land.x * 64.0, 0.0016);
  color = mix(color, vec3(0.08 + own.x * (0.3 + light * own.x), own.yz + (0.6 - light) * own.x * vec2(0.02, -0.11)), 0.96 * glow);
  // Sunlit slopes are warm, and shaded ones cool.
  color += (1.0 - 0.7 * glow) * sun * vec3(0.2, 0.014, 0.024) * (sun < 0.0 ? vec3(0.8, -1.0, 1.0) : vec3(1.1 - color.x, 1.0, 1.0));
  float line = contour(land.x * contours, 0.0005);
  float lit = dawn * smoothstep(0.0, 0.9, textureLod(lanterns, within(p), 0.0).x);
  return vec4(mix(color, ink, 0.2 * line), mix(1.0, lit, glow));
}`;
