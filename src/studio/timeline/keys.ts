import { fullLabelOf } from "../../sketch/params/label.ts";
import { type Param, param, readValue, type Value } from "../../sketch/params/param.ts";
import { paramsOf } from "../../sketch/params/settings.ts";
import { CUES } from "../../composition/cue.ts";
import {
  type Keyframe,
  readTracks,
  type Tracks,
  valueOnTrack,
  writeTracks,
} from "../../composition/modulators/keyframes.ts";
import { isKeyable } from "../../composition/modulators/timeline.ts";
import { clamp } from "../../math/scalar.ts";
import type { SectionContext } from "../inputs/context.ts";

const CUE = param.int(1, { min: 1, max: CUES });

/** The keyframes as the strip edits them. An edit shows at once, ahead of the player's report. */
export class KeyEditor {
  tracks: Tracks = {};
  /** The parameter that a new keyframe is for: whichever was touched last. */
  target = "";
  selected?: { readonly key: string; readonly at: number };
  /** Set during a drag, when the player's reports lag behind the pointer. */
  gesture?: number;

  constructor(
    private readonly context: SectionContext,
    private readonly onChange: () => void,
  ) {
    let last = context.state;
    context.watch((state) => {
      const moved = Object.keys(state.values).filter(
        (key) => last?.piece === state.piece && state.values[key] !== last.values[key],
      );
      if (moved.length === 1 && this.declared(moved[0])) this.target = moved[0];
      if (this.gesture === undefined) this.tracks = readTracks(state.globals["timeline.keys"]);
      last = state;
      onChange();
    });
  }

  get length(): number {
    return Number(this.context.state.globals["timeline.length"]);
  }

  get frame(): Keyframe | undefined {
    return this.selected && this.#frames(this.selected.key).find(({ at }) => at === this.selected!.at);
  }

  declared(key: string): Param | undefined {
    if (key === "cue") return CUE;
    const params = paramsOf(this.context.sketch);
    return Object.hasOwn(params, key) && isKeyable(params[key]) ? params[key] : undefined;
  }

  /** Adds a keyframe with the value on screen: the control's if its key is `held`, or else the track's. */
  add(seconds: number, held: readonly string[]): void {
    const key = this.target;
    const declared = this.declared(key);
    if (!declared)
      throw new Error("Move a control first, or choose one in the timeline. Then add its keyframe.");
    const frames = this.#frames(key);
    const tracked =
      frames.length > 0 && !held.includes(key) ? valueOnTrack(frames, declared, seconds) : undefined;
    const now = tracked ?? this.context.state.values[key] ?? declared.default;
    const value = declared.kind === "trigger" || (typeof now === "number" ? Number(now.toPrecision(6)) : now);
    // The playhead would otherwise start moving as soon as there is a keyframe.
    if (Object.keys(this.tracks).length === 0) this.context.set({ "timeline.playing": false });
    const at = this.#round(seconds);
    this.selected = { key, at };
    this.#write(key, [...frames, { ...frames.find((frame) => frame.at === at), at, value }]);
  }

  /** Changes the selected keyframe. It does not move onto another. */
  change({ at, value, ease }: Partial<Keyframe>): void {
    const { frame } = this;
    if (!frame) return;
    const { key } = this.selected!;
    const declared = this.declared(key);
    const others = this.#frames(key).filter((other) => other !== frame);
    const time =
      at === undefined || others.some((other) => other.at === this.#round(at)) ? frame.at : this.#round(at);
    const read: Value =
      value !== undefined && declared
        ? readValue(fullLabelOf(key, declared), declared, value, true)
        : frame.value;
    this.selected = { key, at: time };
    this.#write(key, [...others, { at: time, value: read, ease: ease ?? frame.ease }]);
  }

  remove(): void {
    const { frame } = this;
    if (!frame) return;
    const { key } = this.selected!;
    const others = this.#frames(key).filter((other) => other !== frame);
    const next = others.findLast(({ at }) => at < frame.at) ?? others.at(0);
    this.selected = next && { key, at: next.at };
    this.#write(key, others);
  }

  #frames(key: string): readonly Keyframe[] {
    return Object.hasOwn(this.tracks, key) ? this.tracks[key] : [];
  }

  #round(seconds: number): number {
    return Number(clamp(seconds, 0, this.length).toFixed(2));
  }

  #write(key: string, frames: readonly Keyframe[]): void {
    const text = writeTracks({ ...this.tracks, [key]: frames });
    this.tracks = readTracks(text);
    this.context.set({ "timeline.keys": text }, this.gesture);
    this.onChange();
  }
}
