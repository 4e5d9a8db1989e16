import {
  type Bounds,
  type Color,
  cos,
  follow,
  lerp,
  type Painter,
  type Random,
  sin,
  TAU,
  TICK_RATE,
} from "somscape";
import { type HeightAt, ITERATIONS, pickAndWalk, PICKS, radiusAt, SIDE, standInGrid } from "./classic.ts";

// The classic rule, played one pick at a time so that it can be watched.

const TURNS = ITERATIONS * PICKS;
const TICKS_A_PICK = TICK_RATE / 5;
const PEOPLE = 36;

export interface Party {
  people: Float64Array;
  ticks: number;
  /** Where each person is shown, gliding after where they stand. */
  readonly shown: Float32Array;
  /** Where everyone was shown at each pick; the picks to come hold where they are now. */
  readonly tracks: Float32Array;
  /** The pick's x and y, its BMU's, the radius, and how strongly all that shows. */
  readonly mark: Float32Array;
}

export function createParty(): Party {
  const people = standInGrid();
  const tracks = Float32Array.from({ length: 2 * PEOPLE * (TURNS + 1) }, (_, i) => people[i % people.length]);
  return { people, ticks: 0, shown: Float32Array.from(people), tracks, mark: new Float32Array(6) };
}

/** Returns how far the last pick's BMU stood from it. While `again` holds, a finished party walks back to its places. */
export function stepParty(party: Party, heightAt: HeightAt, random: Random, again: boolean): number {
  const { shown, tracks, mark } = party;
  if (again && party.ticks > TURNS * TICKS_A_PICK)
    Object.assign(party, { people: standInGrid(), ticks: -2 * TICK_RATE });
  const { people, ticks } = party;
  const pick = Math.floor(ticks / TICKS_A_PICK);
  mark[5] *= 0.93;
  if (pick >= 0 && pick < TURNS && ticks % TICKS_A_PICK === 0) {
    const before = people.slice();
    const { picked, bmu } = pickAndWalk(people, radiusAt(pick), heightAt, random);
    mark.set([
      before[2 * picked],
      before[2 * picked + 1],
      before[2 * bmu],
      before[2 * bmu + 1],
      radiusAt(pick),
      1,
    ]);
  }
  follow(shown, Float32Array.from(people), pick < 0 ? 0.06 : 0.2);
  for (let turn = Math.max(pick + 1, 0); turn <= TURNS; turn++) {
    follow(tracks.subarray(turn * shown.length, (turn + 1) * shown.length), shown, pick < 0 ? 0.1 : 1);
  }
  party.ticks++;
  return Math.sqrt((mark[2] - mark[0]) * (mark[2] - mark[0]) + (mark[3] - mark[1]) * (mark[3] - mark[1]));
}

const TRACKS = Array.from({ length: PEOPLE }, (_, person) =>
  Array.from({ length: TURNS + 1 }, (_, turn) => turn * PEOPLE + person),
);

export function paintParty(
  paint: Painter,
  { shown, tracks, mark }: Party,
  bounds: Bounds,
  ink: Color,
  ground: Color,
): void {
  const onStage = (pixels: ArrayLike<number>): Float32Array =>
    Float32Array.from(pixels, (pixel, i) =>
      i % 2
        ? lerp(bounds.top, bounds.top + bounds.height, (pixel + 0.5) / SIDE)
        : lerp(bounds.left, bounds.left + bounds.width, (pixel + 0.5) / SIDE),
    );
  const [x, y, , , radius, opacity] = mark;
  const ring = Array.from({ length: 2 * 65 }, (_, i) =>
    i % 2 ? y + radius * sin((TAU * (i >> 1)) / 64) : x + radius * cos((TAU * (i >> 1)) / 64),
  );
  paint.lines({ points: onStage(tracks), paths: TRACKS, color: ink, width: 0.0014, opacity: 0.65 });
  paint.lines({ points: onStage(ring), color: ink, width: 0.0012, opacity: 0.6 * opacity });
  paint.lines({ points: onStage(mark.subarray(0, 4)), color: ink, width: 0.0012, opacity: 0.6 * opacity });
  paint.dots({ points: onStage(standInGrid()), color: ink, size: 0.004, opacity: 0.65 });
  paint.dots({ points: onStage(shown), color: ground, size: 0.016 });
  paint.dots({ points: onStage(shown), color: ink, size: 0.011 });
}
