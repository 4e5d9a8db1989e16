import { type Command, type Link, messageOf, type Report, type Spot } from "../../control/link.ts";
import type { Values } from "../../engine/param.ts";
import { resumeRun } from "../../engine/resume.ts";
import { saveRun } from "../../engine/scene-file.ts";
import { createScene } from "../../engine/scene.ts";
import { paramsOf } from "../../engine/settings.ts";
import { findSketch } from "../../engine/sketch.ts";
import { Sources } from "../../engine/source-params.ts";
import type { Media } from "../../sources/media.ts";
import { type Change, History } from "./history.ts";
import { panFractal } from "./pan.ts";
import type { Player } from "./player.ts";
import type { Shelf } from "./shelf.ts";

const PROGRESS_MS = 100;
/** The pointer sets these while it is down, and undo passes over them. */
const STROKE = ["brush.down", "brush.x", "brush.y"];

type Opening = Extract<Command, { type: "open" }>;

/** The player's end of the link: it carries out commands in order, keeps the undo history, and reports. */
export class Host implements Link {
  readonly #listeners: ((report: Report) => void)[] = [];
  readonly #history = new History();
  #queue = Promise.resolve();
  #progressAt = -Infinity;
  #warning?: string;
  /** A still that opens once the files which it was saved without have been dropped in. */
  #waiting?: Opening;

  constructor(
    private readonly player: Player,
    private readonly shelf: Shelf,
  ) {
    player.onFrame = () => this.#reportProgress();
    player.onFault = (error) => {
      const advice = "Undo, change a control or choose another piece to go on.";
      const cause = messageOf(error).replace(/\.$/, "");
      this.#report({ type: "problem", text: `${player.run.sketch.title} stopped: ${cause}. ${advice}` });
      this.#reportState();
    };
  }

  listen(listener: (report: Report) => void): void {
    this.#listeners.push(listener);
  }

  send(command: Command): void {
    if (command.type === "hover") return this.player.hover(command.at);
    this.#queue = this.#queue
      .then(() => this.#carryOut(command))
      .then(() => this.player.changed())
      .catch((error: unknown) => this.#report({ type: "problem", text: messageOf(error) }))
      // After a refusal too, which puts the control back.
      .then(() => this.#reportState())
      .catch(console.error);
  }

  async #carryOut(command: Command): Promise<void> {
    const { player } = this;
    const { run } = player;
    const { gesture } = command;
    switch (command.type) {
      case "set":
        if (command.media?.length && (await this.#supply(command.media))) return;
        return this.shelf.tryOut(command.media ?? [], () => this.#set(command.values, gesture));
      case "restart":
        return this.#set({ seed: run.scene().seed });
      case "open":
        return this.#open(command);
      case "undo":
      case "redo":
        return this.#history.travel(command.type, (change) => this.#revert(change));
      case "play":
        player.playing = command.playing;
        return;
      case "step":
        player.playing = false;
        return run.step();
      case "save":
        return this.#report({ type: "saved", saved: saveRun(run) });
      case "file":
        return this.#report({ type: "file", file: run.sketch.files![command.label](run.moment().state) });
      case "press":
        return this.#press(command.at, command.dragging, gesture);
      case "release": {
        const params = paramsOf(run.sketch);
        if (run.values["brush.down"])
          run.set(Object.fromEntries(STROKE.map((key) => [key, params[key].default])));
        return;
      }
      case "pan": {
        const [from, to] = [player.pointAt(command.from), player.pointAt(command.to)];
        if (from && to)
          await this.#set(
            panFractal(run.values, run.moment().source.bounds, from, to, command.zoom),
            gesture,
          );
      }
    }
  }

  async #open(command: Opening): Promise<void> {
    const [missing] = await this.shelf.lacking(command.saved);
    this.#waiting = missing && command;
    if (missing)
      throw new Error(
        `This still does not carry its ${missing.kind}. Drop in the one that it was made from.`,
      );
    const opened = await this.shelf.resume(command.saved);
    this.#history.record(this.#whole());
    this.player.run = opened;
    if (command.paused) this.player.playing = false;
  }

  /** Whether a waiting still takes these files. */
  async #supply(files: readonly Media[]): Promise<boolean> {
    const waiting = this.#waiting;
    this.#waiting = undefined;
    if (!waiting) return false;
    const taken = files.some((file) => waiting.saved.withheld!.some(({ id }) => id === file.id));
    if (taken) {
      for (const file of files) this.shelf.library.set(file.id, file);
      await this.#open(waiting);
    } else {
      const text = `The still was not made from "${files[0].name}", so it stays closed.`;
      this.#report({ type: "problem", text });
    }
    return taken;
  }

  async #press(at: Spot, dragging: boolean, gesture?: number): Promise<void> {
    const { run } = this.player;
    const pointer = this.player.pointAt(at);
    if (!pointer) return;
    this.player.hover(at);
    const { sketch, state, values, source, heat, time } = run.moment();
    if (sketch.press) {
      await this.#set(
        sketch.press(state, { params: values, source, heat, time, pointer, dragging }) ?? {},
        gesture,
      );
    } else if ("brush.down" in values) {
      const round = (place: number): number => Number(place.toFixed(4));
      run.set({ "brush.down": true, "brush.x": round(pointer.x), "brush.y": round(pointer.y) });
    }
  }

  async #set(given: Values, gesture?: number): Promise<void> {
    const { run } = this.player;
    const piece = String(given.piece ?? run.scene().piece);
    const params = paramsOf(findSketch(run.sketches, piece));
    // Another piece or a preset may name files of its own.
    const wholesale = "piece" in given || "preset" in given;
    const implied =
      wholesale && createScene(run.sketches, { piece, ...("preset" in given && { preset: given.preset }) });
    await this.shelf.fetchFor(params, { ...(implied && implied.values), ...given });

    const mayRestart = wholesale || "seed" in given || Object.keys(given).some((key) => params[key]?.restart);
    const whole = mayRestart && this.#whole();
    const [start, before] = [run.scene().values, run.values];
    run.set(given);
    if (whole && run.scene().values !== start) return this.#history.record(whole, gesture);
    const undone = Object.entries(before).filter(
      ([key, value]) => value !== run.values[key] && params[key].kind !== "trigger",
    );
    if (undone.length > 0) this.#history.record({ values: Object.fromEntries(undone) }, gesture);
  }

  /** The run as it stands. Its files stay on the shelf. */
  #whole(): Change {
    const { run } = this.player;
    try {
      return { saved: { scene: run.scene(), media: [], snapshot: run.snapshot() } };
    } catch {
      // A sketch whose state cannot be stored must still let the artist leave it.
      return { saved: { scene: createScene(run.sketches, {}, run.scene()), media: [] } };
    }
  }

  #revert(change: Change): Change {
    const { run } = this.player;
    if ("saved" in change) {
      const opposite = this.#whole();
      this.player.run = resumeRun(change.saved, run.sketches, run.library);
      return opposite;
    }
    const values = Object.fromEntries(Object.keys(change.values).map((key) => [key, run.values[key]]));
    run.set(change.values);
    return { values };
  }

  #reportState(): void {
    const { run, playing, faulted } = this.player;
    const { piece, seed } = run.scene();
    const { canUndo, canRedo } = this.#history;
    const state = {
      piece,
      seed,
      values: run.values,
      playing: playing && !faulted,
      canUndo,
      canRedo,
      media: this.shelf.entries(),
    };
    this.#report({ type: "state", state });
    const [warning] = new Sources(run.library).warnings(run.values);
    if (warning && warning !== this.#warning) this.#report({ type: "problem", text: warning });
    this.#warning = warning;
  }

  #reportProgress(): void {
    const { run, playing } = this.player;
    if (playing && performance.now() - this.#progressAt < PROGRESS_MS) return;
    this.#progressAt = performance.now();
    this.#report({ type: "progress", tick: run.tick, error: run.error });
  }

  #report(report: Report): void {
    for (const listener of this.#listeners) listener(report);
  }
}
