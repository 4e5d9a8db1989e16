import type { SourceNeed } from "../../media/source-job.ts";
import { changesSource, SourcePreparer } from "../../media/source-preparer.ts";
import type { Values } from "../../sketch/params/param.ts";
import { paramsOf } from "../../sketch/params/settings.ts";
import type { PreparedStart } from "../../sketch/run/prepared-start.ts";
import type { Scene } from "../../sketch/run/scene.ts";
import type { Sketches } from "../../sketch/sketch.ts";
import type { Library } from "../../sources/media.ts";
import type { Command } from "../link.ts";
import type { Player } from "../player/player.ts";
import type { Editor } from "./editor.ts";
import { Run } from "../../sketch/run/run.ts";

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

  constructor(
    private readonly player: Player,
    private readonly editor: Editor,
    library: Library,
  ) {
    this.#preparer = new SourcePreparer(library, () => player.idle.turn());
  }

  isNeeded(command: Command): boolean {
    return command.type === "set" && this.#needOf(command.values) !== undefined;
  }

  /** What to wait for, if anything. `backlog` is how many commands wait behind this one. */
  wait(settings: Values, backlog: number): Promise<PreparedStart | undefined> | undefined {
    const need = backlog > MAX_BACKLOG ? undefined : this.#needOf(settings);
    return need && this.#prepare(need);
  }

  async #prepare(need: SourceNeed): Promise<PreparedStart | undefined> {
    const start = await this.#preparer.prepare(need);
    if (start) await this.#warmUp(start);
    await this.player.idle.turn();
    return start;
  }

  /** The first step and the first drawing of a piece are slow while its code compiles, so a copy takes them, a frame apart. */
  async #warmUp({ scene, snapshot }: PreparedStart): Promise<void> {
    const { player } = this;
    const { sketches, library } = player.run;
    this.#warmed.add(formOf(sketches, player.run));
    if (this.#warmed.has(formOf(sketches, scene))) return;
    await player.idle.turn();
    try {
      const run = new Run(scene, sketches, library, snapshot, player.run);
      run.step();
      await player.idle.turn();
      await player.drawUnseen(run.moment());
    } catch {
      // A piece that fails here reports its error once it plays.
    }
  }

  #needOf(settings: Values): SourceNeed | undefined {
    const { playing, suspended, faulted, run, composition } = this.player;
    const isCostly = (key: string): boolean =>
      changesSource(key) || key === "seed" || paramsOf(run.sketch)[key]?.restart === true;
    if (!playing || suspended || faulted || !Object.keys(settings).some(isCostly)) return undefined;
    // A cue that has waited for the beat must land on it.
    if ("cue" in settings && composition.globals["cue.wait"] !== "no") return undefined;
    try {
      return this.#preparer.needOf(run, this.editor.valuesAfter(settings));
    } catch {
      // Settings that are wrong are refused when they are made.
      return undefined;
    }
  }
}
