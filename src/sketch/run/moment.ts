import { Random } from "../../math/random.ts";
import { lerp } from "../../math/scalar.ts";
import { Vector } from "../../math/vector.ts";
import { Som } from "../../som/index.ts";
import type { Library } from "../../sources/media.ts";
import type { Bounds, Source } from "../../sources/source.ts";
import { type Eye, mixEyes, type Point } from "../eye.ts";
import type { Values } from "../params/param.ts";
import type { Journal } from "../plain/journal.ts";
import type { Sketch } from "../sketch.ts";
import { isRecord } from "./state.ts";
import { createView, type View } from "../view.ts";
import { mixTrails, type Trail, type TrailTime } from "./trail.ts";

/** All that drawing one frame needs. */
export interface Moment {
  readonly sketch: Sketch;
  readonly seed: number;
  readonly values: Values;
  readonly state: unknown;
  readonly source: Source;
  readonly library: Library;
  readonly stage: Bounds;
  /** The most interesting point of the source. */
  readonly focus?: Point;
  readonly heat: number;
  /** Seconds since the piece started. */
  readonly time: number;
  /** The pieces over this one, by the numbers of their layers. */
  readonly layers?: ReadonlyMap<number, Moment>;
  /** The recent past, if the finish has trails. */
  readonly trail?: Trail<Echo>;
  /** The seconds that its clips have played, if it shows any. */
  readonly clipTime?: number;
  /** For a plain sketch: where its clips have been. */
  readonly clipJournal?: Journal;
  /** In a crossfade: the piece that is leaving, and how much of the picture is this one's, from 0 to 1. */
  readonly fade?: { readonly from: Moment; readonly share: number };
  /** In a loop: its length, the time at which it starts, and how far into it this moment is. */
  readonly loop?: { readonly seconds: number; readonly opens: number; readonly at: number };
}

/** An earlier moment, which is made only when asked for. One echo is always the same function. */
export interface Echo extends TrailTime {
  moment(this: void): Moment;
}

function mixArrays<Floats extends Float32Array | Float64Array>(a: Floats, b: Floats, t: number): Floats {
  const mixed = a.slice() as Floats;
  if (a !== b) for (let i = 0; i < mixed.length; i++) mixed[i] += (b[i] - mixed[i]) * t;
  return mixed;
}

/**
 * A copy of `a`, with its numbers, floating-point arrays and map weights a share `t` of the way to `b`'s.
 * Whole numbers stay whole, and an object that `a` holds in two places stays one object.
 */
function mix(a: unknown, b: unknown, t: number, made = new Map<unknown, unknown>()): unknown {
  if (typeof a === "number" && typeof b === "number") {
    if (a === b) return a;
    return Number.isInteger(a) && Number.isInteger(b) ? Math.round(lerp(a, b, t)) : lerp(a, b, t);
  }
  if (typeof a !== "object" || a === null) return t < 0.5 || a === b ? a : mix(b, b, 0, made);
  if (!made.has(a)) made.set(a, mixObjects(a, b, t, made));
  return made.get(a);
}

function mixObjects(a: object, b: unknown, t: number, made: Map<unknown, unknown>): unknown {
  if (a instanceof Som && b instanceof Som && a.width === b.width && a.height === b.height) {
    const som = a.clone();
    if (a !== b) som.setWeights(mixArrays(a.weights(), b.weights(), t));
    return som;
  }
  if (a instanceof Vector) {
    const to = b instanceof Vector && b.values.length === a.values.length ? b : a;
    return new Vector(...a.values.map((value, i) => lerp(value, to.values[i], t)));
  }
  if (a instanceof Float32Array && b instanceof Float32Array && a.length === b.length)
    return mixArrays(a, b, t);
  if (a instanceof Float64Array && b instanceof Float64Array && a.length === b.length)
    return mixArrays(a, b, t);
  if (Array.isArray(a) && Array.isArray(b) && a.length === b.length)
    return a.map((item, i) => mix(item, b[i], t, made));
  if (isRecord(a) && isRecord(b))
    return Object.fromEntries(Object.keys(a).map((key) => [key, mix(a[key], b[key], t, made)]));
  if (a instanceof Map && b instanceof Map && [...a.keys()].every((key) => b.has(key)) && a.size === b.size)
    return new Map([...a].map(([key, item]) => [mix(key, key, 0, made), mix(item, b.get(key), t, made)]));
  // What cannot be mixed is taken from the nearer side.
  if (a !== b) return t < 0.5 ? mixObjects(a, a, 0, made) : mix(b, b, 0, made);
  return a instanceof Random ? new Random(a.state) : structuredClone(a);
}

/** A copy of a state that stays as it is while the run moves on. */
export const copyState = (state: unknown): unknown => mix(state, state, 0);

/** A moment that is drawn as black. */
export const blackedOut = (moment: Moment): Moment => ({
  ...moment,
  values: { ...moment.values, master: 0 },
});

/** A moment that stays as it is while the run moves on. */
export function keepMoment(moment: Moment): Moment {
  const { state, fade, layers } = moment;
  return {
    ...moment,
    state: copyState(state),
    ...(layers && { layers: new Map([...layers].map(([number, layer]) => [number, keepMoment(layer)])) }),
    ...(fade && { fade: { ...fade, from: keepMoment(fade.from) } }),
  };
}

/** A moment, and those of the layers over it. */
export const layersIn = (moment: Moment): Moment[] => [moment, ...(moment.layers?.values() ?? [])];

/** Whether one moment follows from another with no cut in any layer, so that the two can be mixed. */
export function continues(before: Moment, after: Moment): boolean {
  const [was, now] = [before, after].map(layersIn);
  return (
    was.length === now.length &&
    now.every(({ sketch, time }, i) => sketch === was[i].sketch && time >= was[i].time)
  );
}

/** The moment a share `t` of the way back from a loop's end. A plain sketch has only its pixels to mix. */
export const closeLoop = (end: Moment, start: Moment, t: number): Moment =>
  layersIn(start).some(({ sketch }) => sketch.plain)
    ? { ...start, fade: { from: end, share: t } }
    : mixMoments(end, start, t);

/**
 * The moment a share `t` of the way between two of the same piece. It is geometry that is mixed, not pixels:
 * this gives frames between ticks, and closes loops.
 */
export function mixMoments(a: Moment, b: Moment, t: number): Moment {
  const [nearer, eye] = [t < 0.5 ? a : b, mixEyes(a.values, b.values, t)];
  const mixLayer = ([number, layer]: [number, Moment]): [number, Moment] => {
    const [from, to] = [a.layers?.get(number), b.layers?.get(number)];
    return [number, from && from.sketch === to?.sketch ? mixMoments(from, to, t) : layer];
  };
  return {
    ...nearer,
    ...(eye && { values: { ...nearer.values, ...eye } }),
    ...(nearer.layers && { layers: new Map([...nearer.layers].map(mixLayer)) }),
    ...(b.trail && { trail: mixTrails(a.trail, b.trail, t) }),
    ...(!a.sketch.plain && { state: mix(a.state, b.state, t) }),
    stage: mix(a.stage, b.stage, t) as Bounds,
    focus: mix(a.focus, b.focus, t) as Point | undefined,
    heat: lerp(a.heat, b.heat, t),
    time: lerp(a.time, b.time, t),
    ...(a.fade &&
      a.fade.from.sketch === b.fade?.from.sketch && {
        fade: { from: mixMoments(a.fade.from, b.fade.from, t), share: lerp(a.fade.share, b.fade.share, t) },
      }),
  };
}

/** How a moment is placed in a frame of the given proportions, seen through its own eye or another. */
export function viewOf({ sketch, stage, values, focus }: Moment, aspect: number, eye?: Eye): View {
  return createView(aspect, (aspect < 1 && sketch.uprightStage?.(values)) || stage, values, eye, focus);
}
