import type { Remedy, Report } from "../link.ts";
import { describeFallback } from "../../sketch/run/fallback.ts";
import type { Values } from "../../sketch/params/param.ts";
import type { Run } from "../../sketch/run/run.ts";
import { Sources } from "../../sketch/source/sources.ts";
import { catalog } from "../../media/catalog.ts";
import type { Takes } from "../takes/takes.ts";
import type { Editor } from "./editor.ts";
import type { Player } from "../player/player.ts";
import type { MediaLoader } from "../../media/media-loader.ts";

/** The least time between two reports of the state, of progress, and of one problem. */
export const STATE_MS = 40;
const PROGRESS_MS = 100;
const PROBLEM_MS = 500;

/** Reports the player's state to the controls, at a limited rate however fast commands come. */
export class Reporter {
  readonly listeners: ((report: Report) => void)[] = [];
  #throttled = false;
  #pending = false;
  #values?: Values;
  #wasBehind = false;
  #progressAt = -Infinity;
  #problem = { text: "", at: -Infinity };
  #warning?: string;
  readonly #fellBack = new WeakSet<Run>();

  constructor(
    private readonly player: Player,
    private readonly loader: MediaLoader,
    private readonly editor: Editor,
    private readonly takes: Takes,
  ) {}

  report(report: Report): void {
    for (const listener of this.listeners) listener(report);
  }

  /** Says what went wrong, and then the state, which puts a refused control back. */
  problem(text: string, remedies?: readonly Remedy[]): void {
    const at = performance.now();
    if (text !== this.#problem.text || at - this.#problem.at > PROBLEM_MS) {
      this.#problem = { text, at };
      this.report({ type: "problem", text, remedies });
    }
    this.changed();
  }

  /** Reports the state now or, if it has just done so, soon. */
  changed(): void {
    this.#pending = this.#throttled;
    if (this.#throttled) return;
    this.#throttled = true;
    setTimeout(() => {
      this.#throttled = false;
      if (this.#pending) this.changed();
    }, STATE_MS);
    this.#reportState();
  }

  /** Call after each frame. */
  frame(): void {
    const { run, composition, playing, catchUp } = this.player;
    const caughtUp = this.#wasBehind && !catchUp;
    this.#wasBehind = catchUp !== undefined;
    // A modulator may have gone to a cue, and the autosave needs the map that a catch-up has trained.
    if (run.values !== this.#values || caughtUp) this.changed();
    if (playing && performance.now() - this.#progressAt < PROGRESS_MS) return;
    this.#progressAt = performance.now();
    this.report({
      type: "progress",
      tick: run.tick,
      error: run.error,
      beat: composition.beat,
      timeline: composition.timeline,
      take: this.takes.progress,
    });
  }

  #reportState(): void {
    const { composition, run, playing, faulted } = this.player;
    const { piece, seed, values } = run;
    const { canUndo, canRedo } = this.editor.history;
    this.#values = values;
    const state = {
      piece,
      seed,
      values,
      globals: composition.globals,
      cue: composition.lastCue,
      recording: this.takes.recording,
      playing: playing && !faulted,
      canUndo,
      canRedo,
      media: this.loader.entries(),
      ...catalog.status,
    };
    this.report({ type: "state", state });
    const [warning] = new Sources(run.library).warnings(values);
    if (warning && warning !== this.#warning) this.report({ type: "problem", text: warning });
    this.#warning = warning;
    if (run.fallback && !this.#fellBack.has(run)) {
      this.#fellBack.add(run);
      this.report({ type: "problem", text: describeFallback(run) });
    }
  }
}
