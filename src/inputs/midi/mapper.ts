import type { Param, Value, Values } from "../../sketch/params/param.ts";
import { type ControllerState, faderPlace, faderValue } from "../controller-state.ts";
import type { Mapping } from "../../formats/mappings.ts";
import { nudge } from "../../sketch/params/slider.ts";
import type { Move } from "./message.ts";

/** The steps that an endless encoder means by a value, in each of the three ways that makers count them. */
const STEPS: Partial<Record<Mapping["mode"], (value: number) => number>> = {
  "relative 1/127": (value) => (value < 64 ? value : value - 128),
  "relative 65/63": (value) => value - 64,
  "relative 1/65": (value) => (value < 64 ? value : 64 - value),
};
/** A knob this near a value, as a share of its travel, picks it up. */
const NEAR = 0.02;

export const controlOf = ({ device, kind, channel, number }: Omit<Mapping, "target" | "mode">): string =>
  JSON.stringify([device, kind, channel, number]);

function stepped(declared: Param, now: Value, steps: number): Value | undefined {
  if ("min" in declared) return nudge(declared, Number(now), steps);
  if (declared.kind !== "choice") return faderValue(declared, Number(steps > 0));
  const { options } = declared;
  return options.at((options.indexOf(String(now)) + Math.sign(steps)) % options.length);
}

/** One move of a control, with positions from 0 to 1. */
interface Motion {
  readonly place: number;
  readonly before?: number;
  /** Whether it has gone down, if it is a button, or past the middle, if it is a knob. */
  readonly pressed: boolean;
  /** Whether it acts as a button does. A controller that is one jumps between 0 and the upper half. */
  readonly isButton: boolean;
}

function motionOf({ kind, value, top }: Move, before?: number): Motion {
  const place = value / top;
  if (kind === "note" || kind === "program") return { place, before, pressed: place > 0, isButton: true };
  const wasUp = before !== undefined && before >= 0.5;
  // Some pads send only their press, as 127 each time.
  const repeats = value === 127 && top === 127 && (before ?? 1) === 1;
  const jumps = place === 0 ? before === undefined || wasUp : place >= 0.5 && before === 0;
  return {
    place,
    before,
    pressed: repeats || (place >= 0.5 && !wasUp),
    isButton: top === 127 && (repeats || jumps),
  };
}

/** A button toggles a switch, unless it is to `hold` it. A knob sets it as it passes the middle. */
function switched(now: Value, { mode, kind }: Mapping, { place, before = 0, pressed, isButton }: Motion) {
  if (mode === "hold") return kind === "note" ? pressed : place >= 0.5;
  if (isButton) return pressed ? !now : undefined;
  return place >= 0.5 === before >= 0.5 ? undefined : place >= 0.5;
}

function valueFor(
  declared: Param,
  now: Value,
  mapping: Mapping,
  move: Move,
  motion: Motion,
): Value | undefined {
  const { place, before = place, pressed, isButton } = motion;
  const isKey = move.kind === "note" || move.kind === "program";
  const steps = move.kind === "control" && move.top === 127 ? STEPS[mapping.mode]?.(move.value) : undefined;
  if (steps !== undefined) return steps === 0 ? undefined : stepped(declared, now, steps);
  if (declared.kind === "trigger") return pressed;
  if (declared.kind === "boolean") return switched(now, mapping, motion);
  if (declared.kind === "choice" && isButton && (isKey || mapping.mode !== "jump"))
    return pressed ? stepped(declared, now, 1) : undefined;
  const moves = isKey || mapping.mode === "jump" || reaches(declared, now, before, place);
  return moves ? faderValue(declared, place) : undefined;
}

/** Turns the moves of mapped controls into settings. */
export class Mapper {
  /** Each control's last position, from 0 to 1. */
  readonly #places = new Map<string, number>();

  constructor(private readonly controller: Pick<ControllerState, "declared" | "value">) {}

  /** A device that comes back may have been moved meanwhile. */
  forget(): void {
    this.#places.clear();
  }

  /** What one move sets, if anything. */
  receive(mapping: Mapping, move: Move): Values | undefined {
    const motion = motionOf(move, this.#places.get(controlOf(mapping)));
    this.#places.set(controlOf(mapping), motion.place);
    const [key, fixed] = mapping.target.split(/=(.*)/);
    if (fixed !== undefined) return motion.pressed ? { [key]: fixed } : undefined;

    const declared = this.controller.declared(key);
    if (!declared) return undefined;
    const now = this.controller.value(key)!;
    const value = valueFor(declared, now, mapping, move, motion);
    const changes = declared.kind === "trigger" ? value === true : value !== undefined && value !== now;
    return changes ? { [key]: value! } : undefined;
  }
}

/** Soft takeover: a knob moves a value only if it last set that value, or has just passed it. */
function reaches(declared: Param, now: Value, from: number, to: number): boolean {
  const place = faderPlace(declared, now);
  return (
    faderValue(declared, from) === now ||
    (place >= Math.min(from, to) - NEAR && place <= Math.max(from, to) + NEAR)
  );
}

/** The mode that a control's first few values point to. A knob with ends never sends one value three times running. */
export function guessMode(values: readonly number[]): Mapping["mode"] | undefined {
  const repeated = new Set(values.filter((value, i) => value === values[i - 1] && value === values[i - 2]));
  if (repeated.has(63)) return "relative 65/63";
  if (repeated.has(65)) return repeated.has(1) ? "relative 1/65" : "relative 65/63";
  return repeated.has(1) || repeated.has(127) ? "relative 1/127" : undefined;
}
