import {
  type Bounds,
  cos,
  lerp,
  type Dots,
  type Lines,
  type Panes,
  type Fans,
  type Field,
  sin,
  smoothstep,
} from "somscape";
import type { Glass } from "./splits.ts";

/** How the glass is made and lit. */
interface Glazing {
  readonly jewel: number;
  readonly sun: number;
  readonly backlight: number;
}

/**
 * The color of the light that comes through each point of the panes. The
 * sun goes once around the stage as `day` runs from 0 to 2π.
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
  const loose = smoothstep(0.2, 0.7, looseness);
  const tints = lerp(1, 0.2, backlight);
  const lit = new Float32Array(3 * owners.length);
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
    const rich = 1 + (jewel * (1.1 - 0.7 * backlight + 0.8 * thick)) / (1 + 12 * chroma);

    lit[3 * i] =
      (lerp(0.14, 0.06, backlight) + 0.95 * colors[lab]) * (1 - 0.36 * jewel * thick + 0.4 * glare);
    lit[3 * i + 1] = rich * colors[lab + 1] + 0.03 * tints * jewel * quirks[own + 1];
    lit[3 * i + 2] = rich * colors[lab + 2] + 0.05 * tints * jewel * quirks[own + 3];
    const jeweled = Math.max(
      loose,
      backlight * Math.min(1, 1.2 * jewel) * smoothstep(1.3, 4.5, sides[owners[i]]),
    );
    if (jeweled === 0) continue;
    // Large shards and loose ones are jewels, each a little off its neighbors' hue.
    const vivid = lerp(0.115 * (0.4 + colors[lab]), 0.2, loose) / (chroma + 0.025);
    const turn = 0.45 * quirks[own + 1] + 0.3 * wedge;
    lit[3 * i] = lerp(
      lit[3 * i],
      lerp(0.12 + 0.6 * colors[lab], 0.46 + 0.3 * colors[lab], loose) -
        0.2 * wedge +
        0.12 * (u * u + v * v - 0.6) +
        0.3 * glare +
        0.08 * quirks[own],
      jeweled,
    );
    lit[3 * i + 1] = lerp(lit[3 * i + 1], vivid * (colors[lab + 1] - turn * colors[lab + 2]), jeweled);
    lit[3 * i + 2] = lerp(lit[3 * i + 2], vivid * (colors[lab + 2] + turn * colors[lab + 1]), jeweled);
  }
  return lit;
}

/** A line around each pane, where its cut edge catches the light. It is brightest toward the sun. */
export function cutEdges(
  { points, owners, bearings }: Fans,
  { starts }: Panes,
  { sides }: Glass,
  light: Float32Array,
  day: number,
  gaps: number,
): Lines {
  const color = new Float32Array(light.length);
  const widths = new Float32Array(owners.length);
  const [sunX, sunY] = [cos(2 * day - 2), sin(2 * day - 2)];
  const width = 0.001 * Math.min(1, 4 * gaps);
  for (let i = 0; i < owners.length; i++) {
    const facing = Math.max(0, bearings[2 * i] * sunX + bearings[2 * i + 1] * sunY);
    const large = Math.min(1, 0.25 * sides[owners[i]]);
    color[3 * i] = light[3 * i] + large * (0.04 + 0.42 * facing * facing);
    color[3 * i + 1] = light[3 * i + 1];
    color[3 * i + 2] = light[3 * i + 2];
    widths[i] = width * (0.6 + large);
  }
  const order = new Uint32Array(owners.length);
  const paths: Uint32Array[] = [];
  for (let pane = 0; pane < sides.length; pane++) {
    const [first, end] = [starts[pane] + pane, starts[pane + 1] + pane + 1];
    for (let i = first; i < end; i++) order[i] = i + 1 < end ? i + 1 : first + 1;
    if (end - first > 3) paths.push(order.subarray(first, end));
  }
  return { points, paths, color, width: widths, pen: "edges" };
}

/** The light that spills from each pane over the dark around it. */
export function halos({ sites, colors, sides }: Glass, size: number, amount: number): Dots {
  const sizes = sides.slice();
  for (let i = 0; i < sizes.length; i++) sizes[i] *= 2.6 * size;
  return { points: sites, color: colors, size: sizes, opacity: 0.1 * amount, soft: 1, blend: "glow" };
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
