import type { Values } from "../../sketch/params/param.ts";
import type { SavedScene } from "../../formats/scene/scene-file.ts";
import { createScene } from "../../sketch/run/scene.ts";
import { paramsOf } from "../../sketch/params/settings.ts";
import { nextCue } from "../../composition/cue.ts";
import { deskMediaIds, deskParams } from "../../composition/globals.ts";
import { saveDesk } from "../../formats/scene/saved.ts";
import { findSketch } from "../../sketch/sketch.ts";
import { type Change, History } from "./history.ts";
import type { Player } from "../player/player.ts";
import type { MediaLoader } from "../../media/media-loader.ts";

interface Manner {
  readonly gesture?: number;
  readonly live?: boolean;
}

/** Changes a player's show, with the files that it then needs, and remembers the way back. */
export class Editor {
  history = new History();

  constructor(
    private readonly player: Player,
    private readonly loader: MediaLoader,
  ) {}

  async set(given: Values, manner?: Manner): Promise<void> {
    await this.#fetchFor(given);
    this.change(given, manner);
  }

  /** As `set`, where no file is needed. */
  change(asked: Values, { gesture, live }: Manner = {}): void {
    const { composition: show, run } = this.player;
    // The log gets the number, so that a replay need not know which cue came before.
    const given = asked.cue === "next" ? { ...asked, cue: nextCue(show.desk, show.lastCue) } : asked;
    if (live) return show.set(given);
    const [values, desk] = [run.values, show.desk];
    show.set(given);
    if (this.history.covers(gesture)) return;
    // The run that was replaced has not stepped since.
    if (show.run !== run) return this.history.record(this.#whole(run), gesture);
    const params = paramsOf(run.sketch);
    const undone = [
      ...Object.entries(values).filter(
        ([key, was]) => was !== run.values[key] && params[key].kind !== "trigger",
      ),
      ...Object.entries(desk).filter(
        ([key, was]) =>
          was !== show.desk[key] && !deskParams[key].passing && deskParams[key].kind !== "trigger",
      ),
    ];
    if (undone.length > 0) this.history.record({ values: Object.fromEntries(undone) }, gesture);
  }

  /** Cuts to a scene whose files are on the loader. */
  open(saved: SavedScene): void {
    this.history.record(this.#revert({ saved }));
    this.player.composition.lastCue = undefined;
  }

  /** Makes a change that may replace the whole show, so that undo brings back its piece and its cues. */
  async replace(change: () => Promise<void>): Promise<void> {
    const { composition: show, run } = this.player;
    await change();
    if (this.player.composition !== show) this.history.record(this.#whole(run, saveDesk(show)));
  }

  travel(direction: "undo" | "redo"): void {
    this.history.travel(direction, (change) => this.#revert(change));
  }

  async #fetchFor(given: Values): Promise<void> {
    const { loader } = this;
    const piece = String(given.piece ?? this.player.run.piece);
    // Another piece or a preset may name files of its own.
    const implied =
      ("piece" in given || "preset" in given) &&
      createScene(loader.sketches, { piece, ...("preset" in given && { preset: given.preset }) });
    await loader.fetchFor(paramsOf(findSketch(loader.sketches, piece)), {
      ...(implied && implied.values),
      ...given,
    });
    for (const id of deskMediaIds(loader.sketches, given)) {
      if (!(await loader.fetch(id))) throw new Error(`There is no file "${id}" here. Add it first.`);
    }
  }

  /** A run as it stands. Its files stay on the loader. */
  #whole(run = this.player.run, around?: ReturnType<typeof saveDesk>): Change {
    try {
      return { saved: { scene: run.scene(), media: [], snapshot: run.snapshot(), ...around } };
    } catch {
      // A sketch whose state cannot be stored must still let the artist leave it.
      return { saved: { scene: run.top(), media: [], ...around } };
    }
  }

  /** Makes a change, and gives its opposite. */
  #revert(change: Change): Change {
    const { composition: show, run } = this.player;
    if ("saved" in change) {
      const opposite = this.#whole(run, change.saved.desk && saveDesk(show));
      show.open(change.saved);
      return opposite;
    }
    const now = { ...run.values, ...show.desk };
    // A controller may have changed the piece since, with no way back.
    const keys = Object.keys(change.values).filter((key) => key in now);
    show.set(Object.fromEntries(keys.map((key) => [key, change.values[key]])));
    return { values: Object.fromEntries(keys.map((key) => [key, now[key]])) };
  }
}
