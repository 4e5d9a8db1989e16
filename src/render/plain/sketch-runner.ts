import { Random } from "../../math/random.ts";
import { feltHeat, startHeat, stepHeat } from "../../sketch/heat/heat.ts";
import type { Values } from "../../sketch/params/param.ts";
import { type Journal, JournalReader } from "../../sketch/plain/journal.ts";
import type { PlainProgram } from "../../sketch/plain/program.ts";
import type { Moment } from "../../sketch/run/moment.ts";
import { nameSource } from "../../sketch/run/world.ts";
import { PastSource } from "../../sketch/plain/past-source.ts";
import type { Source } from "../../sources/source.ts";
import type { Size } from "../shot.ts";
import { RealmClock } from "./clock.ts";
import { PixelDensity } from "./density.ts";
import { InputPlayer } from "./events.ts";
import { faultOf, urlOfScript } from "./faults.ts";
import { Loaders, serveFiles } from "./files.ts";
import { createGlobal, type Surroundings } from "./globals.ts";
import { HiddenPage, type Instance, type Realm, wrap } from "./realm.ts";
import { ShapeTrace } from "./tracing.ts";
import { Widgets } from "./widgets.ts";

/** How long a setup or a load may keep a frame waiting. */
const PATIENCE_MS = 30_000;
const SAVERS = ["save", "saveCanvas", "saveJSON", "saveStrings", "saveTable", "saveSVG"];
/** These take over p5's loop, and the studio's own recording does their job. */
const RECORDERS = ["saveGif", "saveFrames"];

/** The window that a sketch sees. It has a frame's shape, and the same short side at any resolution. */
export function windowFor({ width, height }: Size): Size {
  const scale = 720 / Math.min(width, height);
  return { width: Math.round(width * scale), height: Math.round(height * scale) };
}

/** One run of a plain sketch under stock p5, in a page of its own, a frame for each tick of a journal. */
export class SketchRunner implements Surroundings {
  readonly reader = new JournalReader();
  p: Instance | undefined;
  values: Values = {};
  random!: Random;
  density!: PixelDensity;
  trace: ShapeTrace | undefined;
  /** Whether the sketch may download files. It must not do so again each time that its past is run through. */
  saves = false;

  readonly #page = new HiddenPage();
  readonly #heat = startHeat();
  readonly #pending = new Set<Promise<unknown>>();
  readonly #failures: unknown[] = [];
  /** Ends the wait for the sketch's code. */
  #interrupt?: (error: unknown) => void;
  readonly #past = new PastSource();
  #parts!: { clock: RealmClock; inputs: InputPlayer; widgets: Widgets };

  /** A `traced` sketch's shapes go to its `trace`. `native` is as for `Density`. */
  constructor(
    readonly program: PlainProgram,
    readonly frame: Size,
    readonly traced: boolean,
    readonly native: ReadonlySet<number> = new Set(),
  ) {}

  get heat(): number {
    return feltHeat(this.#heat, this.values);
  }

  get source(): Source {
    return this.#past.source;
  }

  /** Draws the next frame of a moment's journal, after the setup if it is the first. */
  async step(moment: Moment): Promise<void> {
    const changes = this.reader.next(moment.state as Journal);
    const [before, set] = [this.values, Object.assign({}, ...changes.map((change) => change.set)) as Values];
    this.values = { ...before, ...set };
    this.#past.step(moment, this.values);
    const isFirst = this.reader.tick === 0;
    if (isFirst) await this.#start(changes[0].seed!);
    else stepHeat(this.#heat, this.values, nameSource(before) !== nameSource(this.values));
    const { clock, inputs, widgets } = this.#parts;
    await this.#run(() => {
      clock.advance();
      if (isFirst) return;
      widgets.set(set);
      for (const { input } of changes) if (input) inputs.play(this.p!, input);
      // A sketch that has stopped must still answer its controls.
      if (Object.keys(set).length > 0 && this.#pending.size === 0 && !this.p!.isLooping())
        void this.p!.redraw();
    });
    await this.#run(() => clock.animate());
  }

  dispose(): void {
    this.#page.close();
  }

  async #start(seed: number): Promise<void> {
    const { html, files, scripts, widgets, uses } = this.program;
    let clock!: RealmClock;
    this.random = new Random(seed + 1);
    const size = windowFor(uses.window ? this.frame : { width: 16, height: 9 });
    const realm = await this.#page.open(size, html, (bare) => {
      clock = new RealmClock(bare);
      serveFiles(bare, files);
    });
    const random = new Random(seed);
    realm.Math.random = () => random.next();
    Object.assign(realm, { somscape: createGlobal(realm, this), devicePixelRatio: 1 });
    this.density = new PixelDensity(realm, this.frame, this.native, uses.density);
    this.#parts = {
      clock,
      inputs: new InputPlayer(realm),
      widgets: new Widgets(realm, widgets, () => this.values),
    };
    if (this.traced) this.trace = new ShapeTrace(realm);
    this.#watch(realm);

    await this.#run(() => {
      const { document, p5 } = realm;
      for (const { file, code } of scripts) {
        const text = `${code}\n//# sourceURL=${urlOfScript(file)}`;
        document.body.append(Object.assign(document.createElement("script"), { text }));
      }
      document.dispatchEvent(new realm.Event("DOMContentLoaded", { bubbles: true }));
      realm.dispatchEvent(new realm.Event("load"));
      if (this.#failures.length === 0 && !this.p && ("setup" in realm || "draw" in realm))
        Reflect.construct(p5, []);
    });
    clock.waiting = false;
    if (!this.p) throw faultOf(this.program, "It needs a setup or draw function, or `new p5(…)`.");
  }

  /** Hears of all that p5 begins in a realm, and of all that goes wrong there. */
  #watch(realm: Realm): void {
    const { p5 } = realm;
    const fail = (error: unknown): void => {
      this.#failures.push(error);
      this.#interrupt?.(error);
    };
    realm.addEventListener("error", (event) => (event.preventDefault(), fail(event.error ?? event.message)));
    realm.addEventListener("unhandledrejection", (event) => (event.preventDefault(), fail(event.reason)));
    const loaders = new Loaders(realm, this.program.files, (load) => void this.#track(load.catch(() => {})));
    p5.loadingAnimation = false;
    for (const name of [...SAVERS, ...RECORDERS])
      wrap(p5.prototype, name, (save, _p, ...given) => this.saves && SAVERS.includes(name) && save(...given));

    // p5 calls `_draw` as soon as its setup has ended.
    const started = new WeakMap<Instance, () => void>();
    wrap(p5.prototype, "_draw", (draw, p, time) => {
      const drawn = this.#track((draw(time) as Promise<void>).catch(fail));
      started.get(p)?.();
      return drawn;
    });
    wrap(p5.prototype, "redraw", (redraw, _p, count) =>
      this.#track((redraw(count) as Promise<void>).catch(fail)),
    );

    const presetup = (p: Instance): void => {
      this.p ??= p;
      void this.#track(new Promise<void>((resolve) => started.set(p, resolve)));
      const sketch = (p._isGlobal ? realm : p) as { preload?(): void; setup?(): unknown };
      const { preload, setup } = sketch;
      sketch.setup = async () => {
        try {
          if (preload) await loaders.preload(() => preload.call(sketch));
          await setup?.call(sketch);
        } catch (error) {
          fail(error);
          p.noLoop();
        }
      };
    };
    p5.registerAddon((_p5: unknown, _methods: unknown, hooks: { presetup?(this: Instance): void }) => {
      hooks.presetup = function () {
        presetup(this);
      };
    });
  }

  #track<Result>(work: Promise<Result>): Promise<Result> {
    this.#pending.add(work);
    return work.finally(() => this.#pending.delete(work));
  }

  /** Runs some of the sketch's code, and waits for all that it begins. It throws the first thing to go wrong. */
  async #run(begin: () => void): Promise<void> {
    let timer: ReturnType<typeof setTimeout> | undefined;
    try {
      begin();
      if (this.#pending.size > 0 && this.#failures.length === 0) {
        const stalled = new Promise((_, reject) => {
          this.#interrupt = reject;
          timer = setTimeout(
            reject,
            PATIENCE_MS,
            `It has waited ${PATIENCE_MS / 1000} seconds for an await.`,
          );
        });
        while (this.#pending.size > 0) await Promise.race([Promise.all(this.#pending), stalled]);
      }
    } catch (error) {
      this.#failures.push(error);
    }
    clearTimeout(timer);
    if (this.#failures.length > 0) throw faultOf(this.program, this.#failures[0]);
  }
}
