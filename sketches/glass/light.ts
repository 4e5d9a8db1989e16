import { type Bounds, cos, type Fans, type Field, lerp, scratch, sin, smoothstep } from "somscape";
import type { Glass } from "./splits.ts";

/** How the glass is made and lit. */
interface Glazing {
  readonly jewel: number;
  readonly sun: number;
  readonly backlight: number;
}

/**
 * The color of the light that comes through each point of the panes. The sun goes once around the stage
 * as `day` runs from 0 to 2π.
 */
export function shine(
  { points, owners, bearings }: Fans,
  { colors, quirks, sides }: Glass,
  { jewel, sun, backlight }: Glazing,
  stage: Bounds,
  day: number,
  looseness: number,
): Float32Array {
  const sunX = 0.5 - 0.35 * stage.width * cos(day);
  const sunY = 0.5 - 0.25 * stage.height * sin(day + 1);
  const loose = smoothstep(0.1, 0.85, looseness);
  const tints = lerp(1, 0.2, backlight);
  const lit = scratch(3 * owners.length);
  for (let i = 0; i < owners.length; i++) {
    const lab = 3 * owners[i];
    const own = 4 * owners[i];
    const dx = points[2 * i] - sunX;
    const dy = points[2 * i + 1] - sunY;
    const glare = sun * (1 / (1 + 14 * (dx * dx + dy * dy)) - 0.5);

    // Glass is thicker, and so darker and richer, toward its rim and on one side.
    const u = bearings[2 * i];
    const v = bearings[2 * i + 1];
    const wedge = u * quirks[own + 1] + v * quirks[own + 3];
    const thick = 0.5 * (u * u + v * v) + 0.45 * wedge + 0.4 * tints * quirks[own + 2] - 0.3 * backlight;
    // Pale colors gain the most: strong ones would only clip.
    const chroma = Math.abs(colors[lab + 1]) + Math.abs(colors[lab + 2]);
    const rich = 1 + (jewel * (1.1 - 0.4 * backlight + 0.8 * thick)) / (1 + 12 * chroma);

    lit[3 * i] =
      (0.14 + lerp(0.95, 0.86, backlight) * colors[lab]) * (1 - 0.36 * jewel * thick + 0.4 * glare);
    lit[3 * i + 1] = rich * colors[lab + 1] + 0.03 * tints * jewel * quirks[own + 1];
    lit[3 * i + 2] = rich * colors[lab + 2] + 0.05 * tints * jewel * quirks[own + 3];
    const jeweled = Math.max(
      loose,
      backlight * Math.min(1, 1.2 * jewel) * smoothstep(1.5, 4, sides[owners[i]]),
    );
    if (jeweled === 0) continue;
    // Large shards and loose ones are deep jewels, each a little off its neighbors' hue.
    const vivid = lerp(0.15 * (0.4 + colors[lab]), 0.2, loose) / (chroma + lerp(0.05, 0.02, loose));
    const turn = (0.45 + 0.35 * loose) * quirks[own + 1] + 0.4 * wedge;
    const deep = lerp(0.12 + 0.6 * colors[lab], 0.42 + 0.32 * colors[lab], loose);
    lit[3 * i] = lerp(lit[3 * i], deep - 0.12 * wedge + 0.3 * glare + 0.06 * quirks[own], jeweled);
    lit[3 * i + 1] = lerp(lit[3 * i + 1], vivid * (colors[lab + 1] - turn * colors[lab + 2]), jeweled);
    lit[3 * i + 2] = lerp(lit[3 * i + 2], vivid * (colors[lab + 2] + turn * colors[lab + 1]), jeweled);
  }
  return lit;
}

const RIPPLES = `
vec4 shade(vec2 p) {
  float inside = step(length(max(abs(p - 0.5) - reach + radius, 0.0)), radius);
  vec2 swirled = p * 150.0 + 2.6 * sin(p.yx * 67.0 + 2.0 * sin(p * 41.0));
  float glint = 1.0 - abs(2.0 * noise(swirled * vec2(1.6, 0.7)) - 1.0);
  return vec4(1, 0, 0.02, inside * amount * 0.3 * glint * glint * glint);
}`;

/** The glints on rolled glass, over a stage whose corners are rounded by `radius`. */
export function ripples(amount: number, { width, height }: Bounds, radius: number): Field {
  return { shader: RIPPLES, inputs: { amount, radius, reach: [width / 2, height / 2] } };
}
