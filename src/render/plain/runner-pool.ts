import { nextTask } from "ccapture.js";
import { ticksOf } from "../../sketch/clock.ts";
import type { Journal } from "../../sketch/plain/journal.ts";
import type { Moment } from "../../sketch/run/moment.ts";
import type { Size } from "../shot.ts";
import { densityIn } from "./density.ts";
import { SketchRunner, windowFor } from "./sketch-runner.ts";

/** How the plain sketches of the last drawing kept up. */
export interface RunnerPace {
  /** How many ticks the next drawing has time for. It is 0 while a sketch is still running through its past. */
  readonly ticks: number;
  /** The seconds that this is likely to take yet. */
  readonly wait: number;
}

const UNHINDERED: RunnerPace = { ticks: Infinity, wait: 0 };
/** Milliseconds: the share of a screen's frame that a sketch may fill, and the most between pauses in catching up. */
const [FRAME_BUDGET, CATCH_UP_BUDGET] = [8, 40];
/** The wait is estimated only after this many milliseconds, since first frames compile shaders and are slow. */
const TRIAL_MS = 1000;
/** Until then, a live sketch is run again for a frame of another size. Later it is only scaled. */
const RESIZABLE_TICKS = ticksOf(20);
/** A runner outlasts this many drawings without it, such as the rehearsal of a cue. */
const GRACE = 2;

/** An `exact` drawing waits for its moment, and a `live` one shows how far it has come. A `traced` one is for an SVG. */
type Mode = "exact" | "live" | "traced";

interface Held {
  runner: SketchRunner;
  /** The number of the last drawing that showed it. */
  drawing: number;
  /** The frames run and the milliseconds spent since it was last up to date. */
  behind: { frames: number; time: number };
}

function suits({ p, frame: made, native, program }: SketchRunner, frame: Size): boolean {
  const [was, now] = [made, frame].map(windowFor);
  if (program.uses.window && Math.abs(was.width - now.width) + Math.abs(was.height - now.height) > 2)
    return false;
  return native.has(0) || densityIn(made, p!) === densityIn(frame, p!);
}

/**
 * The running plain sketches of one surface. Each is a cache of a journal: it is run on to the moment that is asked
 * for, and from the start if that moment does not follow from what it has drawn.
 */
export class RunnerPool {
  pace = UNHINDERED;
  /** Hears the share that is done of a long run through a sketch's past, and may throw to end it. */
  onProgress?: (share: number) => void;
  #held: Held[] = [];
  #drawing = 0;
  /** The runners that one set of layers is using. Two layers may play the same sketch. */
  readonly #taken = new Set<Held>();

  /** Begins a drawing, and closes the sketches that are no longer shown. */
  begin(): void {
    this.#drawing++;
    this.pace = UNHINDERED;
    for (const held of this.#held) if (this.#drawing - held.drawing > GRACE) this.#close(held);
  }

  /** Lets the runners be used again in this drawing, as for the echoes of a trail. */
  release(): void {
    this.#taken.clear();
  }

  /** A plain sketch, drawn up to a moment. */
  async reach(moment: Moment, frame: Size, mode: Mode): Promise<SketchRunner | undefined> {
    const journal = moment.state as Journal;
    const live = mode === "live";
    const held = this.#find(moment, frame, mode) ?? this.#open(moment, frame, mode);
    if (!held) return undefined;
    held.drawing = this.#drawing;
    this.#taken.add(held);
    const [start, from] = [performance.now(), held.runner.reader.tick];
    try {
      for (let paused = start; held.runner.reader.tick < journal.tick;) {
        await this.#step(held, moment, live && from >= 0 && held.behind.frames === 0);
        if (performance.now() - paused < CATCH_UP_BUDGET || held.runner.reader.tick < 0) continue;
        if (live) break;
        if (journal.tick - from > ticksOf(1)) this.onProgress?.(held.runner.reader.tick / journal.tick);
        await nextTask();
        paused = performance.now();
      }
    } catch (error) {
      this.#close(held);
      throw error;
    }
    this.#measure(
      held,
      journal,
      Math.max(1, held.runner.reader.tick - from),
      from < 0 ? 0 : performance.now() - start,
    );
    return held.runner;
  }

  dispose(): void {
    for (const held of this.#held) this.#close(held);
  }

  /** The runner that has the least way to go. In a loop or a crossfade, two show the same sketch. */
  #find({ sketch, state }: Moment, frame: Size, mode: Mode): Held | undefined {
    const journal = state as Journal;
    const isUsable = ({ runner }: Held): boolean =>
      runner.program === sketch.plain &&
      runner.traced === (mode === "traced") &&
      runner.reader.leadsTo(journal) &&
      !(runner.p!.drawingContext as WebGL2RenderingContext).isContextLost?.() &&
      ((mode === "live" && journal.tick > RESIZABLE_TICKS) || suits(runner, frame));
    return this.#held
      .filter((held) => !this.#taken.has(held) && isUsable(held))
      .sort((a, b) => b.runner.reader.tick - a.runner.reader.tick)[0];
  }

  #open({ sketch, state }: Moment, frame: Size, mode: Mode): Held | undefined {
    if ((state as Journal).dropped > 0) {
      if (mode === "live") return void (this.pace = { ticks: 1, wait: Infinity });
      throw new Error(
        `${sketch.title} is a plain p5 sketch, and too much has been done to it to run it again up to this moment. ` +
          "Record it from the top.",
      );
    }
    const held = {
      runner: new SketchRunner(sketch.plain!, frame, mode === "traced"),
      drawing: 0,
      behind: { frames: 0, time: 0 },
    };
    this.#held = [...this.#held, held];
    return held;
  }

  async #step(held: Held, moment: Moment, saves: boolean): Promise<void> {
    const { runner } = held;
    runner.saves = saves;
    await runner.step(moment).catch((error: unknown) => {
      if (runner.density?.refused === undefined) throw error;
    });
    const { refused } = runner.density;
    if (refused === undefined) return;
    runner.dispose();
    held.runner = new SketchRunner(
      runner.program,
      runner.frame,
      runner.traced,
      new Set([...runner.native, refused]),
    );
  }

  #measure(held: Held, journal: Journal, frames: number, time: number): void {
    const left = journal.tick - held.runner.reader.tick;
    const { behind } = held;
    held.behind =
      left > 0 ? { frames: behind.frames + frames, time: behind.time + time } : { frames: 0, time: 0 };
    const ticks = left > 0 ? 0 : Math.max(1, Math.floor((FRAME_BUDGET * frames) / time));
    const wait = behind.time > TRIAL_MS ? (left * behind.time) / behind.frames / 1000 : 0;
    this.pace = { ticks: Math.min(this.pace.ticks, ticks), wait: Math.max(this.pace.wait, wait) };
  }

  #close(held: Held): void {
    held.runner.dispose();
    this.#held = this.#held.filter((other) => other !== held);
  }
}
