import { latticeFor, type Som, type Source } from "somscape";

/** A little position spreads a flat color over many heaps, and makes neighbors fly together. */
export const FEATURES = { position: 0.08, color: 1 };

/** The picture's pixels. */
export interface Grains {
  /** Each grain's x and y in the picture, and the gap to the next, which is 0 where the picture is clear. */
  readonly homes: Float32Array;
  readonly colors: Float32Array;
  /** Each grain's BMU, or -1 if it is not part of the picture. */
  readonly nodes: Int32Array;
  /** Each grain's place in its heap. */
  readonly places: Int32Array;
  /** When each grain leaves, from 0 (first) to 1 (last). */
  readonly turns: Float32Array;
}

export const startGrains = (count: number): Grains => ({
  homes: new Float32Array(3 * count),
  colors: new Float32Array(3 * count),
  nodes: new Int32Array(count).fill(-1),
  places: new Int32Array(count),
  turns: new Float32Array(count),
});

/** Lets every `stride`th grain, from the `first`, read its color and find its BMU. */
export function look(
  { homes, colors, nodes, places, turns }: Grains,
  som: Som,
  source: Source,
  first: number,
  stride: number,
): void {
  const { left, top, width, height } = source.bounds;
  // Every second row is set off by half, and rows lie closer, so that round grains pack well.
  const across = latticeFor({ width: 0.866 * width, height }, Math.sqrt(nodes.length)).width;
  const down = Math.floor(nodes.length / across);
  const gap = Math.sqrt((width * height) / nodes.length);
  const rows = new Float32Array(5 * Math.ceil((nodes.length - first) / stride));
  for (let grain = first, at = 0; grain < nodes.length; grain += stride, at += 5) {
    const row = Math.floor(grain / across);
    const x = left + (width * ((grain % across) + 0.25 + 0.5 * (row & 1))) / across;
    const y = top + (height * (row + 0.5)) / down;
    source.colorAt(x, y, colors, 3 * grain);
    homes[3 * grain] = x;
    homes[3 * grain + 1] = y;
    homes[3 * grain + 2] = row < down && source.alphaAt(x, y) >= 0.5 ? gap : 0;
    rows[at] = x * FEATURES.position;
    rows[at + 1] = y * FEATURES.position;
    for (let i = 0; i < 3; i++) rows[at + 2 + i] = colors[3 * grain + i];
  }
  som.map(rows).forEach((bmu, i) => {
    const grain = first + i * stride;
    const node = homes[3 * grain + 2] > 0 ? bmu : -1;
    if (node !== nodes[grain]) places[grain] = -1;
    nodes[grain] = node;
    // Heaps fill from one side of the map to the other, and each gathers its grains from the top down.
    const sweep = (homes[3 * grain + 1] - top) / height;
    turns[grain] =
      (0.66 * (bmu % som.width)) / (som.width - 1) + 0.3 * sweep + 0.04 * ((grain * 0.618034) % 1);
  });
}
