import type { Needs } from "../../media/source-job.ts";
import { changesSource, SourcePreparer } from "../../media/source-preparer.ts";
import { hasUpperLayers } from "../../sketch/params/layers.ts";
import type { Values } from "../../sketch/params/param.ts";
import { paramsOf } from "../../sketch/params/settings.ts";
import type { PreparedStart } from "../../sketch/run/prepared-start.ts";
import { Run } from "../../sketch/run/run.ts";
import type { Scene } from "../../sketch/run/scene.ts";
import type { Sketches } from "../../sketch/sketch.ts";
import type { Library } from "../../sources/media.ts";
import type { Command } from "../link.ts";
import type { Player } from "../player/player.ts";
import type { Editor } from "./editor.ts";

/** With more commands than this in line, the page drops a frame rather than fall further behind. */
const MAX_BACKLOG = 6;

/** A piece's fine form has code of its own. */
const formOf = (sketches: Sketches, { piece, values }: Pick<Scene, "piece" | "values">): string =>
  `${piece} ${sketches.get(piece)?.isFine?.(values)}`;

/**
 * Holds a change back while a worker makes its source or sets its piece up, so that a playing piece drops no frame.
 * The change is logged at the tick when it is made, so a replay is exact.
 */
export class SourceWait {
  readonly #preparer: SourcePreparer;
  /** The forms that have played in this page. */
  readonly #warmed = new Set<string>();
  /** The worker does one job at a time. */
  #last: Promise<unknown> = Promise.resolve();
  /** What has been set up for each cue that is waiting for the beat, by its command's settings. */
  readonly #early = new WeakMap<Values, readonly PreparedStart[]>();

  constructor(
    private readonly player: Player,
    private readonly editor: Editor,
    library: Library,
  ) {
    this.#preparer = new SourcePreparer(library, () => this.#pause());
  }

  isNeeded(command: Command): boolean {
    return command.type === "set" && !this.#isTimed(command.values) && !!this.#needsOf(command.values);
  }

  /** Gives the layers that have been set up, once all is ready. `backlog` is how many commands wait behind this one. */
  async wait(settings: Values, backlog: number): Promise<readonly PreparedStart[]> {
    if (this.#isTimed(settings)) return this.readyFor(settings);
    const needs = backlog > MAX_BACKLOG ? undefined : this.#needsOf(settings);
    if (!needs) return [];
    const starts = await this.#prepare(needs);
    await this.#pause();
    return starts;
  }

  /** Makes ready what it can for a cue that is waiting for the beat. */
  prepareEarly(settings: Values): void {
    const needs = this.#needsOf(settings);
    if (needs)
      this.#prepare(needs).then(
        (starts) => this.#early.set(settings, starts),
        () => {},
      );
  }

  /** The layers that `prepareEarly` has set up by now for these very settings. */
  readyFor(settings: Values): readonly PreparedStart[] {
    return this.#early.get(settings) ?? [];
  }

  /** A cue that has waited for the beat must land on it, ready or not. */
  #isTimed(settings: Values): boolean {
    return "cue" in settings && this.player.composition.globals["cue.wait"] !== "no";
  }

  #pause(): Promise<void> {
    return this.player.idle.turn({ first: true });
  }

  #prepare(needs: Needs): Promise<readonly PreparedStart[]> {
    const preparing = this.#last.then(async () => {
      const starts = await this.#preparer.prepare(needs);
      for (const start of starts) await this.#warmUp(start);
      return starts;
    });
    this.#last = preparing.catch(() => {});
    return preparing;
  }

  /** The first step and the first drawing of a piece are slow while its code compiles, so a copy takes them, a frame apart. */
  async #warmUp({ scene, snapshot }: PreparedStart): Promise<void> {
    const { player } = this;
    const { sketches, library, layers } = player.run;
    for (const run of [player.run, ...layers.values()]) this.#warmed.add(formOf(sketches, run));
    // A copy of the first layer would set up those over it too.
    if (this.#warmed.has(formOf(sketches, scene)) || hasUpperLayers(scene.values)) return;
    await this.#pause();
    try {
      const run = new Run(scene, sketches, library, snapshot, player.run);
      run.step();
      await this.#pause();
      await player.drawUnseen(run.moment());
    } catch {
      // A piece that fails here reports its error once it plays.
    }
  }

  #needsOf(settings: Values): Needs | undefined {
    const { playing, suspended, faulted, run } = this.player;
    const isCostly = (key: string): boolean =>
      changesSource(key) || key === "seed" || paramsOf(run.sketch)[key]?.restart === true;
    if (!playing || suspended || faulted || !Object.keys(settings).some(isCostly)) return undefined;
    try {
      return this.#preparer.needsOf(run, this.editor.plan(settings));
    } catch {
      // Settings that are wrong are refused when they are made.
      return undefined;
    }
  }
}
