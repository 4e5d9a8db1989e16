import { type Impact, type Lattice, meanColor, type Som, type StepContext } from "somscape";

export type Picking = Pick<StepContext, "source" | "random"> & {
  readonly params: { readonly vivid: number };
};

/** Colors from the picture. With `vivid`, each is likely to be the one of a few that stands out most. */
export function pickColors({ source, random, params: { vivid } }: Picking, count: number): Float32Array {
  const colors = source.samples(random, count, { color: 1 });
  if (vivid === 0) return colors;
  const [light, a, b] = meanColor(source);
  const strength = (rows: Float32Array, at: number): number => {
    const [dl, da, db] = [rows[at] - light, rows[at + 1] - a / 2, rows[at + 2] - b / 2];
    return 0.07 * dl * dl + da * da + db * db;
  };
  const rivals = [0, 1, 2].map(() => source.samples(random, count, { color: 1 }));
  for (let at = 0; at < colors.length; at += 3) {
    if (random.next() >= vivid) continue;
    for (const rival of rivals)
      if (strength(rival, at) > strength(colors, at)) colors.set(rival.subarray(at, at + 3), at);
  }
  return colors;
}

/** Lets one color pull hard on the map, and gives the node that it struck. */
export function strikeMap(som: Som, context: Picking & { params: { strikes: number; radius: number } }) {
  const { strikes, radius } = context.params;
  const node = som.step(pickColors(context, 1), { rate: strikes, radius });
  return { x: node % som.width, y: Math.floor(node / som.width), node };
}

/** Adds a ring-shaped wave around each impact to the heights of a torus. */
export function raiseRipples(
  heights: Float32Array,
  { width, height }: Lattice,
  impacts: Impact[],
  amount: number,
): void {
  const side = Math.sqrt(width * height);
  const around = (offset: number, length: number): number =>
    Math.min(Math.abs(offset), length - Math.abs(offset));
  for (const { x, y, age, strength } of impacts) {
    for (let node = 0, row = 0, column = 0; node < heights.length; node++, column++) {
      if (column === width) [row, column] = [row + 1, 0];
      const dx = around(column - x, width);
      const dy = around(row - y, height);
      const off = (Math.sqrt(dx * dx + dy * dy) / side - 0.3 * age) / 0.075;
      if (off * off < 1) heights[node] += 0.32 * amount * strength * (1 - off * off) * (1 - off * off);
    }
  }
}
