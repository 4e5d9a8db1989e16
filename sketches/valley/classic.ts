import {
  classicValley,
  clamp,
  createTerrain,
  log,
  logLerp,
  type Random,
  type Source,
  type Terrain,
} from "somscape";

// The classic rule: 36 people on a 500×500 heightfield, in its own pixels.

export const SIDE = 500;
export const ITERATIONS = 4;
export const PICKS = 20;
const FIRST_RADIUS = 100;
const STRIDE = 0.1;

/** The height at a whole column and row, from 0 to 500. */
export type HeightAt = (column: number, row: number) => number;

/** The z⁵ + c valley's heights. */
export const valleyHeight: HeightAt = (column, row) => classicValley()[row * SIDE + column];

/** Any other source's heights, on the same scale. */
export function sourceHeight(source: Source): HeightAt {
  const { left, top, width, height } = source.bounds;
  return (column, row) =>
    Math.round(
      SIDE * source.heightAt(left + (width * (column + 0.5)) / SIDE, top + (height * (row + 0.5)) / SIDE),
    );
}

/** Column and row of 6×6 people, at 100, 150, … 350. */
export function standInGrid(): Float64Array {
  return Float64Array.from({ length: 72 }, (_, i) => 100 + 50 * (i % 2 ? Math.floor(i / 12) : (i / 2) % 6));
}

/** The radius during a pick: it decays from 100 toward 1 over the four iterations. */
export const radiusAt = (pick: number): number =>
  logLerp(FIRST_RADIUS, 1, Math.floor(pick / PICKS) / ITERATIONS);

/** Picks a person. Everyone near them walks a tenth of the way to whoever else stands nearest their height. */
export function pickAndWalk(
  people: Float64Array,
  radius: number,
  heightAt: HeightAt,
  random: Pick<Random, "int">,
): { picked: number; bmu: number } {
  const count = people.length / 2;
  const heights = Array.from({ length: count }, (_, i) =>
    heightAt(Math.round(people[2 * i]), Math.round(people[2 * i + 1])),
  );
  const picked = random.int(count);
  const gaps = heights.map((height, i) => (i === picked ? Infinity : Math.abs(height - heights[picked])));
  const bmu = gaps.indexOf(Math.min(...gaps));

  const [x, y, toX, toY] = [people[2 * picked], people[2 * picked + 1], people[2 * bmu], people[2 * bmu + 1]];
  for (let i = 0; i < people.length; i += 2) {
    const [dx, dy] = [people[i] - x, people[i + 1] - y];
    if (Math.sqrt(dx * dx + dy * dy) >= radius) continue;
    people[i] += STRIDE * (toX - people[i]);
    people[i + 1] += STRIDE * (toY - people[i + 1]);
  }
  return { picked, bmu };
}

const WINDOW = { left: 0, top: 0, width: 1, height: 1 };
/** The part of the window that holds the set and the people. */
export const SCENE = { left: -0.03, top: 0.13, width: 0.77, height: 0.74 };
let terrain: Terrain | undefined;

/** The valley for drawing. Nearly all of its heights are small or 500, so they are shown on a log scale. */
export function valleyTerrain(): Terrain {
  terrain ??= createTerrain(
    Float32Array.from(classicValley(), (height) => Math.sqrt(clamp(log(1 + height) / log(40)))),
    SIDE,
    WINDOW,
    0.002,
  );
  return terrain;
}
