import type { Raster } from "../sources/source.ts";
import type { Params, Values } from "../sketch/params/param.ts";
import { fittingValues, paramsOf } from "../sketch/params/settings.ts";
import type { Moment } from "../sketch/run/moment.ts";
import type { Run } from "../sketch/run/run.ts";
import { morphedValues, type Morphs, type Progress, shareOf, startMorphs, stepMorphs } from "./morph.ts";
import { splitLayerKey } from "../sketch/params/layers.ts";
import { nextRun } from "../sketch/run/next-run.ts";

/** A crossfade from another run. `driven` holds the modulated values that it had when the fade began. */
export interface Fade extends Progress {
  readonly from: Run;
  readonly driven: Values;
  /** If it cut another crossfade short: the fainter piece of that one, which stands still, and its share then. */
  readonly fainter?: { readonly from: Run; readonly driven: Values; readonly share: number };
}

/** The most ticks in which the fainter piece of an unfinished crossfade leaves. */
const FAINTER_TICKS = 30;

/** The picture that a crossfade is leaving. */
function leaving({ from, fainter, done, ticks }: Fade): Moment {
  if (!fainter) return from.moment();
  const share = 1 - fainter.share * (1 - shareOf({ done, ticks: Math.min(ticks, FAINTER_TICKS) }));
  // A surface keeps two trails, and would draw all three anew for each frame.
  return { ...from.moment(), fade: { from: { ...fainter.from.moment(), trail: undefined }, share } };
}

/** What is on screen: a run, the parameters that are morphing to new values, and any run that is fading out. */
export class Mixer {
  constructor(
    public run: Run,
    public morphs: Morphs = {},
    public fade?: Fade,
  ) {}

  get runs(): Run[] {
    return [this.run, this.fade?.from, this.fade?.fainter?.from].filter((run) => run !== undefined);
  }

  get params(): Params {
    return paramsOf(this.run.sketch);
  }

  /** The present values of the morphing parameters. */
  get morphed(): Values {
    return morphedValues(this.morphs, this.params, this.run.values);
  }

  /** Applies settings (see `Run.plan`) over some ticks, and returns the keys that it set. */
  set(settings: Values, ticks: number, driven: () => Values): string[] {
    const { run, morphs } = this;
    const plan = run.plan(settings);
    const { scene, changes, keeps } = plan;
    const keys = Object.keys(changes);
    if (scene) {
      const playsOn = ([key]: [string, unknown]): boolean =>
        !keys.includes(key) && keeps!.get(splitLayerKey(key)[0]) === splitLayerKey(key)[0];
      this.replace(new Mixer(nextRun(run, plan, ticks > 0)), ticks, driven);
      this.resumeMorphs(Object.fromEntries(Object.entries(morphs).filter(playsOn)));
    } else {
      const from = ticks > 0 && { ...run.values, ...this.morphed };
      run.set(changes);
      for (const key of keys) delete morphs[key];
      if (from) Object.assign(morphs, startMorphs(this.params, from, changes, ticks));
    }
    return keys;
  }

  /** Cuts or fades to another mixer's contents. `driven` gives the modulated values for the run that fades out. */
  replace(next: Mixer, ticks: number, driven: () => Values): void {
    this.fade = ticks > 0 ? { ...this.#outgoing(driven()), done: 0, ticks } : next.fade;
    [this.run, this.morphs] = [next.run, next.morphs];
  }

  /** Overrides some values for the next step or drawing, and gives the `live` source its frame. */
  drive(values: Values, live?: Raster): void {
    this.run.drive(values, live);
    for (const each of [this.fade, this.fade?.fainter]) each?.from.drive(each.driven, live);
  }

  /** Moves on by one tick. While `frozen`, only the morphs and the fade do. */
  step(frozen: boolean): void {
    if (!frozen) for (const run of [this.run, this.fade?.from]) run?.advance();
    stepMorphs(this.morphs);
    if (this.fade && ++this.fade.done >= this.fade.ticks) this.fade = undefined;
    if (this.fade?.fainter && this.fade.done >= FAINTER_TICKS)
      this.fade = { ...this.fade, fainter: undefined };
  }

  /** Takes on stored morphs, apart from any that no longer suit the piece. */
  resumeMorphs(morphs: Morphs): void {
    for (const [key, morph] of Object.entries(morphs))
      if (fittingValues(this.run.sketch, { [key]: morph.from })[key] === morph.from) this.morphs[key] = morph;
  }

  moment(): Moment {
    const { run, fade } = this;
    return { ...run.moment(), ...(fade && { fade: { from: leaving(fade), share: shareOf(fade) } }) };
  }

  /** What a new crossfade leaves. Two pieces play at most, so of an unfinished one only the brighter plays on. */
  #outgoing(driven: Values): Omit<Fade, keyof Progress> {
    const present = { from: this.run, driven };
    if (!this.fade) return present;
    const [last, share] = [{ from: this.fade.from, driven: this.fade.driven }, shareOf(this.fade)];
    return share < 0.5
      ? { ...last, fainter: { ...present, share } }
      : { ...present, fainter: { ...last, share: 1 - share } };
  }
}
