import { sin } from "../../math/portable.ts";
import { lerp } from "../../math/scalar.ts";
import type { Bounds } from "../../sources/source.ts";
import type { Lattice } from "./lattice.ts";
import { scratch } from "../scratch.ts";

/** How far a border curves in between two pins, as a share of their distance. */
const SAG = 0.09;

/**
 * Draws each of a lattice's points toward the middle of its neighbors, in place, as elastic would: by a share
 * `tension` of the way where the lattice lies evenly over the bounds, and by more where it is stretched.
 */
export function tighten(
  points: Float32Array,
  { width, height }: Lattice,
  bounds: Bounds,
  tension: number,
): void {
  const row = 2 * width;
  const stiffness = (tension * width * height) / (8 * bounds.width * bounds.height);
  for (let y = 1; y < height - 1; y++) {
    for (let x = y * row + 2, end = x + row - 4; x < end; x += 2) {
      let stretch = 0;
      for (let i = x; i < x + 2; i++) {
        const across = points[i + 2] - points[i - 2];
        const down = points[i + row] - points[i - row];
        stretch += across * across + down * down;
      }
      const share = Math.min(1, stiffness * stretch);
      for (let i = x; i < x + 2; i++) {
        points[i] +=
          share * ((points[i - 2] + points[i + 2] + points[i - row] + points[i + row]) / 4 - points[i]);
      }
    }
  }
}

/**
 * Hangs a lattice's border from pins, in place: about `pins` to a side, and at least its corners. They stand just
 * outside the bounds, which the border touches as it curves in between them. It goes `amount` of the way.
 */
export function tack(
  points: Float32Array,
  { width, height }: Lattice,
  bounds: Bounds,
  pins: number,
  amount = 1,
): void {
  const size = [bounds.width, bounds.height];
  const depth = (SAG * Math.min(...size)) / Math.max(1.5, pins - 1);
  const low = [bounds.left - depth, bounds.top - depth];
  const move = (at: number, to: number): void => void (points[at] = lerp(to, points[at], 1 - amount));
  const side = (along: number, far: number, first: number, step: number, count: number): void => {
    const across = 1 - along;
    const spans = Math.max(1, Math.round((pins - 1) * Math.sqrt(size[along] / size[across])));
    for (let i = 0; i < count; i++) {
      const at = 2 * (first + step * i);
      const t = i / (count - 1);
      const swag = (t * spans) % 1;
      const inward = 4 * depth * swag * (1 - swag);
      move(at + along, low[along] + t * (size[along] + 2 * depth));
      move(at + across, low[across] + (far ? size[across] + 2 * depth - inward : inward));
    }
  };
  side(0, 0, 0, 1, width);
  side(0, 1, width * (height - 1), 1, width);
  side(1, 0, 0, width, height);
  side(1, 1, width - 1, width, height);
}

/**
 * Sends waves through a lattice's points, in place. They move it by up to `cells` of its own cells, so its border
 * and its gathered parts all but stay. It is back where it began once `phase` has run from 0 to 2π.
 */
export function stir(points: Float32Array, { width, height }: Lattice, cells: number, phase: number): void {
  const still = scratch(points);
  const waves = (count: number, shift: number): Float32Array =>
    new Float32Array(count).map(
      (_, i) => sin((Math.PI * i) / (count - 1)) * sin((11 * i) / count - phase + shift),
    );
  const [across, acrossLate, down, downLate] = [
    waves(width, 0),
    waves(width, 1.6),
    waves(height, 0),
    waves(height, 1.6),
  ];
  const row = 2 * width;
  for (let y = 1; y < height - 1; y++) {
    for (let x = 1; x < width - 1; x++) {
      const u = (cells / 2) * across[x] * downLate[y];
      const v = (cells / 2) * acrossLate[x] * down[y];
      for (let i = y * row + 2 * x, end = i + 2; i < end; i++) {
        points[i] += u * (still[i + 2] - still[i - 2]) + v * (still[i + row] - still[i - row]);
      }
    }
  }
}
