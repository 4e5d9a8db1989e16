import { type Dye, lerp, ringStrides, scratch, smoothRing, smoothstep, tint } from "somscape";

/** Along the whole line. */
const PULSES = 900;

/** How the pen is held. */
interface ThreadPen {
  readonly ink: number;
  readonly pulse: number;
  readonly swell: number;
  readonly linger: number;
}

/**
 * The line's width at each point. Its passes lie a few times `reach` apart, and filling a share of that gap gives a
 * tone, at any stage of growth. The ink moves on by one pulse as `flow` runs from 0 to 1.
 */
export function penWidths(
  points: Float32Array,
  tones: Float32Array,
  reach: number,
  flow: number,
  { ink, pulse, swell, linger }: ThreadPen,
): Float32Array {
  const width = ringStrides(points);
  smoothRing(width, 2 * reach);
  const even = 0.42 * Math.sqrt(reach / width.length);
  let covered = 0;
  for (let i = 0; i < width.length; i++) {
    const stride = width[i];
    const gap = 1 / (1 / ((1 + 2 * reach) * width[i]) + 1 / 0.03);
    const shade = 0.025 + 0.95 * tones[i] * Math.sqrt(tones[i]);
    const along = (PULSES * i) / width.length + flow;
    const wave = Math.abs(along - Math.floor(along) - 0.5) - 0.25;
    width[i] = ink * lerp(even, gap * shade * (1 + 2 * pulse * wave), swell);
    covered += stride * width[i];
  }
  // A scattered line is so long that it would blot the page, so one that lingers is drawn thin, as a tangle of hairs.
  const thin = lerp(1, ink / covered, linger);
  if (thin < 1) for (let i = 0; i < width.length; i++) width[i] *= thin;
  smoothRing(width, 0.4 * (reach - 0.3));
  return width;
}

/** The line's ink and tone at each point. A strong color counts as a dark tone, and keeps its own lightness. */
export function dip(
  { tones, colors }: Dye,
  { color, dye, vivid }: { color: string; dye: number; vivid: number },
) {
  const ink = tint(color, colors, dye);
  if (vivid === 0 || !(ink instanceof Float32Array)) return { ink, tones };
  const raised = scratch(tones.length);
  for (let i = 0, at = 0; i < tones.length; i++, at += 3) {
    const chroma = Math.sqrt(colors[at + 1] * colors[at + 1] + colors[at + 2] * colors[at + 2]);
    const strength = dye * vivid * smoothstep(0.015, 0.15, chroma);
    raised[i] = tones[i] + 0.62 * strength * (1 - tones[i]);
    ink[at] += strength * (0.95 * colors[at] - ink[at]);
  }
  return { ink, tones: raised };
}
