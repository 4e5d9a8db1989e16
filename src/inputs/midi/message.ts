import type { Mapping } from "../../formats/mappings.ts";

/** A knob, key or wheel that has moved, or a Program Change. `value` is from 0 to `top`; a key release gives 0. */
export interface Move extends Pick<Mapping, "kind" | "channel" | "number"> {
  readonly value: number;
  readonly top: number;
}

export type ClockMessage =
  | { readonly kind: "pulse" | "start" | "continue" | "stop" }
  | { readonly kind: "position"; readonly sixteenths: number };

const REAL_TIME = { 0xf8: "pulse", 0xfa: "start", 0xfb: "continue", 0xfc: "stop" } as const;
/** Controllers from here up are channel mode messages, such as All Notes Off. */
const FIRST_MODE = 120;

/** One whole MIDI 1.0 message, as Web MIDI gives them, or nothing if it is of no use here or malformed. */
export function readMidi(bytes: Uint8Array): Move | ClockMessage | undefined {
  const [status, first, second] = bytes;
  if (bytes.length === 1)
    return status in REAL_TIME ? { kind: REAL_TIME[status as keyof typeof REAL_TIME] } : undefined;
  const isProgram = status >> 4 === 0xc;
  if (bytes.length !== (isProgram ? 2 : 3) || first > 127 || second > 127) return undefined;
  if (status === 0xf2) return { kind: "position", sixteenths: first + 128 * second };
  const move = { channel: (status & 15) + 1, number: first, value: second, top: 127 };
  switch (status >> 4) {
    case 0x8:
      return { ...move, kind: "note", value: 0 };
    case 0x9:
      return { ...move, kind: "note" };
    case 0xb:
      return first < FIRST_MODE ? { ...move, kind: "control" } : undefined;
    case 0xc:
      return { ...move, kind: "program", value: 127 };
    case 0xe:
      return { ...move, kind: "bend", number: 0, value: first + 128 * second, top: 16_383 };
    default:
      return undefined;
  }
}
