import { clamp, cos, lerp, type Point, type Random, sin, smoothstep, TAU, wave } from "somscape";
import { type WallGrid, centerOf } from "./grid.ts";

/**
 * A work's pose: x and y, its angle, how far it is off the wall and how close to the viewer (each from 0 to 1), and
 * how far it is from the color of its place in a mosaic (three OKLab numbers).
 */
export const POSE = 8;
export const [X, Y, ANGLE, LIFT, NEAR, TINT] = [0, 1, 2, 3, 4, 5];

/** Each work's way from one pose to another. */
export interface Flights {
  readonly from: Float32Array;
  readonly to: Float32Array;
  /** When each leaves and lands, as shares of the whole move. */
  readonly times: Float32Array;
  /** Sets the shape of the currents. */
  readonly phase: number;
}

/** The share of a move in which a front crosses the wall, and the share by which the landings trail it. */
const [FRONT, TRAIL] = [0.62, 0.3];

/** Poses in a heap in the middle of the wall. */
export function heapPoses(count: number, { width, height, cell }: WallGrid, random: Random): Float32Array {
  const poses = new Float32Array(POSE * count);
  for (let at = 0; at < poses.length; at += POSE) {
    const [x, y] = [width, height].map(
      (side) => 0.5 + cell * (side + height) * 0.05 * clamp(random.normal(), -3, 3),
    );
    poses.set([x, y, random.range(-0.9, 0.9), 0.75], at);
  }
  return poses;
}

/** Poses at rest on some nodes. */
export function wallPoses(nodes: Uint32Array, cells: WallGrid): Float32Array {
  const poses = new Float32Array(POSE * nodes.length);
  nodes.forEach((node, work) => {
    const { x, y } = centerOf(cells, node);
    poses.set([x, y], POSE * work);
  });
  return poses;
}

/**
 * Plans a move. A front crosses the wall and lifts each work that it meets, and the new wall is laid behind it. A work
 * whose new place the front reaches first leaves then, so every place is empty before another work lands on it.
 */
export function planFlights(from: Float32Array, to: Float32Array, cells: WallGrid, random: Random): Flights {
  const heading = TAU * random.next();
  const along = { x: cos(heading), y: sin(heading) };
  const length = cells.cell * (cells.width * Math.abs(along.x) + cells.height * Math.abs(along.y));
  const front = ({ x, y }: Point): number =>
    FRONT * clamp(0.5 + ((x - 0.5) * along.x + (y - 0.5) * along.y) / length);
  const times = new Float32Array((2 * from.length) / POSE);
  for (let at = 0, work = 0; at < from.length; at += POSE, work++) {
    const [old, next] = [from, to].map((poses) => front({ x: poses[at + X], y: poses[at + Y] }));
    const leaves = from[at + LIFT] > 0.5 ? next : Math.min(old, next);
    times.set([leaves + 0.02 * random.next(), next + TRAIL + (1 - FRONT - TRAIL) * random.next()], 2 * work);
  }
  return { from: from.slice(), to, times, phase: random.next() };
}

/** Changes a move so that only the works that have somewhere to go lift, one after another. */
export function planRoom({ from, to, times }: Flights): void {
  for (let at = 0, work = 0; at < from.length; at += POSE, work++) {
    const stays = to.subarray(at, at + POSE).every((value, i) => Math.abs(value - from[at + i]) < 1e-3);
    const leaves = from[at + LIFT] + from[at + NEAR] > 0 ? 0 : 0.5 + 0.3 * times[2 * work];
    times.set(stays ? [-2, -1] : [leaves, 0.8 + 0.3 * times[2 * work]], 2 * work);
  }
}

/** Writes each work's pose at a share of the move. */
export function fly(
  { from, to, times, phase }: Flights,
  share: number,
  swirl: number,
  poses: Float32Array,
): void {
  const drift = phase + 0.6 * share;
  for (let at = 0, work = 0; at < poses.length; at += POSE, work++) {
    const flown = clamp((share - times[2 * work]) / (times[2 * work + 1] - times[2 * work]));
    const eased = smoothstep(0, 1, flown);
    for (let i = at; i < at + POSE; i++) poses[i] = lerp(from[i], to[i], eased);
    if (flown === 0 || flown === 1) continue;
    const aloft = smoothstep(0, 0.3, flown) * smoothstep(1, 0.65, flown);
    const bend = swirl * 4 * eased * (1 - eased);
    // Works in the air crowd into lanes, and the lanes wind.
    const x = poses[at + X];
    const y = poses[at + Y] + 0.036 * Math.min(bend, 1) * wave(4 * poses[at + Y] + 0.8 * x + phase);
    poses[at + X] = x + 0.05 * bend * wave(1.9 * y - drift);
    poses[at + Y] = y + 0.06 * bend * wave(1.7 * x + drift);
    poses[at + ANGLE] += bend * (0.55 * wave(1.7 * x + drift + 0.25) + 0.15 * wave(0.618 * work + flown));
    poses[at + LIFT] = lerp(poses[at + LIFT], 1, aloft);
  }
}
