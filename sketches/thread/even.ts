// On a moving source the line covers the picture evenly, and its width alone gives the tones.

import type { Bounds, Random } from "somscape";

/** Points spread evenly over some bounds. */
export function evenPoints(bounds: Bounds, random: Random, count: number): Float32Array {
  const points = new Float32Array(2 * count);
  for (let at = 0; at < points.length; at += 2) {
    points[at] = bounds.left + bounds.width * random.next();
    points[at + 1] = bounds.top + bounds.height * random.next();
  }
  return points;
}

type Corner = readonly [x: number, y: number];

/** A closed tour of at most `count` such points, along a Sierpiński curve. A ring that cools in haste is less even. */
export function evenTour({ left, top, width, height }: Bounds, random: Random, count: number): Float32Array {
  const points: number[] = [];
  const visit = (from: Corner, apex: Corner, to: Corner, room: number): void => {
    const middle: Corner = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2];
    if (room >= 2) {
      visit(from, middle, apex, room / 2);
      return visit(apex, middle, to, room / 2);
    }
    const [far, side] = [Math.sqrt(random.next()), random.next()];
    for (const k of [0, 1]) points.push(apex[k] + far * (from[k] + side * (to[k] - from[k]) - apex[k]));
  };
  const [right, bottom] = [left + width, top + height];
  visit([left, top], [right, top], [right, bottom], count / 2);
  visit([right, bottom], [left, bottom], [left, top], count / 2);
  return Float32Array.from(points);
}
