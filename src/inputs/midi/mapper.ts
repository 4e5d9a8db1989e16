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
    const place = move.value / move.top;
    const before = this.#places.get(controlOf(mapping));
    this.#places.set(controlOf(mapping), place);
    // Some pads send only their press, as the highest value each time.
    const pressed =
      move.kind === "note"
        ? place > 0
        : place === 1 && before === 1
          ? true
          : place >= 0.5 && !(before! >= 0.5);
    const [key, fixed] = mapping.target.split(/=(.*)/);
    if (fixed !== undefined) return pressed ? { [key]: fixed } : undefined;

    const declared = this.controller.declared(key);
    if (!declared) return undefined;
    const now = this.controller.value(key)!;
    const steps = move.kind === "control" ? STEPS[mapping.mode]?.(move.value) : undefined;
    let value: Value | undefined;
    if (steps !== undefined) value = steps === 0 ? undefined : stepped(declared, now, steps);
    else if (declared.kind === "trigger") value = pressed || undefined;
    else if (declared.kind === "boolean")
      value = move.kind !== "note" ? place >= 0.5 : pressed ? !now : undefined;
    else if (move.kind === "note" && declared.kind === "choice")
      value = pressed ? stepped(declared, now, 1) : undefined;
    else if (
      move.kind === "note" ||
      mapping.mode === "jump" ||
      reaches(declared, now, before ?? place, place)
    )
      value = faderValue(declared, place);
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
