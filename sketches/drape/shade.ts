import { lerp, type Lighting, scratch, toLab } from "somscape";

/** What the sheet is made of. */
interface Fabric {
  readonly color: string;
  readonly ground: string;
  readonly dye: number;
  readonly cloth: number;
  readonly silk: number;
}

/** The lit OKLab color at each node, of the threads and of the cloth between them. */
export function shade(
  colors: Float32Array,
  { sun, fill, gleam }: Lighting,
  fabric: Fabric,
): { threads: Float32Array; cloth: Float32Array } {
  const [plain, ground] = [toLab(fabric.color), toLab(fabric.ground)];
  const { dye, cloth: solid, silk } = fabric;
  const threads = scratch(colors.length);
  const cloth = scratch(colors.length);
  for (let node = 0, at = 0; at < colors.length; node++, at += 3) {
    const light = 0.28 + 0.5 * fill[node] + 0.8 * sun[node];
    // Sunlight is warm and shade is cool.
    const warmth = sun[node] - 0.4;
    const dyed = lerp(plain[0], lerp(0.28, 0.1, silk) + lerp(0.8, 1.05, silk) * colors[at], dye);
    const lit = dyed * light + (0.2 + 0.15 * silk) * gleam[node];
    // Highlights roll off, and never burn out.
    const over = Math.max(0, lit - 0.7);
    threads[at] = lit - (over * over) / (over + 0.5);
    // Silk keeps its color in the shade, where light has bounced about in the folds.
    const rich = lerp(light, 0.7 + 0.25 * light, silk);
    threads[at + 1] = lerp(plain[1], 1.2 * colors[at + 1], dye) * rich + (0.01 - 0.04 * silk) * warmth;
    threads[at + 2] = lerp(plain[2], 1.2 * colors[at + 2], dye) * rich + (0.04 - 0.015 * silk) * warmth;
    for (let k = 0; k < 3; k++) cloth[at + k] = lerp(ground[k], threads[at + k], solid);
    // The sheerer the cloth, the more its threads stand out.
    threads[at] += 0.3 * (1 - solid) * dyed;
  }
  return { threads, cloth };
}
