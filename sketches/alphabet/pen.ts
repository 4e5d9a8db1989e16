import { cos, type Lines, rowPaths, scratch, sin, TAU } from "somscape";

/** Points along a letter's one stroke. */
const POINTS = 13;
/** The terms of a letter that shape its stroke. The finest, which are mostly grain, are left out. */
const USED = Uint8Array.of(1, 2, 4, 5, 6, 8, 9, 10);

/**
 * How far each of those moves each point, in x and in y. The two slopes give a stem along the edge in the scrap, with
 * a bowl on its light side. The bends add loops, each with its own number of turns and its own slant.
 */
const STROKES = Float32Array.from({ length: POINTS * USED.length * 2 }, (_, i) => {
  const [t, term, axis] = [
    Math.floor(i / (2 * USED.length)) / (POINTS - 1),
    USED[(i >> 1) % USED.length],
    i & 1,
  ];
  const angle = TAU * 1.5 * (t - 0.5);
  const [stem, bowl] = [1.5 * t - 0.75 - 0.42 * sin(angle), 0.5 * cos(angle)];
  if (term === 1) return axis ? stem : bowl;
  if (term === 4) return axis ? bowl : -stem;
  const turns = [1, -1.5, 2, -1, 2.5, -2, 1.5][term % 7];
  const along = axis ? sin : cos;
  return 0.5 * along(TAU * (turns * t + 0.38 * term)) + 1.3 * (t - 0.5) * along(2.1 * term);
});

/** Where and how a letter is written: in a square about x and y, with a nib that is a share `weight` of its side. */
export interface Hand {
  x: number;
  y: number;
  side: number;
  weight: number;
  readonly ink: Float32Array;
}

/** A broad-nibbed pen, which gathers up to `most` letters for one call to `paint.lines`. */
export function createPen(most: number) {
  const [points, width, color] = [2, 1, 3].map((each) => scratch(each * POINTS * most));
  const stroke = new Float64Array(2 * POINTS);
  const terms = new Float64Array(USED.length);
  const hand: Hand = { x: 0, y: 0, side: 0, weight: 0, ink: new Float32Array(3) };
  let count = 0;

  /** Writes the letter that starts at `letters[from]`, as `hand` now says. */
  function write(letters: Float32Array, from: number): void {
    if (count === most) return;
    const { x, y, side, weight, ink } = hand;
    for (let i = 0; i < terms.length; i++) terms[i] = letters[from + USED[i]];
    let left = 0;
    let right = 0;
    let top = 0;
    let bottom = 0;
    for (let point = 0, at = 0; point < POINTS; point++) {
      let u = 0;
      let v = 0;
      for (let i = 0; i < terms.length; i++, at += 2) {
        u += terms[i] * STROKES[at];
        v += terms[i] * STROKES[at + 1];
      }
      stroke[2 * point] = u;
      stroke[2 * point + 1] = v;
      if (u < left) left = u;
      if (u > right) right = u;
      if (v < top) top = v;
      if (v > bottom) bottom = v;
    }
    // The stroke is stretched to fill its square.
    const across = side / (right - left + 0.1);
    const down = side / (bottom - top + 0.1);
    for (let point = 0, at = POINTS * count++; point < POINTS; point++, at++) {
      points[2 * at] = x + across * (stroke[2 * point] - (left + right) / 2);
      points[2 * at + 1] = y + down * (stroke[2 * point + 1] - (top + bottom) / 2);
      color[3 * at] = ink[0];
      color[3 * at + 1] = ink[1];
      color[3 * at + 2] = ink[2];
      // The nib is lifted at both ends, and held at 45 degrees between them.
      width[at] = 0.12 * side * weight;
      if (point === 0 || point === POINTS - 1) continue;
      const dx = stroke[2 * point + 2] - stroke[2 * point - 2];
      const dy = stroke[2 * point + 3] - stroke[2 * point - 1];
      width[at] = side * weight * (0.3 + (0.5 * (dx + dy) * (dx + dy)) / (dx * dx + dy * dy + 0.02));
    }
  }

  const lines = (): Lines => ({
    points: points.subarray(0, 2 * POINTS * count),
    // Rounded up, since the paths are kept by their number.
    paths: rowPaths({ width: POINTS, height: 4096 * Math.ceil(most / 4096) }).slice(0, count),
    width,
    color,
    smooth: true,
    pen: "letters",
  });
  return { hand, write, lines };
}
