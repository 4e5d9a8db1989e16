import { type Color, type Impacts, impactsIn, scratch, smoothstep, toLab } from "somscape";

/**
 * Sends a second ink both ways along the line from each node that was struck, and swells the line as it passes.
 * It gives the line's colors, and changes `width` in place.
 */
export function bleed(
  impacts: Impacts,
  ink: Color | Float32Array,
  width: Float32Array,
  reach: number,
  { strikes, accent }: { strikes: number; accent: string },
): Color | Float32Array {
  if (strikes === 0) return ink;
  const count = width.length;
  const colors = ink instanceof Float32Array ? ink : scratch(3 * count);
  if (colors !== ink) {
    const plain = toLab(ink as Color);
    for (let i = 0; i < colors.length; i++) colors[i] = plain[i % 3];
  }
  const second = toLab(accent);
  const farthest = strikes * Math.min(0.1 * count, 130 * reach);
  // On a fine line the second ink would look like a blot, so there the line only swells.
  const stain = smoothstep(0.4, 1.2, reach * strikes * strikes);
  for (const { node, age, strength } of impactsIn(impacts)) {
    const front = farthest * age * (2 - age);
    for (let along = -Math.floor(front); along < front; along++) {
      const behind = 1 - Math.abs(along) / front;
      const share = Math.min(
        1,
        3 * strength * smoothstep(0, 0.04, behind) * (1 - smoothstep(0.1, 1.6 - 1.2 * age, behind)),
      );
      const i = (node + along + count) % count;
      for (let k = 0; k < 3; k++) colors[3 * i + k] += stain * share * (second[k] - colors[3 * i + k]);
      width[i] += share * (0.15 * width[i] + 0.0007);
    }
  }
  return colors;
}
