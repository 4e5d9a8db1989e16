import { sin } from "../../math/portable.ts";
import { Random } from "../../math/random.ts";
import { lerp, smoothstep, TAU } from "../../math/scalar.ts";
import { param } from "../../sketch/params/param.ts";
import type { ModulationContext, Modulator } from "./modulator.ts";
import { route, slotParams, slotsOf } from "./routing.ts";

export const LFOS = slotsOf("lfo");

const randomLevel = (cycle: number, i: number): number => 2 * new Random(cycle * LFOS.length + i).next() - 1;

/** Each goes from -1 to 1, but for the pulse, which only rises. `phase` is from 0 to 1. */
const SHAPES = {
  sine: (phase) => sin(TAU * phase),
  triangle: (phase) => 1 - 4 * Math.abs(((phase + 0.25) % 1) - 0.5),
  ramp: (phase) => 2 * phase - 1,
  square: (phase) => (phase < 0.5 ? 1 : -1),
  pulse: (phase) => (1 - phase) * (1 - phase) * (1 - phase),
  steps: (_, cycle, i) => randomLevel(cycle, i),
  wander: (phase, cycle, i) =>
    lerp(randomLevel(cycle, i), randomLevel(cycle + 1, i), smoothstep(0, 1, phase)),
} satisfies Record<string, (phase: number, cycle: number, i: number) => number>;

const LENGTHS = ["1/4", "1/3", "1/2", "1", "2", "3", "4", "6", "8", "12", "16", "32", "64", "128", "256"];
/** The beat is a floating-point sum, so it can fall this far short of a whole number. */
const ROUNDING = 1e-7;

function cyclesOf(slot: string, { globals, beat }: ModulationContext): number {
  const [beats, parts = 1] = String(globals[`${slot}.beats`]).split("/").map(Number);
  return ((beat + ROUNDING) * parts) / beats + Number(globals[`${slot}.phase`]);
}

/** Slow waves in time with the tempo. Its state is the cycle that each has reached, and which have just begun one. */
export const lfo: Modulator<{ cycles: number[]; begun: boolean[] }> = {
  params: slotParams(LFOS, 0.25, {
    shape: param.choice("sine", Object.keys(SHAPES), {
      help: "Steps and wander are random, and the same each time.",
    }),
    beats: param.choice("16", LENGTHS, { help: "The length of one cycle." }),
    phase: param.number(0, { min: 0, max: 1, help: "How far into its cycle it is on the first beat." }),
  }),
  start: () => ({ cycles: LFOS.map(() => 0), begun: LFOS.map(() => false) }),
  step({ cycles, begun }, context) {
    LFOS.forEach((slot, i) => {
      const cycle = Math.floor(cyclesOf(slot, context));
      // A clock that sets the beat back a little must not press a button twice.
      begun[i] = cycle > cycles[i];
      if (cycle !== cycles[i] - 1) cycles[i] = cycle;
    });
  },
  drive({ begun }, values, context) {
    const wave = (slot: string, i: number): number => {
      const cycles = cyclesOf(slot, context);
      return SHAPES[context.globals[`${slot}.shape`] as keyof typeof SHAPES](
        cycles % 1,
        Math.floor(cycles),
        i,
      );
    };
    return route(LFOS, values, context, wave, (_, i) => begun[i]);
  },
};
