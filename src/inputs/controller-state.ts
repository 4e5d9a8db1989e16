import { type Param, param, type Value, type Values } from "../sketch/params/param.ts";
import { paramsOf } from "../sketch/params/settings.ts";
import { globalParams, isGlobalKey } from "../composition/globals.ts";
import { type Sketches } from "../sketch/sketch.ts";
import { positionOf, valueAt } from "../sketch/params/slider.ts";
import { clamp } from "../math/scalar.ts";
import type { Link, PlayerState } from "../live/link.ts";
import { sketchOf } from "../sketch/run/scene.ts";
import { NO_PIECE } from "../sketch/params/layers.ts";
import { LOOK, lookParam } from "../sketch/params/finish.ts";

/** The most values of one key that are remembered while waiting for the player to report them. */
const MAX_PENDING = 512;

/** The player's state for MIDI and OSC. Reports arrive late, so values sent since the last one override it. */
export class ControllerState {
  state?: PlayerState;
  /** The beat at the last report. */
  beat = 0;
  readonly #pending = new Map<string, Value[]>();

  constructor(
    readonly link: Link,
    private readonly sketches: Sketches,
  ) {
    link.listen((report) => {
      if (report.type === "progress") this.beat = report.beat;
      if (report.type !== "state") return;
      const { state } = report;
      const before = this.state;
      this.state = state;
      for (const [key, sent] of this.#pending) {
        const seen = sent.indexOf(valueIn(state, key)!);
        const overruled = seen < 0 && before && valueIn(state, key) !== valueIn(before, key);
        if (overruled || sent.at(-1) === valueIn(state, key)) this.#pending.delete(key);
        else sent.splice(0, seen);
      }
    });
  }

  /** A key's declaration, if the globals or the present piece has it. */
  declared(key: string): Param | undefined {
    if (isGlobalKey(key)) return globalParams[key];
    if (key === "piece") return param.choice("", [...this.sketches.keys()]);
    if (/^layer\.[23]\.piece$/.test(key)) return param.choice(NO_PIECE, [NO_PIECE, ...this.sketches.keys()]);
    if (key === LOOK) return lookParam;
    const params = this.state ? paramsOf(sketchOf(this.sketches, this.state)) : {};
    return Object.hasOwn(params, key) ? params[key] : undefined;
  }

  value(key: string): Value | undefined {
    return this.#pending.get(key)?.at(-1) ?? (this.state && valueIn(this.state, key));
  }

  set(values: Values): void {
    for (const [key, value] of Object.entries(values)) {
      const kind = this.declared(key)?.kind;
      if (kind && kind !== "trigger")
        this.#pending.set(key, [...(this.#pending.get(key) ?? []).slice(-MAX_PENDING), value]);
    }
    this.link.send({ type: "set", values, live: true });
  }
}

const valueIn = ({ piece, values, globals }: PlayerState, key: string): Value | undefined =>
  key === "piece" ? piece : isGlobalKey(key) ? globals[key] : values[key];

/** The value at a fader's position, from 0 to 1. Colors, text and files have none. */
export function faderValue(declared: Param, place: number): Value | undefined {
  if ("min" in declared) return valueAt(declared, place);
  if (declared.kind === "boolean" || declared.kind === "trigger") return place >= 0.5;
  if (declared.kind !== "choice") return undefined;
  return declared.options[clamp(Math.floor(place * declared.options.length), 0, declared.options.length - 1)];
}

/** Where a fader would be to give a number or a choice. */
export function faderPlace(declared: Param, value: Value): number {
  if ("min" in declared) return positionOf(declared, Number(value));
  return "options" in declared
    ? (declared.options.indexOf(String(value)) + 0.5) / declared.options.length
    : 0;
}
