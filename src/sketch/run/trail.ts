// Trails are drawn from the recent past, which the state therefore holds: a few earlier worlds, called echoes.
// So a still, a tile or a range of frames has the trails that one straight run has, whatever was drawn before it.

import { TICK_RATE } from "../clock.ts";
import { splitLayerKey } from "../params/layers.ts";
import type { Values } from "../params/param.ts";
import { paramsOf } from "../params/settings.ts";
import type { Sketch } from "../sketch.ts";
import { lerp } from "../../math/scalar.ts";

/** The most echoes that show at once, and the fewest of a piece's ticks between two. */
const [ECHOES, MIN_GAP] = [16, 2];
/** An echo has faded at an age of 1. It is kept a little longer, for frames between ticks and for loops. */
export const KEPT_AGE = 1.2;
const ROUNDING = 1e-9;

/** A time on a trail's two clocks. */
export interface TrailTime {
  /** Rises by 1 in the time that a trail lasts. An echo's age is the difference from the present. */
  readonly clock: number;
  /** The composition's ticks since the trail began. */
  readonly ticks: number;
}

/** A run's echoes at one time, oldest first. It is replaced, never changed. */
export interface Trail<Echo> extends TrailTime {
  readonly echoes: readonly Echo[];
}

/** An earlier world as bytes, with the values that it was drawn with. */
export interface StoredEcho extends TrailTime {
  readonly values: Values;
  readonly world: Uint8Array;
  /** The files that it showed. An echo of other files is not drawn, since a scene does not keep those. */
  readonly files: string;
  /** The camera's frame, if it showed one. */
  readonly camera?: Uint8Array;
}

function filesOf(sketch: Sketch, values: Values): string {
  const params = paramsOf(sketch);
  return Object.keys(params)
    .filter((key) => params[key].kind === "media")
    .map((key) => values[key])
    .join();
}

/** The seconds of a piece's own time that its trails last. A fine form on the GPU is too large to keep echoes of. */
function trailSeconds(values: Values): number {
  const seconds = Number(values["finish.trails"] ?? 0);
  const isTooLarge = (key: string): boolean =>
    splitLayerKey(key)[1] === "fine" &&
    values[key] === true &&
    values[key.replace(/fine$/, "backend")] === "gpu";
  return seconds > 0 && !Object.keys(values).some(isTooLarge) ? seconds : 0;
}

/** The trail once `speed` of a piece's ticks have gone by. It calls `encode` if the present is to be an echo. */
export function stepTrail(
  trail: Trail<StoredEcho> | undefined,
  sketch: Sketch,
  values: Values,
  speed: number,
  encode: () => Pick<StoredEcho, "world" | "camera">,
): Trail<StoredEcho> | undefined {
  const length = trailSeconds(values) * TICK_RATE;
  if (length <= speed) return undefined;
  const { clock = 0, ticks = 0, echoes: all = [] } = trail ?? {};
  const files = filesOf(sketch, values);
  const echoes = all.filter((echo) => clock - echo.clock < KEPT_AGE && echo.files === files);
  const gap = Math.max(1 / ECHOES, MIN_GAP / length) - ROUNDING;
  if (clock - (echoes.at(-1)?.clock ?? -Infinity) >= gap)
    echoes.push({ clock, ticks, values, files, ...encode() });
  return { clock: clock + speed / length, ticks: ticks + 1, echoes };
}

/** Each stored echo's function, which stays the same so that a surface can tell that it has drawn it. */
const openers = new WeakMap<StoredEcho, () => unknown>();

/** The trail that shows under some values, if any. `open` makes what is drawn for an echo. */
export function shownTrail<Drawn>(
  trail: Trail<StoredEcho> | undefined,
  sketch: Sketch,
  values: Values,
  open: (echo: StoredEcho) => Drawn,
): Trail<TrailTime & { moment: () => Drawn }> | undefined {
  if (!trail || trailSeconds(values) === 0) return undefined;
  const files = filesOf(sketch, values);
  const echoes = trail.echoes
    .filter((echo) => echo.files === files)
    .map((echo) => {
      if (!openers.has(echo)) openers.set(echo, () => open(echo));
      return { clock: echo.clock, ticks: echo.ticks, moment: openers.get(echo) as () => Drawn };
    });
  return { ...trail, echoes };
}

/** The trail a share `t` of the way from one tick's to the next's. Of two that are further apart, it is the nearer. */
export function mixTrails<Echo>(
  a: Trail<Echo> | undefined,
  b: Trail<Echo>,
  t: number,
): Trail<Echo> | undefined {
  const { clock = 0, ticks = 0 } = a ?? {};
  if (b.ticks - ticks !== 1) return t < 0.5 ? a : b;
  return { ...b, clock: lerp(clock, b.clock, t), ticks: ticks + t };
}
