import { clamp, impactsIn, lerp, smoothstep, type Som, type View } from "somscape";
import type { TypePage } from "./page.ts";

/** The middle and the side of each letter of the alphabet, from a sheet that fills the frame to a strip under the page. */
export function placeAlphabet(
  { width, height, size }: Som,
  { visible }: View,
  strip: { top: number; width: number },
  retired: number,
) {
  // The map is long and low, so the sheet breaks it into lines, as text is.
  const lines = visible.width > 2 * visible.height ? 2 : visible.width > 0.9 * visible.height ? 3 : 4;
  const [columns, rows] = [width / lines, lines * (height + 0.3) - 0.3];
  const cell = 0.9 * Math.min(visible.width / columns, visible.height / rows);
  const pitch = Math.min(1.4 * cell, (0.9 * visible.width) / columns);
  return Array.from({ length: size }, (_, node) => {
    const [column, row] = [node % width, Math.floor(node / width)];
    const line = Math.floor(column / columns);
    const small = strip.width / width;
    const moved = smoothstep(0, 0.7, retired - (0.3 * column) / width);
    return {
      x:
        0.5 +
        lerp(pitch * ((column % columns) + 0.5 - columns / 2), small * (column + 0.5 - width / 2), moved),
      y: lerp(
        0.5 + cell * (line * (height + 0.3) + row + 0.5 - rows / 2),
        strip.top + small * (row + 0.5),
        moved,
      ),
      side: lerp(0.8 * cell, 0.72 * small, moved),
      moved,
    };
  });
}

/** How brightly each node is lit by the scraps that have struck near it. */
export function flashesOf({ som, impacts }: TypePage, amount: number): Float32Array {
  const flashes = new Float32Array(som.size);
  for (const { node, age, strength } of impactsIn(impacts)) {
    for (let other = 0; other < som.size; other++) {
      const dx = (other % som.width) - (node % som.width);
      const dy = Math.floor(other / som.width) - Math.floor(node / som.width);
      flashes[other] +=
        2 * amount * strength * clamp(1 - Math.abs(Math.sqrt(dx * dx + dy * dy) - 4 * age) / 1.3);
    }
  }
  return flashes.map((flash) => Math.min(1, flash));
}
