// Each coloring is a shader for one disc. The costly ones first prepare what is the same all over it.

const flat = `
vec4 shade(vec2 q, vec3 rgb) {
  return vec4(rgb, (1.0 - length(q)) / pixel + 0.5);
}`;

/** The neighborhood function itself, cut off where it has all but faded. */
const gaussian = `
vec4 shade(vec2 q, vec3 rgb) {
  return vec4(rgb, 1.25 * (exp(-3.0 * dot(q, q)) - 0.05));
}`;

const WAVE = `
/** Nearly a sine of period 1, at a fraction of the cost. */
vec2 wave(vec2 x) {
  vec2 t = fract(x) - 0.5;
  return t * (8.0 - 16.0 * abs(t));
}`;

const prepareWatercolor = `${WAVE}
vec4 prepare(inout vec3 rgb) {
  // Washes are thin, so the paper lightens them.
  rgb = rgb * (1.32 - 0.32 * rgb) + 0.02 * (1.0 - rgb);
  rgb = mix(vec3(dot(rgb, vec3(0.3, 0.55, 0.15))), rgb, 1.25);
  vec2 own = center * vec2(145, 203) + center.yx * 61.0;
  return vec4(own, wave(3.7 * own));
}`;

/** A puddle: its pigment gathers at the rim as it dries, except on the side where it ran into wet paper. */
const watercolor = `${WAVE}
vec4 shade(vec2 q, vec3 rgb) {
  vec2 own = prepared.xy, wet = prepared.zw;
  vec2 bent = q + 0.1 * wave(0.43 * q.yx + own);
  bent += 0.04 * wave(bent.yx + 0.48 * bent - own.yx);
  bent += 0.012 * wave(3.0 * bent.yx - 1.7 * bent);
  float inside = 0.85 - length(bent);
  float run = soft * smoothstep(-0.7, 0.6, dot(q, wet) + 0.4 * wet.x * wet.y);
  float rim = max(0.0, 1.0 - max(inside, 0.0) / (0.08 + 2.0 * pixel));
  float pigment = 0.78 + 0.4 * rim * rim * rim * (1.0 - run) - 0.2 * inside + 0.16 * dot(bent, wet.yx);
  float cover = smoothstep(-0.7 * pixel, 0.7 * pixel + 0.85 * run * run, inside);
  // Bousseau's rule for a denser or thinner wash of one color.
  return vec4(rgb - (rgb - rgb * rgb) * 1.5 * (pigment - 0.8), cover * pigment);
}`;

const prepareDrop = `${WAVE}
vec4 prepare(inout vec3 rgb) {
  vec2 own = center * vec2(14.5, 20.3) + center.yx * 6.1 + 0.7 * log2(radius);
  vec2 wet = wave(own);
  float large = smoothstep(0.008, 0.03, radius);
  // Only drops away from the middle stray from the picture's color.
  float free = large * smoothstep(0.15, 0.4, length(center - 0.5));
  rgb = rgb * (1.2 - 0.2 * rgb) + vec3(0.02, 0.03, 0.09) * (1.0 - rgb) * (1.0 - rgb);
  rgb = clamp(mix(vec3(dot(rgb, vec3(0.3, 0.55, 0.15))), rgb, 1.08 + 0.25 * free) + 0.04 * free * wet.xyx * vec3(1, 0.4, -1), 0.0, 1.0);
  return vec4(own, large, 1.0 + 14.0 * sqrt(radius));
}`;

/** A drop of dye: round, clear in the middle, with a dark rim, and a tide line inside it for each time that it paused. */
const drop = `${WAVE}
vec4 shade(vec2 q, vec3 rgb) {
  vec2 own = prepared.xy, wet = wave(own);
  float large = prepared.z;
  vec2 bent = q + 0.035 * wave(0.5 * q.yx + own);
  bent += 0.008 * wave(2.3 * bent.yx - 1.3 * bent - own.yx);
  float inside = 0.94 - length(bent);
  float run = soft * smoothstep(0.0, 0.9, dot(q, wet));
  float rim = exp2(-max(inside, 0.0) / (0.03 + 0.8 * pixel)) * (1.0 - run) * (0.12 + 0.88 * large);
  float tides = fract(length(bent - 0.2 * inside * wet) * prepared.w);
  float pigment = 0.8 + 0.5 * rim - 0.3 * inside + 0.2 * tides * tides * tides * large;
  float cover = smoothstep(-0.7 * pixel, 0.7 * pixel + run * run, inside);
  return vec4(rgb - (rgb - rgb * rgb) * 1.5 * (pigment - 0.75), cover * (0.25 + 0.75 * pigment));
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

export const COLORINGS = {
  drop: { prepare: prepareDrop, shader: drop },
  watercolor: { prepare: prepareWatercolor, shader: watercolor },
  flat: { shader: flat },
  gaussian: { shader: gaussian },
  ring: { shader: ring },
};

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
