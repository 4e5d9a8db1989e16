import { atan2, clamp, type Lattice, lerp, type Outline, scratch, sin, TAU } from "somscape";

/** The share of a lattice's side, at each end, that is let out into a skirt. */
const HEM = 0.14;

/** Lets a lattice's outer points out by up to `length`, in place, so that there is cloth to hang. */
export function letOut(points: Float32Array, { width, height }: Lattice, length: number): void {
  const outward = (at: number, count: number): number => {
    const place = at / (count - 1) - 0.5;
    const t = Math.max(0, Math.abs(place) - 0.5 + HEM) / HEM;
    return Math.sign(place) * length * t * t;
  };
  for (let y = 0, at = 0; y < height; y++) {
    const down = outward(y, height);
    for (let x = 0; x < width; x++) {
      points[at++] += outward(x, width);
      points[at++] += down;
    }
  }
}

/** Cloth rolls over a table's edge in about this length. */
const ROLL = 0.035;
/** The pleats are worked out at this many angles around the table, and read between them. */
const ANGLES = 1024;

/**
 * Lets whatever part of a sheet lies beyond a table's outline hang from it in pleats, in place. Nodes are x, y and
 * z. `fall` runs from 0, still level, to 1, and the pleats stir once as `phase` runs from 0 to 2π.
 */
export function hang(space: Float32Array, table: Outline, fall: number, phase: number): void {
  const pleats = new Float32Array(ANGLES + 2);
  for (let i = 0; i < pleats.length; i++) {
    const around = TAU * (i / ANGLES - 0.5);
    pleats[i] = sin(26 * around + 1.7 * sin(5 * around + phase) + 0.9 * sin(9 * around - phase));
  }
  for (let at = 0; at < space.length; at += 3) {
    const over = table.measure(space[at], space[at + 1]);
    if (over <= 0) continue;
    const edgeX = space[at] - over * table.outX - 0.5;
    const edgeY = space[at + 1] - over * table.outY - 0.5;
    const place = ANGLES * (atan2(edgeY + 0.08 * table.outY, edgeX + 0.08 * table.outX) / TAU + 0.5);
    const before = Math.floor(place);
    const pleat = lerp(pleats[before], pleats[before + 1], place - before);
    const hung = (fall * over * over) / (over + ROLL);
    // The corners of a square cloth would hang far below the rest, so they are taken up.
    const drop = hung / (1 + 2.5 * hung);
    const inward = hung - drop * (0.2 + 0.26 * pleat);
    space[at] -= inward * table.outX;
    space[at + 1] -= inward * table.outY;
    // The source's relief is lost in the folds.
    space[at + 2] = space[at + 2] / (1 + 900 * drop * drop) - drop;
  }
}

/** Stands points at their heights, on air that lifts them and rolls under them as `phase` runs from 0 to 2π. */
export function lift(points: Float32Array, heights: Float32Array, air: number, phase: number): Float32Array {
  const space = scratch(3 * heights.length);
  for (let i = 0; i < heights.length; i++) {
    const x = (space[3 * i] = points[2 * i]);
    const y = (space[3 * i + 1] = points[2 * i + 1]);
    const wave = air && sin(11 * x + 5 * y + 2 * sin(7 * y + phase) - 2 * phase);
    space[3 * i + 2] = heights[i] + air * (0.06 + 0.04 * wave);
  }
  return space;
}

/**
 * Holds a `loose` sheet up in the air, in place. As that falls to about a third the sheet drops, its middle first,
 * and the air under it rolls once as `phase` runs from 0 to 2π.
 */
export function fall(space: Float32Array, { width, height }: Lattice, loose: number, phase: number): void {
  if (loose < 0.2) return;
  const across = new Float32Array(width).map((_, x) => sin((5.5 * x) / width + phase));
  for (let y = 0, at = 2; y < height; y++) {
    const v = y / height - 0.5;
    const down = sin(4.5 * v - phase);
    for (let x = 0; x < width; x++, at += 3) {
      const u = x / width - 0.5;
      const dropped = clamp((0.8 - loose - 0.35 * (u * u + v * v)) / 0.42);
      const aloft = 1 - dropped * dropped * (3 - 2 * dropped);
      space[at] += aloft * (0.17 + 0.13 * across[x] * down + 0.2 * u * down);
    }
  }
}
