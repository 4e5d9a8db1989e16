import { type Bounds, cos, type Random, sin, TAU } from "somscape";

/** A penman's flourish: a closed curve that is the sum of a few circles, turning at speeds that the seed picks. */
export function flourish(
  { left, top, width, height }: Bounds,
  random: Random,
): (count: number) => Float32Array {
  const loops = 4 + random.int(4);
  const circles = [
    { turns: 1, radius: random.range(0.17, 0.24) },
    { turns: random.next() < 0.5 ? 1 + loops : 1 - loops, radius: random.range(0.12, 0.16) },
    { turns: -1 - random.int(2), radius: random.range(0.04, 0.09) },
    { turns: 2 + random.int(2), radius: random.range(0.03, 0.07) },
  ].map((circle) => ({ ...circle, phase: random.next() }));
  return (count) =>
    new Float32Array(2 * count).map((_, i) => {
      let place = 0.5;
      for (const { turns, radius, phase } of circles)
        place += radius * (i % 2 ? sin : cos)(TAU * (phase + (turns * (i >> 1)) / count));
      return i % 2 ? top + height * place : left + width * place;
    });
}
