// The glow is worked out on a grid of a fixed size over the whole picture, so it is the same at any size and in any tile.

import type { Size } from "../shot.ts";
import type { Passes, Target } from "./passes.ts";

/** The grid's cells along the picture's short side, and the most along its long one. */
const [SHORT_SIDE, LONGEST] = [256, 4096];
/** Each level of the pyramid blurs twice as far as the last. */
const LEVELS = 5;

/** Averages levels, as antialiasing does, and then keeps the light of what is bright. */
const GATHER = `
uniform sampler2D picture;
uniform int taps;

void main() {
  vec3 sum = vec3(0);
  for (int y = 0; y < taps; y++)
    for (int x = 0; x < taps; x++)
      sum += textureLod(picture, (floor(gl_FragCoord.xy) + (vec2(x, y) + 0.5) / float(taps)) / size, 0.0).rgb;
  vec3 level = sum / float(taps * taps);
  result = vec4(level * level * smoothstep(0.08, 0.6, max(level.r, max(level.g, level.b))), 1);
}`;

/** A 3 by 3 tent filter, `reach` cells of the target wide, mixed with `share` of a picture of the target's size. */
const TENT = `
uniform sampler2D picture, other;
uniform float reach, share;

void main() {
  vec4 sum = vec4(0);
  for (int y = -1; y <= 1; y++)
    for (int x = -1; x <= 1; x++)
      sum += float((2 - abs(x)) * (2 - abs(y))) * texture(picture, (gl_FragCoord.xy + reach * vec2(x, y)) / size);
  result = mix(sum / 16.0, texture(other, gl_FragCoord.xy / size), share);
}`;

/** The blurred light of a whole picture, whose full size is `whole`. */
export function glowOf(passes: Passes, picture: Target, whole: Size): Target {
  const { width, height } = whole;
  const scale = Math.min(SHORT_SIDE / Math.min(width, height), LONGEST / Math.max(width, height));
  const sizeAt = (level: number): Size => ({
    width: Math.max(1, Math.round((width * scale) / 2 ** level)),
    height: Math.max(1, Math.round((height * scale) / 2 ** level)),
  });
  const taps = Math.ceil(picture.width / sizeAt(0).width / 2);
  const levels = [passes.run("down 0", sizeAt(0), GATHER, { picture: picture.texture, taps })];
  for (let level = 1; level <= LEVELS; level++) {
    const { texture } = levels[level - 1];
    const uniforms = { picture: texture, other: texture, reach: 0.75, share: 0 };
    levels.push(passes.run(`down ${level}`, sizeAt(level), TENT, uniforms));
  }
  // The levels count alike, but for the finest, which is not blurred.
  return levels.reduceRight((wider, { texture }, level) => {
    const share = level === 0 ? 0 : 1 / (LEVELS - level + 1);
    const uniforms = { picture: wider.texture, other: texture, reach: 1.25, share };
    return passes.run(`up ${level}`, sizeAt(level), TENT, uniforms);
  });
}
