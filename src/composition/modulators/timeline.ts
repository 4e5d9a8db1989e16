import { TICK_RATE, ticksOf } from "../../sketch/clock.ts";
import { CENTER_KEYS } from "../../sketch/eye.ts";
import { param, type Param, type Value, type Values } from "../../sketch/params/param.ts";
import { type Keyframe, MAX_TIMELINE_SECONDS, readTracks, valueOnTrack, writeTracks } from "./keyframes.ts";
import type { Modulator } from "./modulator.ts";

export interface TimelineState {
  /** The playhead, in ticks. */
  position: number;
  /** The keys that ignore their keyframes, because the artist has set them since. */
  held: string[];
}

/** Setting one of these gives every parameter back to the timeline, so their order among other events counts. */
export const RELEASING_KEYS = ["timeline.seek", "timeline.keys", "timeline.playing"];

/** Whether a parameter can have keyframes. Pictures and whatever starts a piece again go by cues. */
export const isKeyable = ({ kind, restart }: Param): boolean => !restart && kind !== "media";

/** Where the timeline is, and the keys that ignore their keyframes. */
export interface Playhead {
  readonly seconds: number;
  readonly held: readonly string[];
}

export const playheadOf = ({ position, held }: TimelineState): Playhead => ({
  seconds: position / TICK_RATE,
  held: [...held],
});

const frameAt = (frames: readonly Keyframe[] = [], position: number): Keyframe | undefined =>
  frames.find(({ at }) => ticksOf(at) === position);

/** Keyframes. The track named `cue` goes to cues. */
export const timeline: Modulator<TimelineState> = {
  params: {
    "timeline.keys": {
      ...param.text("", {
        help: 'The keyframes, as `{"KEY":[{"at":2,"value":0.5,"ease":"smooth"}]}`. The other easings are linear, ease in, ease out and hold.',
      }),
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
      transient: true,
    },
    "timeline.seek": {
      ...param.number(0, { min: 0, max: MAX_TIMELINE_SECONDS, help: "Moves the playhead to this second." }),
      transient: true,
    },
  },
  start: () => ({ position: 0, held: [] }),
  onSet(state, key, { globals, params }) {
    if (key === "timeline.seek") state.position = ticksOf(Number(globals[key]));
    if (RELEASING_KEYS.includes(key)) state.held = [];
    else if (Object.hasOwn(params, key) && !state.held.includes(key)) state.held.push(key);
  },
  step(state, { globals }): Values | void {
    if (!globals["timeline.playing"] || !globals["timeline.keys"]) return;
    const length = ticksOf(Number(globals["timeline.length"]));
    if (state.position > length && !globals["timeline.loop"]) return;
    const cue = frameAt(readTracks(globals["timeline.keys"]).cue, state.position)?.value;
    if (++state.position >= length && globals["timeline.loop"]) state.position = 0;
    if (typeof cue === "number" && globals[`cue.${cue}`]) return { cue };
  },
  drive(state, _values, { globals, params }) {
    const { position, held } = state;
    const length = Number(globals["timeline.length"]);
    const driven: Record<string, Value> = {};
    const tracks = readTracks(globals["timeline.keys"]);
    for (const [key, frames] of Object.entries(tracks)) {
      if (!Object.hasOwn(params, key) || !isKeyable(params[key])) continue;
      if (params[key].kind === "trigger") {
        if (globals["timeline.playing"] && position <= ticksOf(length) && frameAt(frames, position))
          driven[key] = true;
      } else if (!held.includes(key)) {
        const zoom = CENTER_KEYS.includes(key) ? tracks["frame.zoom"] : undefined;
        const value = valueOnTrack(frames, params[key], Math.min(position / TICK_RATE, length), zoom);
        if (value !== undefined) driven[key] = value;
      }
    }
    return driven;
  },
};
