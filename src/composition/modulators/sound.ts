import { exp } from "../../math/portable.ts";
import { TICK_RATE } from "../../sketch/clock.ts";
import { param, type Values } from "../../sketch/params/param.ts";
import { secondAt } from "../../sketch/source/clip-time.ts";
import { BANDS, FEATURES, type SoundFeatures } from "../sound/analyzer.ts";
import type { GlobalParam, ModulationContext, Modulator } from "./modulator.ts";
import { route, slotParams, slotsOf } from "./routing.ts";

export const SOUND_ROUTES = slotsOf("sound");
export const SILENCE: SoundFeatures = new Uint8Array(FEATURES.length);

/** What to set for one tick of sound. An onset is never unset, so that none is lost between two ticks. */
export function soundValues(features: SoundFeatures): Values {
  const bands = BANDS.map((band, i) => [`sound.${band}`, features[i] / 255]);
  return { ...Object.fromEntries(bands), ...(features[BANDS.length] > 0 && { "sound.onset": true }) };
}

const signal: GlobalParam = { ...param.number(0, { min: 0, max: 1 }), transient: true };
const routes = slotParams(SOUND_ROUTES, 0.3, {
  from: param.choice("low", FEATURES, {
    label: "Follows",
    help: "The whole sound, one of its bands, or each new hit.",
  }),
  release: param.number(0.25, {
    min: 0.02,
    max: 10,
    scale: "log",
    help: "Seconds that it takes to fall back.",
  }),
});

/** The default routes: the bass raises the heat, which builds over bars, and zooms in a little on each beat. */
const DEFAULT_ROUTES = {
  "sound.1.target": "heat.level",
  // From a heat of 0.35 a lattice lets go of its picture, and on every bar it would never find it again.
  "sound.1.depth": 0.24,
  "sound.2.target": "frame.margin",
  "sound.2.depth": -0.07,
};

/** The defaults that have changed, as they first were. Older scenes and takes still play with these. */
export const FIRST_DEFAULTS: Values = { "sound.1.depth": 0.5 };

const isAtDefaults = (slot: string, globals: Values): boolean =>
  Object.keys(routes).every(
    (key) =>
      !key.startsWith(slot) ||
      globals[key] === sound.params[key].default ||
      globals[key] === FIRST_DEFAULTS[key],
  );

/** What a route hears of a clip's own sound. The default routes hear it only if the clip is set to react. */
function heardInClip(slot: string, { globals, clip: playing }: ModulationContext): number {
  const [features, mode] = [playing?.clip.sound?.features, playing?.values["clip.sound"]];
  if (!features || mode === "off" || globals.freeze || (mode === "on" && isAtDefaults(slot, globals)))
    return 0;
  const tick = Math.floor(TICK_RATE * secondAt(playing!.span, playing!.time + 0.5 / TICK_RATE));
  const feature = FEATURES.findIndex((name) => name === globals[`${slot}.from`]);
  return (features[tick * FEATURES.length + feature] ?? 0) / 255;
}

const inputOf = (slot: string, context: ModulationContext): number =>
  Math.max(Number(context.globals[`sound.${context.globals[`${slot}.from`]}`]), heardInClip(slot, context));
/** A button is pressed as its feature rises past this. */
const THRESHOLD = 0.6;

/** Sound moving parameters. Its state is each route's envelope. */
export const sound: Modulator<number[]> = {
  params: {
    ...Object.fromEntries(BANDS.map((band) => [`sound.${band}`, signal])),
    "sound.onset": { ...param.trigger(), transient: true },
    ...routes,
    ...Object.fromEntries(
      Object.entries(DEFAULT_ROUTES).map(([key, value]) => [key, { ...routes[key], default: value }]),
    ),
  },
  start: () => SOUND_ROUTES.map(() => 0),
  step(envelopes, context) {
    SOUND_ROUTES.forEach((slot, i) => {
      const fall = exp(-3 / (Number(context.globals[`${slot}.release`]) * TICK_RATE));
      const next = Math.max(envelopes[i], inputOf(slot, context)) * fall;
      envelopes[i] = next < 1e-3 ? 0 : next;
    });
  },
  drive(envelopes, values, context) {
    const input = (slot: string): number => inputOf(slot, context);
    return route(
      SOUND_ROUTES,
      values,
      context,
      (slot, i) => Math.max(envelopes[i], input(slot)),
      (slot, i) => input(slot) >= THRESHOLD && envelopes[i] < THRESHOLD / 2,
    );
  },
};
