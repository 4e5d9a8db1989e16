import { TICK_RATE } from "../clock.ts";
import { param, type Param, type Value, type Values } from "../param.ts";
import { type Keyframe, MAX_TIMELINE_SECONDS, readTracks, valueOnTrack, writeTracks } from "./keyframes.ts";
import type { Modulator } from "./modulator.ts";

export interface TimelineState {
  /** The playhead, in ticks. */
  position: number;
  /** Ticks gone by. The two below are stamped with it, so that the order of events within a tick does not count. */
  clock: number;
  /** When the hand last set each parameter. */
  touched: Record<string, number>;
  /** When the timeline last took every parameter back. */
  released: number;
}

/** Whether a parameter can have keyframes. Pictures and whatever starts a piece again go by cues. */
export const isKeyable = ({ kind, restart }: Param): boolean => !restart && kind !== "media";

/** Where the timeline is, and the keys that the hand has taken from it. */
export interface Playhead {
  readonly seconds: number;
  readonly held: readonly string[];
}

export const playheadOf = ({ position, touched, released }: TimelineState): Playhead => ({
  seconds: position / TICK_RATE,
  held: Object.keys(touched).filter((key) => touched[key] > released),
});

const ticksOf = (seconds: Value): number => Math.round(Number(seconds) * TICK_RATE);
const frameAt = (frames: readonly Keyframe[] = [], position: number): Keyframe | undefined =>
  frames.find(({ at }) => ticksOf(at) === position);

/** Keyframes. The track named `cue` goes to cues. */
export const timeline: Modulator<TimelineState> = {
  params: {
    "timeline.keys": {
      ...param.text("", { help: "The keyframes, as JSON." }),
      read: (text) => writeTracks(readTracks(text)),
    },
    "timeline.length": param.number(30, {
      min: 1,
      max: MAX_TIMELINE_SECONDS,
      scale: "log",
      help: "In seconds.",
    }),
    "timeline.loop": param.boolean(false, { help: "Starts again at the end." }),
    "timeline.playing": {
      ...param.boolean(true, { help: "Off, the playhead waits while the piece plays on." }),
      passing: true,
    },
    "timeline.seek": {
      ...param.number(0, { min: 0, max: MAX_TIMELINE_SECONDS, help: "Moves the playhead to this second." }),
      passing: true,
    },
  },
  start: () => ({ position: 0, clock: 0, touched: {}, released: 0 }),
  touch(state, key, { desk, params }) {
    if (key === "timeline.seek") state.position = ticksOf(desk[key]);
    if (/^timeline\.(seek|keys|playing)$/.test(key)) state.released = state.clock;
    else if (Object.hasOwn(params, key)) state.touched[key] = state.clock;
  },
  step(state, { desk }): Values | void {
    state.clock++;
    if (!desk["timeline.playing"] || !desk["timeline.keys"]) return;
    const length = ticksOf(desk["timeline.length"]);
    if (state.position > length && !desk["timeline.loop"]) return;
    const cue = frameAt(readTracks(desk["timeline.keys"]).cue, state.position)?.value;
    if (++state.position >= length && desk["timeline.loop"]) state.position = 0;
    if (typeof cue !== "number" || !desk[`cue.${cue}`]) return;
    // A cue sets every parameter, and is no hand.
    state.released = state.clock;
    return { cue };
  },
  drive(state, _values, { desk, params }) {
    const { position, touched, released } = state;
    const length = Number(desk["timeline.length"]);
    const driven: Record<string, Value> = {};
    for (const [key, frames] of Object.entries(readTracks(desk["timeline.keys"]))) {
      if (!Object.hasOwn(params, key) || !isKeyable(params[key])) continue;
      if (params[key].kind === "trigger") {
        if (desk["timeline.playing"] && position <= ticksOf(length) && frameAt(frames, position))
          driven[key] = true;
      } else if (!(touched[key] > released)) {
        const value = valueOnTrack(frames, params[key], Math.min(position / TICK_RATE, length));
        if (value !== undefined) driven[key] = value;
      }
    }
    return driven;
  },
};
