import type { ScreenInput, Spot } from "../link.ts";
import type { Size } from "../../render/shot.ts";
import type { Replay } from "../../composition/replay.ts";
import { TICK_RATE } from "../../sketch/clock.ts";
import { blackedOut, type Moment } from "../../sketch/run/moment.ts";
import type { Run } from "../../sketch/run/run.ts";
import type { Composition } from "../../composition/composition.ts";
import type { Point } from "../../sketch/sketch.ts";
import { pointAt } from "../../sketch/eye.ts";
import type { View } from "../../sketch/view.ts";
import type { Screen } from "../../render/screen.ts";
import type { DrawOptions, Surface } from "../../render/surface.ts";
import { gpuInUse } from "../../som/backend.ts";
import { type CatchUp, isBehind } from "./catch-up.ts";
import { IdleQueue } from "./idle-queue.ts";
import { GpuQueue, Pacer } from "./pacer.ts";
import { ReadAhead } from "../../media/clips/read-ahead.ts";
import { Preloader } from "../../media/preloader.ts";
import { canvasSize, Governor } from "./resolution.ts";

/** Once a frame's ticks have taken this many milliseconds, the piece slows down rather than freeze the page. */
const STEP_BUDGET = 24;
/** A view cannot slow the piece down, so it gives up frames to keep in step. */
const VIEW_STEP_BUDGET = 100;
/** The most ticks in one frame while a paused piece catches up. */
const CATCH_UP_TICKS = 120;
/** A longer wait for a frame is a pause, as in a hidden window, and not a delay. */
const PAUSE_MS = 5000;
/** A plain sketch that needs more seconds than this to run through its past starts again instead. */
const MAX_WAIT = 20;

/** A point that calls `onRead` when it is read, so that a piece that ignores the pointer is not redrawn for it. */
function watchReads(point: Point, onRead: () => void): Point {
  return new Proxy(point, {
    get(target, key) {
      onRead();
      return Reflect.get(target, key);
    },
  });
}

/** Follows what a player has on screen, whether that is the live composition or a replay. */
export interface PlayerObserver {
  /** Called after each step. */
  stepped(): void;
  /** Called once a frame, after its steps. */
  frame(time: number): void;
}

/** Plays a composition live: it draws on a surface, for a screen that fills its parent. It has no controls of its own. */
export class Player {
  playing = true;
  /** Stops stepping and drawing, as during an export. */
  suspended = false;
  /** Set while a paused composition runs ahead to show a change. */
  catchUp?: CatchUp;
  /** Draws at exactly this size, however slow that is and whatever the screen's. */
  size?: Size;
  /** For drawing only a part of the picture, or no ground. Call `changed` after setting it. */
  drawOptions: Pick<DrawOptions, "tile" | "transparent"> = {};
  /** In a view, this takes the place of the clock. It is told how many steps the frame has had so far. */
  isStepDue?: (time: number, steps: number) => boolean;
  observer?: PlayerObserver;
  /** Plays in place of the composition, which waits. */
  replay?: Replay;
  /** Whether the replay may step now. Its events are fetched as it goes. */
  replayReady = (): boolean => true;
  /** Called after each of the composition's steps, with the milliseconds that it took. */
  onStep?: (work: number) => void;
  /** Called for each frame of playing, with how many more ticks its time was worth than it took. It may be negative. */
  onDelay?: (ticks: number) => void;
  /** Called after each frame that is drawn. */
  onFrame?: () => void;
  /** Called with something that the artist should know. */
  onNote?: (text: string) => void;
  /** Called with what a sketch threw. The player then stands still until `changed` is called. */
  onFault?: (error: unknown) => void;
  /** Where background work waits for a frame with time to spare. */
  readonly idle = new IdleQueue();

  #composition: Composition;
  #view?: View;
  #cover?: OffscreenCanvas;
  #hover?: Spot;
  /** Whether the last drawing read the pointer's place. */
  #hoverShows = false;
  #box: Size;
  #stale = true;
  /** Whether the flash limiter has kept the last drawing from the screen. */
  #held = false;
  #faulted = false;
  #inFrame = false;
  #governor = new Governor();
  #governed?: unknown;
  readonly #preloader: Preloader;
  readonly #readAhead = new ReadAhead();
  readonly #pacer = new Pacer();
  readonly #gpuQueue = new GpuQueue();
  #last = { time: 0, stepping: 0, played: false };

  constructor(
    composition: Composition,
    readonly surface: Surface,
    readonly screen: Screen,
  ) {
    this.#composition = composition;
    this.#preloader = new Preloader(surface);
    const parent = screen.canvas.parentElement!;
    this.#box = { width: parent.clientWidth, height: parent.clientHeight };
    new ResizeObserver(([{ contentRect }]) => (this.#box = contentRect)).observe(parent);
    for (const { canvas } of [surface, screen])
      canvas.addEventListener("contextrestored", () => (this.#stale = true));
    requestAnimationFrame(this.#frame);
  }

  get composition(): Composition {
    return this.#composition;
  }

  set composition(composition: Composition) {
    this.#composition = composition;
    this.changed();
  }

  /** Shown in place of the composition, which plays on. It shows even after a fault. */
  set cover(cover: OffscreenCanvas | undefined) {
    this.#held ||= cover !== this.#cover && (cover !== undefined || this.#view !== undefined);
    this.#cover = cover;
  }

  /** The live composition, or the replay's while there is one. */
  get onScreen(): Composition {
    return this.replay?.composition ?? this.#composition;
  }

  /** The live composition's present piece. */
  get run(): Run {
    return this.#composition.run;
  }

  /** Moves on by one tick. */
  step(): void {
    const start = performance.now();
    this.#stale = true;
    if (this.replay) {
      if (!this.replayReady()) return;
      this.replay.step();
      return this.observer?.stepped();
    }
    try {
      this.#composition.step();
    } catch (error) {
      this.#composition.logState();
      throw error;
    }
    this.onStep?.(performance.now() - start);
    this.observer?.stepped();
  }

  /** Whether the sketch has thrown since the last change. */
  get faulted(): boolean {
    return this.#faulted;
  }

  /** Says that the composition was changed from outside: it is drawn again, and gets another try after a fault. */
  changed(): void {
    this.#stale = true;
    this.#faulted = false;
  }

  /** Where the pointer is, for the sketch to draw. */
  hover(spot?: Spot): void {
    this.#stale ||= this.#hoverShows || !spot !== !this.#hover;
    this.#hover = spot;
  }

  /** The view that was last drawn. */
  get view(): View | undefined {
    return this.#view;
  }

  /** Gives the piece a pointer or key event. */
  input(input: ScreenInput): void {
    // Moves would pile up in a piece that is standing still.
    const isIdle = !this.playing || this.#faulted || this.#composition.globals.freeze === true;
    if (this.replay || this.suspended || (isIdle && input.type === "pointermove")) return;
    if ("key" in input) return this.#composition.input(input);
    const at = this.pointAt(input);
    if (at) this.#composition.input({ ...input, x: Number(at.x.toFixed(5)), y: Number(at.y.toFixed(5)) });
  }

  /** A place on the picture in source units, as it was last drawn. */
  pointAt(spot: Spot): Point | undefined {
    return this.#view && pointAt(this.#view, spot);
  }

  readonly #frame = async (time: number): Promise<void> => {
    await this.frame(time);
    requestAnimationFrame(this.#frame);
  };

  /** Steps and draws one frame. Call it only while the page is hidden, and so gets no animation frames. */
  async frame(time: number): Promise<void> {
    if (this.#inFrame) return;
    this.#inFrame = true;
    const start = performance.now();
    const { time: then, stepping, played } = this.#last;
    // While a lost GPU is being replaced, the CPU would take seconds over each frame of a large map.
    const waiting = this.onScreen.onGpu && gpuInUse()?.ready === false;
    const active = !this.suspended && !this.#faulted && !waiting;
    const playing = active && this.playing;
    this.#last = { time, stepping: 0, played: playing };
    if (this.playing || this.replay) this.catchUp = undefined;
    try {
      if (active && this.catchUp) this.#advance(CATCH_UP_TICKS, time);
      if (playing && played) {
        this.#govern(time - then, stepping);
        const { tick } = this.#composition;
        this.#advance(this.isStepDue ? Infinity : this.#pacer.ticksAfter(time - then), time);
        if (time - then < PAUSE_MS)
          this.onDelay?.(((time - then) * TICK_RATE) / 1000 - (this.#composition.tick - tick));
      }
      this.observer?.frame(time);
      if (active) await this.#draw(time);
      else if (this.#held) this.#present(time);
      if (active && !this.#held && (await this.#preloader.frame(this.#composition))) this.#stale = true;
    } catch (error) {
      [this.#faulted, this.catchUp] = [true, undefined];
      this.onFault?.(error);
    } finally {
      this.#inFrame = false;
      this.idle.frame(performance.now() - start);
    }
  }

  /** Draws a moment without showing it, unless the surface is in use. */
  async drawUnseen(moment: Moment): Promise<void> {
    if (this.#inFrame || this.#held || this.suspended) return;
    this.#inFrame = this.#stale = true;
    await this.surface.draw(moment, { live: true }).finally(() => (this.#inFrame = false));
  }

  #govern(elapsed: number, stepping: number): void {
    // Each piece starts again at full resolution.
    if (this.#governed !== this.run.sketch) this.#governor = new Governor();
    this.#governed = this.run.sketch;
    this.#governor.observe(elapsed, stepping);
  }

  #advance(due: number, time: number): void {
    const onGpu = this.onScreen.onGpu;
    const ticks = onGpu ? this.#gpuQueue.admit(due) : Math.min(due, this.surface.plain.pace.ticks);
    const start = performance.now();
    const budget = this.isStepDue ? VIEW_STEP_BUDGET : STEP_BUDGET;
    for (let i = 0; i < ticks && this.#last.stepping < budget; i++) {
      if (this.isStepDue?.(time, i) === false) return;
      if (this.catchUp && !isBehind(this.catchUp, this.#composition)) {
        [this.catchUp, this.#stale] = [undefined, true];
        return;
      }
      if (!this.#readAhead.ready(this.onScreen)) return;
      this.step();
      if (onGpu) this.#gpuQueue.stepped();
      this.#last.stepping = performance.now() - start;
    }
  }

  async #draw(time: number): Promise<void> {
    const { surface } = this;
    // A paused picture is drawn at full resolution.
    const share = this.playing || this.catchUp ? this.#governor.share : 1;
    const size = this.size ?? canvasSize(this.#box, devicePixelRatio, share);
    if (!this.#stale && size.width === surface.canvas.width && size.height === surface.canvas.height)
      return this.#held ? this.#present(time) : undefined;
    this.#stale = false;
    surface.resize(size);
    this.#hoverShows = false;
    const place = this.#hover && this.pointAt(this.#hover);
    const pointer = place && watchReads(place, () => (this.#hoverShows = true));
    const moment = this.onScreen.moment();
    // The live blackout also covers a take that is being watched.
    const isDark = this.replay && this.#composition.globals.blackout;
    this.#view = await surface.draw(isDark ? blackedOut(moment) : moment, {
      ...this.drawOptions,
      pointer,
      live: true,
    });
    this.#keepUp();
    this.#present(time);
    this.onFrame?.();
  }

  /** Draws again while a plain sketch is behind the composition, unless it is too far behind to wait for. */
  #keepUp(): void {
    const { ticks, wait } = this.surface.plain.pace;
    this.#stale ||= ticks === 0 || this.surface.sharpening;
    if (wait < MAX_WAIT || this.replay || this.isStepDue) return;
    const { seed, sketch } = this.run;
    this.#composition.set({ seed });
    this.onNote?.(
      `${sketch.title} starts again: a plain p5 sketch would have to draw every frame up to that moment.`,
    );
  }

  #present(time: number): void {
    this.#held = !this.screen.present(this.#cover ?? this.surface.canvas, time);
  }
}
