import { clamp, type Lattice, scratch, smoothstep } from "somscape";

/** Values on a torus, each averaged over the square that reaches `reach` nodes from it. */
function soften({ width, height }: Lattice, values: Float32Array, reach: number): Float32Array {
  // Averages along the rows and turns them into columns, so that twice over it does both.
  const turn = (from: Float32Array, length: number, rows: number): Float32Array => {
    const to = scratch(from.length);
    const far = Math.min(reach, length - 1);
    for (let row = 0, start = 0; row < rows; row++, start += length) {
      let sum = 0;
      for (let i = -far; i <= far; i++) sum += from[start + ((i + length) % length)];
      for (let i = 0; i < length; i++) {
        to[i * rows + row] = sum / (2 * far + 1);
        sum += from[start + i + far + 1 - (i + far + 1 < length ? 0 : length)];
        sum -= from[start + i - far + (i < far ? length : 0)];
      }
    }
    return to;
  };
  return turn(turn(values, width, height), height, width);
}

/** The land's colors. Where the map is unsorted they are those of sorted nodes nearby, or else the shores would be mottled. */
function landColors(som: Lattice, colors: Float32Array, borders: Float32Array): Float32Array {
  const [sorted, weighed] = [scratch(borders.length), scratch(borders.length)];
  for (let node = 0; node < sorted.length; node++)
    sorted[node] = 1.004 - smoothstep(0.02, 0.09, borders[node]);
  const cover = soften(som, sorted, 2);
  const land = scratch(colors.length);
  for (let k = 0; k < 3; k++) {
    for (let node = 0; node < sorted.length; node++) weighed[node] = sorted[node] * colors[3 * node + k];
    const sums = soften(som, weighed, 2);
    for (let node = 0; node < sums.length; node++) land[3 * node + k] = sums[node] / cover[node];
  }
  // Black would be lost on the sea.
  for (let at = 0; at < land.length; at += 3) land[at] += 0.2 * (1 - land[at]) * (1 - land[at]);
  return land;
}

/**
 * Sinks a torus's heights below 0, in place, where its nodes are unsorted and in its deepest canyons. It gives the
 * land's colors, and how unsorted the whole map is, from 0 to 1.
 */
export function flood(
  som: Lattice,
  heights: Float32Array,
  colors: Float32Array,
  borders: Float32Array,
  amount: number,
) {
  const level = soften(som, borders, 1);
  let mean = 0;
  for (let node = 0; node < level.length; node++) mean += level[node] / level.length;
  const limit = clamp(1.75 * mean, 0.01, 0.085);
  const wet = scratch(level.length);
  for (let node = 0; node < wet.length; node++)
    wet[node] = Math.min(1, 4 * amount) * smoothstep(0.6 * limit, 1.3 * limit, level[node]);
  // Shores rise gently, so that islands are terraced.
  const near = soften(som, wet, 1);
  const shores = soften(som, soften(som, near, 2), 3);
  // The land goes on rising far from the shore, where one color would otherwise leave a bare plateau.
  const offshore = soften(som, soften(som, shores, 6), 7);
  for (let node = 0; node < heights.length; node++) {
    const hill = 0.8 * Math.max(0, 1 - Math.sqrt(Math.max(0, offshore[node]) / 0.4));
    const depth = 0.3 * near[node] + 0.7 * shores[node];
    heights[node] = (0.25 + heights[node] + hill) * (1 - Math.min(1, 1.1 * depth)) - 0.45 * depth;
  }
  return { colors: landColors(som, colors, level), disorder: smoothstep(0.025, 0.1, mean) };
}
