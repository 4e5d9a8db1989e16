import type { Path } from "../../sketch/painter.ts";
import { clamp } from "../../math/scalar.ts";
import { Recent } from "../../sources/recent.ts";
import type { Bounds } from "../../sources/source.ts";

/** A lattice's size in nodes. A map is one. */
export interface Lattice {
  readonly width: number;
  readonly height: number;
}

/** Keeps the last few results by their lattice's size, since a piece asks for the same one every frame. */
function bySize<Result>(make: (lattice: Lattice) => Result): (lattice: Lattice) => Result {
  const kept = new Recent<Result>(9);
  return (lattice) => kept.get([lattice.width, lattice.height], () => make(lattice));
}

function paths(count: number, length: number, between: number, along: number): Path[] {
  return Array.from({ length: count }, (_, path) =>
    Uint32Array.from({ length }, (_, i) => path * between + i * along),
  );
}

/** A path along each row of a lattice. */
export const rowPaths: (lattice: Lattice) => readonly Path[] = bySize(({ width, height }) =>
  paths(height, width, width, 1),
);

/** A path down each column of a lattice. */
export const columnPaths: (lattice: Lattice) => readonly Path[] = bySize(({ width, height }) =>
  paths(width, height, 1, width),
);

/** Two triangles for each cell of a lattice, for `paint.mesh`. */
export const cellTriangles: (lattice: Lattice) => Uint32Array = bySize(({ width, height }) => {
  const triangles = new Uint32Array(6 * (width - 1) * (height - 1));
  for (let y = 0, at = 0; y < height - 1; y++) {
    for (let node = y * width; node < (y + 1) * width - 1; node++, at += 6) {
      triangles.set([node, node + 1, node + width, node + 1, node + width + 1, node + width], at);
    }
  }
  return triangles;
});

/** Some neighboring columns of a table of rows, such as the positions or the colors among a map's weights, in `picked` if given. */
export function columns(
  rows: Float32Array,
  dimensions: number,
  first: number,
  count: number,
  scale = 1,
  picked: Float32Array = new Float32Array((rows.length / dimensions) * count),
): Float32Array {
  // A column at a time: one long loop is quicker than many short ones.
  for (let i = 0; i < count; i++) {
    for (let from = first + i, at = i; at < picked.length; from += dimensions, at += count)
      picked[at] = rows[from] * scale;
  }
  return picked;
}

/** A lattice of about `side`² square cells, in the proportions of some bounds. */
export function latticeFor({ width, height }: Pick<Bounds, "width" | "height">, side: number): Lattice {
  const stretch = Math.sqrt(clamp(width / height, 1 / 16, 16));
  return { width: Math.max(2, Math.round(side * stretch)), height: Math.max(2, Math.round(side / stretch)) };
}

/** Starting weights that lay a lattice evenly over some bounds. Each node is its x and y, and then `rest`. */
export function gridWeights(
  { width, height }: Lattice,
  bounds: Bounds,
  rest: readonly number[] = [],
): Float32Array {
  const dimensions = 2 + rest.length;
  const weights = new Float32Array(width * height * dimensions);
  for (let node = 0; node < width * height; node++) {
    weights[node * dimensions] = bounds.left + (bounds.width * ((node % width) + 0.5)) / width;
    weights[node * dimensions + 1] = bounds.top + (bounds.height * (Math.floor(node / width) + 0.5)) / height;
    if (rest.length > 0) weights.set(rest, node * dimensions + 2);
  }
  return weights;
}

/** Moves each of `shown` a share of the way to `target`. Done every tick, it turns a map's jitter into a glide. */
export function follow(shown: Float32Array, target: Float32Array, share: number): void {
  const { length } = shown;
  let i = 0;
  // Four at a time is a quarter quicker, and this is much of some pieces' step.
  for (; i + 3 < length; i += 4) {
    shown[i] += (target[i] - shown[i]) * share;
    shown[i + 1] += (target[i + 1] - shown[i + 1]) * share;
    shown[i + 2] += (target[i + 2] - shown[i + 2]) * share;
    shown[i + 3] += (target[i + 3] - shown[i + 3]) * share;
  }
  for (; i < length; i++) shown[i] += (target[i] - shown[i]) * share;
}
