import { TABLE_SIDE } from "./palette.ts";
import { FADE } from "./trails.ts";

/** The steps of a finish. Those that are not in use are left out of the shader. */
export type Step = "TRAILS" | "BLOOM" | "TONE" | "CONTRAST" | "PALETTE" | "GRAIN";

/** Grains along the picture's short side. */
const GRAINS = 640;

const FINISH = `${FADE}
uniform sampler2D picture, trail, glow;
uniform highp sampler3D palette;
uniform vec2 corner, whole;
uniform float age, bloom, gain, contrast, saturation, paletteMix, grain;
uniform int grainFrame;

vec3 toLight(vec3 level) {
  return mix(level / 12.92, pow((level + 0.055) / 1.055, vec3(2.4)), step(0.04045, level));
}

vec3 toLevel(vec3 light) {
  return mix(light * 12.92, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
}

// From -0.5 to 0.5.
float noise(ivec2 cell, int frame) {
  uint bits = uint(cell.x) * 0x9e3779b1u ^ uint(cell.y) * 0x85ebca77u ^ uint(frame) * 0xc2b2ae3du;
  bits = (bits ^ bits >> 16) * 0x7feb352du;
  bits = (bits ^ bits >> 15) * 0x846ca68bu;
  return float(bits >> 8) / 16777216.0 - 0.5;
}

float smoothNoise(vec2 at, int frame) {
  ivec2 cell = ivec2(floor(at));
  vec2 t = smoothstep(0.0, 1.0, fract(at));
  float top = mix(noise(cell, frame), noise(cell + ivec2(1, 0), frame), t.x);
  return mix(top, mix(noise(cell + ivec2(0, 1), frame), noise(cell + 1, frame), t.x), t.y);
}

void main() {
  vec2 pixel = vec2(gl_FragCoord.x, size.y - gl_FragCoord.y);
  vec2 place = corner + pixel;
  vec4 color = texelFetch(picture, ivec2(pixel), 0);
#ifdef TRAILS
  color = strength(max(strength(color), faded(texelFetch(trail, ivec2(pixel), 0), age)));
#endif
  float alpha = color.a;
  vec3 level = clamp(color.rgb / max(alpha, 1e-6), 0.0, 1.0);

#ifdef TONE
  vec3 light = toLight(level) * gain;
#ifdef BLOOM
  vec3 halo = 1.0 - exp(-bloom * gain * texture(glow, place / whole).rgb);
  light += halo * max(1.0 - light, 0.0);
  // Where the picture is clear, the glow is a veil of its own.
  if (alpha < 1.0) {
    vec3 veil = toLevel(halo) * (1.0 - alpha);
    vec3 sum = toLevel(light) * alpha + veil;
    alpha += max(veil.r, max(veil.g, veil.b));
    light = toLight(sum / max(alpha, 1e-6));
  }
#endif
  light = clamp(mix(vec3(dot(light, vec3(0.2126, 0.7152, 0.0722))), light, saturation), 0.0, 1.0);
#ifdef CONTRAST
  // A power of the odds of white, which holds black, middle gray and white in place.
  const float GRAY = 0.18 / 0.82;
  vec3 odds = GRAY * pow((light + 1e-30) / (1.0 - light + 1e-7) / GRAY, vec3(contrast));
  light = mix(odds / (1.0 + odds), vec3(1), step(1.0, light));
#endif
  level = toLevel(light);
#endif

#ifdef PALETTE
  vec3 inked = texture(palette, (level * ${TABLE_SIDE - 1}.0 + 0.5) / ${TABLE_SIDE}.0).rgb;
  level = mix(level, toRgb(inked), paletteMix);
#endif

#ifdef GRAIN
  // Where a pixel covers several grains, it gets the weaker noise of their average.
  float grainsAPixel = ${GRAINS}.0 / min(whole.x, whole.y);
  vec2 at = mat2(0.8, 0.6, -0.6, 0.8) * place * grainsAPixel;
  float speck = smoothNoise(at, grainFrame) * min(1.0, 1.2 / grainsAPixel);
  float tone = dot(level, vec3(0.3, 0.6, 0.1));
  level += speck * grain * (0.08 + 1.3 * tone * (1.0 - tone));
#endif

  vec3 dither = vec3(0.9 / 255.0 * noise(ivec2(floor(place)), -1));
  result = vec4(clamp(level * alpha + dither, 0.0, alpha), alpha);
}`;

/** The fragment shader that finishes a picture with these steps. */
export const finishShader = (steps: readonly Step[]): string =>
  steps.map((step) => `#define ${step}\n`).join("") + FINISH;
