import type { Command, Link, Report, Spot } from "../link.ts";
import type { Values } from "../../sketch/params/param.ts";
import { paramsOf } from "../../sketch/params/settings.ts";
import { saveShow } from "../../formats/scene/saved.ts";
import { causeOf, messageOf } from "../../math/message.ts";
import type { Media } from "../../sources/media.ts";
import { Takes } from "../takes/takes.ts";
import { Editor } from "./editor.ts";
import { type Changes, History } from "./history.ts";
import { panFractal } from "./pan.ts";
import type { Player } from "../player/player.ts";
import { isStreamed, Queue } from "./queue.ts";
import type { Recording } from "../takes/recorder.ts";
import { Reporter } from "./reporter.ts";
import { HotReload } from "../hot-reload/hot-reload.ts";
import type { MediaLoader } from "../../media/media-loader.ts";

/** The pointer sets these while it is down, and undo passes over them. */
const STROKE = ["brush.down", "brush.x", "brush.y"];
/** Whoever takes the controls wants the live show back, in place of a take that they were watching. */
const HANDS_ON = ["set", "restart", "open", "undo", "redo"];

type Opening = Extract<Command, { type: "open" }>;

/** A show and its files, as plain data. */
export interface ShowCopy {
  readonly snapshot: Uint8Array;
  readonly media: readonly Media[];
}

/** All that a handler needs to go on in another's place. */
export interface Handover extends ShowCopy {
  readonly playing: boolean;
  readonly changes: Changes;
  readonly cue?: number;
  readonly recording?: Recording;
}

/** The player's end of the link: it carries out commands, in order wherever that matters, and reports. */
export class CommandHandler implements Link {
  /** Whether the show has been handed over. */
  away = false;
  readonly #takes: Takes;
  readonly #editor: Editor;
  readonly #reporter: Reporter;
  readonly #hotReload: HotReload;
  readonly #queue = new Queue(
    (error) => this.#reporter.problem(messageOf(error)),
    (values) => this.#restore(values),
  );
  /** A still that opens once the files which it was saved without have been dropped in. */
  #waiting?: Opening;

  constructor(
    private readonly player: Player,
    private readonly loader: MediaLoader,
  ) {
    this.#takes = new Takes(player, loader, (text) => this.#reporter.problem(text));
    this.#editor = new Editor(player, loader);
    this.#reporter = new Reporter(player, loader, this.#editor, this.#takes);
    this.#hotReload = new HotReload(player, loader);
    player.onFrame = () => this.#reporter.frame();
    player.onFault = (error) => {
      if (!player.replay && this.#hotReload.fallBack(error)) return this.send({ type: "report" });
      const cause = causeOf(error);
      const advice = "Undo, change a control or choose another piece to go on.";
      if (!player.replay)
        return this.#reporter.problem(`${player.run.sketch.title} stopped: ${cause}. ${advice}`);
      this.send({ type: "take", action: "stop" });
      this.#reporter.problem(`${cause}.`);
    };
  }

  listen(listener: (report: Report) => void): void {
    this.#reporter.listeners.push(listener);
  }

  send(command: Command): void {
    if (command.type === "hover") return this.player.hover(command.at);
    if (this.#queue.letsPass(command, paramsOf(this.player.run.sketch))) return this.#pass(command);
    this.#queue.add(async () => {
      this.#begin(command);
      await this.#carryOut(command);
      this.#end(command);
    }, command);
  }

  /** Waits for the commands sent so far. */
  settled(): Promise<void> {
    return this.#queue.settled;
  }

  copy(): ShowCopy {
    return { snapshot: this.player.composition.snapshot(), media: [...this.loader.library.values()] };
  }

  /** Stops playing, and gives all that another handler needs to go on. */
  handOver(): Handover {
    const { player } = this;
    const copy = this.copy();
    this.away = player.suspended = true;
    return {
      ...copy,
      playing: player.playing,
      changes: this.#editor.history.changes,
      cue: player.composition.lastCue,
      recording: this.#takes.handOver(),
    };
  }

  /** Goes on from another handler, once the commands sent so far are done and before any later ones. */
  takeOver(coming: Handover | Promise<Handover>): void {
    this.#queue.add(async () => {
      const { player } = this;
      try {
        const { snapshot, media, playing, changes, cue, recording } = await coming;
        player.composition = await this.loader.restore(snapshot, media);
        player.composition.lastCue = cue;
        player.playing = playing;
        this.#editor.history = new History(changes);
        if (recording) this.#takes.record(recording);
      } finally {
        this.away = player.suspended = false;
      }
      this.#reporter.changed();
    });
  }

  #begin(command: Command): void {
    if (!isStreamed(command) && HANDS_ON.includes(command.type)) this.#takes.stopWatching();
  }

  #end(command: Command): void {
    if (isStreamed(command)) return;
    this.player.changed();
    this.#reporter.changed();
  }

  /** Carries out at once a command that needs no file. */
  #pass(command: Command): void {
    try {
      this.#begin(command);
      if (command.type === "set") this.#editor.change(command.values, command);
      else if (command.type === "frame") this.#frame(command);
      this.#end(command);
    } catch (error) {
      this.#reporter.problem(messageOf(error));
    }
  }

  /** What has just finished may have replaced the piece, or the whole show, that these were set in. */
  #restore(values: Values): void {
    const now = { ...this.player.run.values, ...this.player.composition.desk };
    if (this.player.replay || Object.keys(values).some((key) => now[key] !== values[key]))
      this.#pass({ type: "set", values, live: true });
  }

  #frame({ bytes, sharp }: Extract<Command, { type: "frame" }>): void {
    // Frames would pile up in a show that is waiting.
    if (!this.player.suspended && !this.player.replay) this.player.composition.frame(bytes, sharp);
  }

  async #carryOut(command: Command): Promise<void> {
    const { player } = this;
    const { composition: show, run } = player;
    const { gesture } = command;
    switch (command.type) {
      case "set":
        if (command.media?.length && (await this.#supply(command.media))) return;
        return this.loader.tryOut(command.media ?? [], () => this.#editor.set(command.values, command));
      case "frame":
        return this.#frame(command);
      case "peek":
        return this.#reporter.report({ type: "peeked", media: this.loader.library.get(command.id)! });
      case "take":
        return this.#editor.replace(() => this.#takes.carryOut(command));
      case "revise":
        return this.#hotReload.revise(command.listing);
      case "restart":
        return this.#editor.set({ seed: run.seed });
      case "open":
        return this.#open(command);
      case "undo":
      case "redo":
        return this.#editor.travel(command.type);
      case "play":
        player.playing = command.playing;
        return;
      case "step":
        player.playing = false;
        return player.step();
      case "save":
        return this.#reporter.report({ type: "saved", saved: saveShow(show) });
      case "file":
        return this.#reporter.report({
          type: "file",
          file: run.sketch.files![command.label](run.moment().state),
        });
      case "press":
        return this.#press(command.at, command.dragging, gesture);
      case "release": {
        const params = paramsOf(run.sketch);
        if (run.values["brush.down"])
          show.set(Object.fromEntries(STROKE.map((key) => [key, params[key].default])));
        return;
      }
      case "pan": {
        const [from, to] = [player.pointAt(command.from), player.pointAt(command.to)];
        if (!from || !to) return;
        await this.#editor.set(
          panFractal(run.values, run.moment().source.bounds, from, to, command.zoom),
          command,
        );
      }
    }
  }

  async #open(command: Opening): Promise<void> {
    const [missing] = await this.loader.lacking(command.saved);
    this.#waiting = missing && command;
    if (missing)
      throw new Error(
        `This still does not carry its ${missing.kind}. Drop in the one that it was made from.`,
      );
    this.#editor.open(await this.loader.unpack(command.saved));
    if (command.paused) this.player.playing = false;
  }

  /** Whether a waiting still takes these files. */
  async #supply(files: readonly Media[]): Promise<boolean> {
    const waiting = this.#waiting;
    this.#waiting = undefined;
    if (!waiting) return false;
    const taken = files.some((file) => waiting.saved.withheld!.some(({ id }) => id === file.id));
    if (taken) {
      for (const file of files) this.loader.library.set(file.id, file);
      await this.#open(waiting);
    } else {
      const text = `The still was not made from "${files[0].name}", so it stays closed.`;
      this.#reporter.problem(text);
    }
    return taken;
  }

  async #press(at: Spot, dragging: boolean, gesture?: number): Promise<void> {
    const { composition: show } = this.player;
    const pointer = this.player.pointAt(at);
    if (!pointer) return;
    this.player.hover(at);
    const { sketch, state, values, source, heat, time } = show.moment();
    if (sketch.press) {
      const changes = sketch.press(state, { params: values, source, heat, time, pointer, dragging });
      await this.#editor.set(changes ?? {}, { gesture });
    } else if ("brush.down" in values) {
      const round = (place: number): number => Number(place.toFixed(4));
      show.set({ "brush.down": true, "brush.x": round(pointer.x), "brush.y": round(pointer.y) });
    }
  }
}
