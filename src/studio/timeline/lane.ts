import type { Param } from "../../sketch/params/param.ts";
import { type Keyframe, valueOnTrack } from "../../composition/modulators/keyframes.ts";
import { clamp } from "../../math/scalar.ts";
import { element } from "../dom.ts";
import { drawing } from "../icons.ts";
import { faderPlace } from "../../inputs/controller-state.ts";

const CURVE_POINTS = 240;

export interface Track {
  readonly name: string;
  readonly frames: readonly Keyframe[];
  /** Missing if the present piece lacks the parameter. */
  readonly declared?: Param;
}

/** How high a track is at a time, from 0 to 1, filling its lane. A track of colors, words or presses is level. */
function heightsOf({ frames, declared }: Track): (seconds: number) => number {
  if (!declared || !["number", "int", "choice", "boolean"].includes(declared.kind)) return () => 0.5;
  const placeAt = (seconds: number): number => {
    const value = valueOnTrack(frames, declared, seconds) ?? declared.default;
    return typeof value === "boolean" ? Number(value) : faderPlace(declared, value);
  };
  const places = frames.map(({ at }) => placeAt(at));
  const [low, high] = [Math.min(...places), Math.max(...places)];
  return (seconds) => (high > low ? (placeAt(seconds) - low) / (high - low) : 0.5);
}

/** One track's row: its name, its curve, and a button for each keyframe. An edit touches only what it changes. */
export class Lane {
  readonly element: HTMLElement;
  readonly #name = element("span");
  readonly #curve = drawing(`0 0 ${CURVE_POINTS} 1`, "curve");
  readonly #diamonds: { readonly button: HTMLButtonElement; drawn?: string }[] = [];
  #drawn = "";

  constructor(key: string) {
    this.#curve.setAttribute("preserveAspectRatio", "none");
    this.element = element("li", { "data-track": key }, this.#name, element("div", {}, this.#curve));
  }

  draw(track: Track, length: number): void {
    const { name, frames, declared } = track;
    if (this.#drawn === (this.#drawn = JSON.stringify([track, length]))) return;
    this.element.classList.toggle("absent", !declared);
    this.#name.textContent = name;
    this.#name.title = declared ? name : `${name}: this piece has no such parameter`;
    const heightAt = heightsOf(track);
    const points = Array.from(
      { length: CURVE_POINTS + 1 },
      (_, i) => `${i} ${1 - heightAt((i * length) / CURVE_POINTS)}`,
    );
    this.#curve.firstElementChild!.setAttribute("d", `M${points.join("L")}`);
    for (const { button } of this.#diamonds.splice(frames.length)) button.remove();
    frames.forEach(({ at, value }, i) => {
      const diamond = (this.#diamonds[i] ??= {
        button: this.#curve.parentElement!.appendChild(
          element("button", { type: "button", class: "keyframe" }),
        ),
      });
      const label = `${name}${declared?.kind === "trigger" ? "" : ` ${value}`} at ${at} s`;
      const style = {
        left: `${100 * clamp(at / length)}%`,
        top: `${100 * (1 - heightAt(at))}%`,
        color: declared?.kind === "color" ? String(value) : "",
      };
      if (diamond.drawn === (diamond.drawn = [label, ...Object.values(style)].join())) return;
      Object.assign(diamond.button, { title: label, ariaLabel: label }).dataset.at = String(at);
      Object.assign(diamond.button.style, style);
    });
  }

  diamondAt(seconds: number): HTMLButtonElement | undefined {
    return this.#diamonds.find(({ button }) => button.dataset.at === String(seconds))?.button;
  }
}

/** Round numbers of seconds to mark along a ruler. */
export function marksOf(length: number): number[] {
  const step = [0.25, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800].find((each) => length / each <= 8)!;
  return Array.from({ length: Math.ceil(length / step - 0.4) }, (_, i) => i * step);
}
