// Each coloring is a shader for one disc.

const flat = `
vec4 shade(vec2 q, vec3 rgb) {
  return vec4(rgb, (1.0 - length(q)) / pixel + 0.5);
}`;

/** The neighborhood function itself, cut off where it has all but faded. */
const gaussian = `
vec4 shade(vec2 q, vec3 rgb) {
  return vec4(rgb, 1.25 * (exp(-3.0 * dot(q, q)) - 0.05));
}`;

/** A puddle: its pigment gathers at the rim as it dries, except on the side where it ran into wet paper. */
const watercolor = `
vec4 shade(vec2 q, vec3 rgb) {
  vec4 own = center.xyxy * vec4(913, 1277, 1531, 701) + center.yxyx * 377.0;
  vec2 wet = sin(own.xy);
  vec2 bent = q + 0.11 * sin(2.7 * q.yx + own.zw);
  bent += 0.035 * sin(7.3 * bent.yx + own.xy);
  bent += 0.011 * sin(21.0 * bent.yx + own.wz);
  float inside = 0.86 - length(bent);
  float run = soft * smoothstep(-0.7, 0.6, dot(q, wet) + 0.4 * sin(own.z + own.w));
  float rim = exp2(-inside / (0.02 + 0.5 * pixel)) * (1.0 - run);
  float pigment = 0.78 + 0.4 * min(rim, 1.0) - 0.2 * inside + 0.16 * dot(bent, wet.yx);
  float cover = smoothstep(-0.7 * pixel, 0.7 * pixel + 0.85 * run * run, inside);
  // Washes are thin, so the paper lightens them.
  rgb = mix(rgb, sqrt(rgb), 0.3);
  rgb = mix(vec3(dot(rgb, vec3(0.3, 0.55, 0.15))), rgb, 1.25);
  // Bousseau's rule for a denser or thinner wash of one color.
  return vec4(rgb - (rgb - rgb * rgb) * 1.5 * (pigment - 0.8), cover * pigment);
}`;

/** Ripples around the node, more of them in a larger disc. */
const ring = `
vec4 shade(vec2 q, vec3 rgb) {
  float away = length(q);
  float rings = 0.75 + 13.0 * sqrt(radius);
  float across = abs(fract((1.0 - away) * rings) - 0.5) / rings;
  float line = clamp((0.25 / rings - across) / pixel + 0.5, 0.0, 1.0);
  return vec4(mix(rgb * rgb * 0.8 + 0.1 * rgb, sqrt(rgb) * 0.4 + 0.64 * rgb, 1.0 - line), (1.0 - away) / pixel + 0.5);
}`;

export const COLORINGS = { watercolor, flat, gaussian, ring };

/** The picture that the stains lie on. */
export const PICTURE = `
vec4 shade(vec2 p) {
  return sourceColor(p) * vec4(1, 1, 1, opacity);
}`;

/** The paper's tooth, which takes less paint. It fades where pixels are too coarse to show it. */
export const TOOTH = `
vec4 shade(vec2 p) {
  float tooth = noise(mat2(380, 170, -170, 380) * p) * noise(mat2(90, -210, 210, 90) * p);
  return vec4(paper, grain * tooth * min(1.0, 0.0008 / pixel));
}`;
