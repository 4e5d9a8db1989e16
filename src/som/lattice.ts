import type { Topology } from "./options.ts";

/** The shape of a map; every `Som` is one. */
export interface LatticeShape {
  readonly width: number;
  readonly height: number;
  readonly topology: Topology;
  readonly wrap: boolean;
}

/** The distance between rows of hexagons whose centers are 1 apart. */
export const HEX_ROW = Math.sqrt(3) / 2;

/** A node's place on the lattice, in units of the distance between neighbors. */
export function position({ width, topology }: LatticeShape, node: number): [x: number, y: number] {
  const x = node % width;
  const y = (node - x) / width;
  return topology === "hex" ? [x + (y % 2) / 2, y * HEX_ROW] : [x, y];
}

/** Writes a node's neighbors, each once, to `out` from `at` on, and returns where they end. */
export function writeNeighbors(lattice: LatticeShape, node: number, out: Uint32Array, at: number): number {
  const { width, height, wrap } = lattice;
  const hex = lattice.topology === "hex";
  const x = node % width;
  const y = (node - x) / width;
  // Round a lattice under three nodes across, both ways lead to the same node.
  const repeats = wrap && (width < 3 || height < 3);
  let end = at;
  for (let dy = -1; dy <= 1; dy++) {
    let row = y + dy;
    if (row < 0 || row === height) {
      if (!wrap || height === 1) continue;
      row = (row + height) % height;
    }
    for (let dx = -1; dx <= 1; dx++) {
      if (hex && dy !== 0 && dx === (y % 2 ? -1 : 1)) continue;
      let column = x + dx;
      if (column < 0 || column === width) {
        if (!wrap) continue;
        column = (column + width) % width;
      }
      const other = row * width + column;
      let known = other === node;
      for (let i = at; repeats && i < end; i++) known ||= out[i] === other;
      if (!known) out[end++] = other;
    }
  }
  return end;
}
