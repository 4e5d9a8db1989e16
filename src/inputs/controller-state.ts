import { type Param, param, type Value, type Values } from "../sketch/params/param.ts";
import { paramsOf } from "../sketch/params/settings.ts";
import { globalParams, isGlobalKey } from "../composition/globals.ts";
import { findSketch, type Sketches } from "../sketch/sketch.ts";
import { positionOf } from "../sketch/params/slider.ts";
import { clamp } from "../math/scalar.ts";
import { type Link, onState, type PlayerState } from "../live/link.ts";
import { valueAt } from "../sketch/params/scale.ts";

/** A report trails the values that were sent by no more than this many. */
const MAX_UNSEEN = 512;

/** The show as a controller sees it. Reports come late, so it also counts what it has sent since. */
export class ControllerState {
  state?: PlayerState;
  readonly #unseen = new Map<string, Value[]>();

  constructor(
    readonly link: Link,
    private readonly sketches: Sketches,
  ) {
    onState(link, (state) => {
      const before = this.state;
      this.state = state;
      for (const [key, sent] of this.#unseen) {
        const seen = sent.indexOf(valueIn(state, key)!);
        const overruled = seen < 0 && before && valueIn(state, key) !== valueIn(before, key);
        if (overruled || sent.at(-1) === valueIn(state, key)) this.#unseen.delete(key);
        else sent.splice(0, seen);
      }
    });
  }

  /** A key's declaration, if the globals or the present piece has it. */
  declared(key: string): Param | undefined {
    if (isGlobalKey(key)) return globalParams[key];
    if (key === "piece") return param.choice("", [...this.sketches.keys()]);
    const params = this.state ? paramsOf(findSketch(this.sketches, this.state.piece)) : {};
    return Object.hasOwn(params, key) ? params[key] : undefined;
  }

  value(key: string): Value | undefined {
    return this.#unseen.get(key)?.at(-1) ?? (this.state && valueIn(this.state, key));
  }

  set(values: Values): void {
    for (const [key, value] of Object.entries(values)) {
      const kind = this.declared(key)?.kind;
      if (kind && kind !== "trigger")
        this.#unseen.set(key, [...(this.#unseen.get(key) ?? []).slice(-MAX_UNSEEN), value]);
    }
    this.link.send({ type: "set", values, live: true });
  }
}

const valueIn = ({ piece, values, globals }: PlayerState, key: string): Value | undefined =>
  key === "piece" ? piece : isGlobalKey(key) ? globals[key] : values[key];

/** What a fader sets from a place on its travel, from 0 to 1. Colors, words and files have no such places. */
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
