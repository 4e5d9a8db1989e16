import type { Values } from "../../sketch/params/param.ts";
import type { ClockMessage } from "./message.ts";

const PULSES = 24;
/** The tempo is measured over this many beats, since pulses arrive unevenly. */
const WINDOW = 4;
/** A longer silence than this, in milliseconds, is a clock that was switched off. */
const GAP_MS = 500;
/** The tempo changes only when the measured one differs by more than this many beats a minute. */
const JITTER = 0.2;

/** Follows a MIDI clock. */
export class Clock {
  #times: number[] = [];
  /** The number of the next pulse. */
  #pulse = 0;
  #running = true;
  /** Whether the sender has said where in the music it is. Until then it gives only the tempo. */
  #hasPosition = false;

  /** What to set, at most once a beat, for a message that came at a time in milliseconds. */
  receive(message: ClockMessage, time: number, tempo: number): Values {
    if (message.kind !== "pulse") {
      if (message.kind !== "position") this.#running = message.kind !== "stop";
      if (message.kind === "stop" || message.kind === "continue") return {};
      this.#pulse = message.kind === "position" ? (message.sixteenths * PULSES) / 4 : 0;
      this.#hasPosition = true;
      return {};
    }
    if (time - this.#times.at(-1)! > GAP_MS) this.#times = [];
    const times = (this.#times = [...this.#times.slice(-WINDOW * PULSES), time]);
    if (!this.#running) return {};
    const beat = this.#pulse++ / PULSES;
    if (!Number.isInteger(beat)) return {};
    const measured = (60_000 * (times.length - 1)) / PULSES / (time - times[0]);
    const changed = times.length > PULSES && Number.isFinite(measured) && Math.abs(measured - tempo) > JITTER;
    return { ...(changed && { tempo: Number(measured.toFixed(1)) }), ...(this.#hasPosition && { beat }) };
  }
}
