import { clamp, type Impacts, impactsIn, lerp, scratch, wave } from "somscape";

export type Cycle = (seconds: number) => number;

/** What decides when grains leave and come home. */
export type TripTiming = Readonly<
  Record<"away" | "trip" | "stagger" | "relay" | "flurry" | "fringe" | "strikes", number>
>;

/** The grains as they are shown. */
export interface Flock extends Record<"homes" | "colors" | "heaps" | "turns", Float32Array> {
  /** The heat, eased. */
  readonly lift: number;
  readonly impacts: Impacts;
}

/** How far through their trip the grains are, from 0 to 1. */
export const phaseOf = (trip: number, cycle: Cycle): number => (trip > 0 ? cycle(trip) : 0.5);

/** How far from home they are then, from 0 to 1. Out, a rest, and home, where the last lands as the first sets out again. */
export const awayAt = (phase: number): number => clamp(2.6 * Math.min(phase, 1 - phase));

/** How far each grain has got, from 0 at home to 1 in its heap. Each leaves at its turn. */
export function progress(
  { turns, lift }: Flock,
  { away, stagger, relay, flurry, trip }: TripTiming,
  cycle: Cycle,
): Float32Array {
  const phase = phaseOf(trip, cycle);
  const shares = scratch(turns.length);
  for (let grain = 0; grain < turns.length; grain++) {
    const turn = turns[grain];
    const own = trip > 0 ? phase + relay * (1.72 - 1.1 * turn) : phase;
    const waits = stagger * lerp(turn, 0.9, Math.min(1, 3 * relay));
    const share = clamp((away * awayAt(own - Math.floor(own)) - waits) / (1 - stagger));
    // Heat blows them all away, and they come home at their turns as it falls.
    shares[grain] = lerp(share, 1, flurry * clamp((lift - 0.44 + 0.36 * turn) / 0.2));
  }
  return shares;
}

/** Lifts grains from the picture, in place: those that a sample's ripple is passing, and those outside an oval. */
export function unsettle(
  shares: Float32Array,
  { homes, impacts }: Flock,
  { fringe, strikes }: TripTiming,
  { width, height }: { width: number; height: number },
  breeze: number,
): void {
  for (const { x, y, age, strength } of strikes > 0 ? impactsIn(impacts) : []) {
    for (let grain = 0; grain < shares.length; grain++) {
      const dx = homes[3 * grain] - x;
      const dy = homes[3 * grain + 1] - y;
      const crest = 1 - Math.abs(Math.sqrt(dx * dx + dy * dy) - 0.45 * age) / 0.035;
      if (crest > 0) shares[grain] = Math.max(shares[grain], 0.13 * strikes * strength * crest);
    }
  }
  for (let grain = 0; fringe > 0 && grain < shares.length; grain++) {
    const u = (2 * homes[3 * grain] - 1) / width;
    const v = (2 * homes[3 * grain + 1] - 1) / height;
    const far = Math.sqrt(u * u + v * v);
    if (far < 0.55) continue;
    const luck = grain * grain * 0.000618034;
    const lobes = 0.06 * wave(0.6 * u + 0.8 * v + 3 * breeze) + 0.04 * wave(2.1 * u - 1.7 * v - 5 * breeze);
    const edge = 0.8 + 0.09 * (luck - Math.floor(luck)) + lobes;
    shares[grain] = Math.max(shares[grain], fringe * clamp(8 * (far - edge)));
  }
}
