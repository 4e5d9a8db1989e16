import { writeCue } from "../../composition/cue.ts";
import { binOf } from "../../composition/globals.ts";
import type { CaptureOptions } from "../../formats/scene/capture.ts";
import type { SavedScene } from "../../formats/scene/scene-file.ts";
import { isWithheld } from "../../formats/scene/withheld.ts";
import { causeOf, messageOf } from "../../math/message.ts";
import { isSameFootage, MissingClip } from "../../media/clips/missing.ts";
import type { MediaLoader } from "../../media/media-loader.ts";
import { openScene, WithheldFiles } from "../../media/open-scene.ts";
import type { Values } from "../../sketch/params/param.ts";
import { fittingValues, paramsOf } from "../../sketch/params/settings.ts";
import { withPreparedStarts } from "../../sketch/run/prepared-start.ts";
import { withoutWorks } from "../../sources/collection.ts";
import { withoutOriginal } from "../../sources/original.ts";
import type { Media } from "../../sources/media.ts";
import { HotReload } from "../hot-reload/hot-reload.ts";
import type { Command, Link, Report } from "../link.ts";
import type { Player } from "../player/player.ts";
import { loadGpu } from "../../media/gpu.ts";
import { gpuInUse } from "../../som/backend.ts";
import type { Recording } from "../takes/recorder.ts";
import { Takes } from "../takes/takes.ts";
import { type Choices, chosenMediaIds, NO_CHOICES, updateChoices } from "./choices.ts";
import { Deferred } from "./deferred.ts";
import { BRUSH_UP, captureAtRest, Editor } from "./editor.ts";
import { type Changes, History } from "./history.ts";
import { newCue } from "./new-cue.ts";
import { pointerSettings } from "./pointer.ts";
import { isEdit, isStreamed, Queue } from "./queue.ts";
import { remediesFor } from "./remedies.ts";
import { Reporter } from "./reporter.ts";
import { SourceWait } from "./source-wait.ts";

type OpenCommand = Extract<Command, { type: "open" }>;

/** All that a handler in another window needs to go on in this one's place, as plain data. */
export interface Handover {
  readonly snapshot: Uint8Array;
  readonly media: readonly Media[];
  readonly playing: boolean;
  readonly changes: Changes;
  readonly choices?: Choices;
  readonly cue?: number;
  readonly recording?: Recording;
  /** Whether WebGPU was open, so that the undo history may need it. */
  readonly gpu?: boolean;
}

/** The player's end of the link: it carries out commands, in order wherever that matters, and reports. */
export class CommandHandler implements Link {
  /** Whether the composition has been handed over. */
  away = false;
  readonly #takes: Takes;
  readonly #editor: Editor;
  readonly #reporter: Reporter;
  readonly #hotReload: HotReload;
  readonly #deferred: Deferred;
  readonly #sourceWait: SourceWait;
  readonly #queue = new Queue(
    (error) => this.#reporter.problem(messageOf(error)),
    (values) => this.#setAgain(values),
  );
  /** A still or a scene that opens once the files which it lacks have been dropped in, and any clip among them. */
  #waiting?: OpenCommand & { readonly clip?: Media };

  /** `choices` are those of an earlier visit. */
  constructor(
    private readonly player: Player,
    private readonly loader: MediaLoader,
    choices = NO_CHOICES,
  ) {
    this.#takes = new Takes(player, loader, (text) => this.#reporter.problem(text));
    this.#editor = new Editor(player, loader);
    this.#editor.choices = choices;
    this.#sourceWait = new SourceWait(player, this.#editor, loader.library);
    this.#reporter = new Reporter(player, loader, this.#editor, this.#takes);
    this.#hotReload = new HotReload(player, loader);
    this.#deferred = new Deferred(player);
    player.onFrame = () => {
      this.#hotReload.check();
      for (const command of this.#deferred.takeDue()) this.send(command);
      this.#reporter.frame();
    };
    player.onNote = (text) => this.#reporter.problem(text);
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
    if (command.type === "input") return this.player.input(command.input);
    const canRunNow = this.#queue.canRunNow(command, paramsOf(this.player.run.sketch));
    if (canRunNow && !this.#sourceWait.isNeeded(command)) return this.#carryOutNow(command);
    this.#queue.addCommand(command, async (due) => {
      if (!this.#begin(due)) return;
      await this.#carryOut(due);
      this.#end(due);
    });
  }

  /** Waits for the commands sent so far. */
  settled(): Promise<void> {
    return this.#queue.settled;
  }

  /** What is on screen, which may be a moment of a take. */
  capture(options?: CaptureOptions): SavedScene {
    return captureAtRest(this.player.onScreen, options);
  }

  /** What the autosave keeps: the live work, and the artist's choices with the files that they name. */
  work(options?: CaptureOptions): { saved: SavedScene; choices: Choices; chosenMedia: Media[] } {
    const choices = updateChoices(this.#editor.choices, this.player.run);
    const ids = new Set(chosenMediaIds(this.loader.sketches, choices));
    const chosenMedia = [...ids].flatMap((id) => this.loader.library.get(id) ?? []);
    return { saved: captureAtRest(this.player.composition, options), choices, chosenMedia };
  }

  /** Stops playing, and gives all that another handler needs to go on. */
  handOver(): Handover {
    const { player, loader } = this;
    const { history, choices } = this.#editor;
    const snapshot = player.composition.snapshot();
    this.away = player.suspended = true;
    return {
      snapshot,
      media: [...loader.library.values()],
      playing: player.playing,
      changes: history.changes,
      choices,
      cue: player.composition.lastCue,
      recording: this.#takes.handOver(),
      gpu: gpuInUse() !== undefined,
    };
  }

  /** Goes on from another handler, once the commands sent so far are done and before any later ones. */
  takeOver(coming: Handover | Promise<Handover>): void {
    this.#queue.add(async () => {
      const { player } = this;
      try {
        const { snapshot, media, playing, changes, choices = NO_CHOICES, cue, recording, gpu } = await coming;
        if (gpu) await loadGpu();
        player.composition = await this.loader.restore(snapshot, media);
        player.composition.lastCue = cue;
        player.playing = playing;
        Object.assign(this.#editor, { history: new History(changes), choices });
        if (recording) this.#takes.record(recording);
      } finally {
        this.away = player.suspended = false;
      }
      this.#reporter.changed();
    });
  }

  /** Says whether the command may be carried out now. An edit first ends the watching of a take. */
  #begin(command: Command): boolean {
    if (this.#deferred.keeps(command)) {
      if (command.type === "set") this.#sourceWait.prepareEarly(command.values);
      return false;
    }
    if (isEdit(command)) this.#takes.stopWatching();
    return true;
  }

  #end(command: Command): void {
    if (isStreamed(command) || command.type === "peek") return;
    this.player.changed();
    this.#reporter.changed();
  }

  /** Carries out a command that needs no file. */
  #carryOutNow(command: Command): void {
    try {
      if (!this.#begin(command)) return;
      if (command.type === "set")
        withPreparedStarts(this.#sourceWait.readyFor(command.values), () =>
          this.#editor.set(command.values, command),
        );
      // A composition that is not stepping would log every frame at one tick.
      else if (command.type === "frame" && !this.player.suspended && !this.player.replay)
        this.player.composition.frame(command.bytes, command);
      this.#end(command);
    } catch (error) {
      this.#reporter.problem(messageOf(error));
    }
  }

  /** Sets urgent values again after a job that they overtook, which may have replaced the piece. */
  #setAgain(values: Values): void {
    const now = { ...this.player.run.values, ...this.player.composition.globals };
    if (this.player.replay || Object.keys(values).some((key) => now[key] !== values[key]))
      this.#carryOutNow({ type: "set", values, live: true });
  }

  async #set(values: Values, command: Command): Promise<void> {
    await this.#editor.load(values);
    const starts = await this.#sourceWait.wait(values, this.#queue.backlog);
    withPreparedStarts(starts, () => this.#editor.set(values, command));
  }

  async #travel(direction: "undo" | "redo"): Promise<void> {
    const change = this.#editor.history.next(direction);
    const values = change && "values" in change ? fittingValues(this.player.run.sketch, change.values) : {};
    await this.#sourceWait.wait(values, this.#queue.backlog);
    this.#editor.travel(direction, change);
  }

  async #carryOut(command: Command): Promise<void> {
    const { player, loader } = this;
    const { run } = player;
    switch (command.type) {
      case "set":
        if (command.media?.length && (await this.#supply(command.media))) return;
        return loader
          .tryOut(command.media ?? [], () => this.#set(command.values, command))
          .catch((error: unknown) => this.#reporter.problem(messageOf(error), remediesFor(error, command)));
      case "store": {
        const { look, run: shown } = player.onScreen;
        const slot = "cue" in command ? command : newCue(player.composition.globals, shown, loader.entries());
        const cue = writeCue(loader.sketches, { ...shown.scene(), values: look }, slot);
        for (const file of this.capture({ state: false }).media) loader.library.set(file.id, file);
        return this.#set({ [`cue.${slot.cue}`]: cue }, command);
      }
      case "bin": {
        const { id, kept, media, gesture } = command;
        const ids = new Set(binOf(player.composition.globals["bin.pictures"])).add(id);
        if (!kept) ids.delete(id);
        return this.#carryOut({
          type: "set",
          values: { "bin.pictures": [...ids].join(" ") },
          media,
          gesture,
        });
      }
      case "peek": {
        const bytes = loader.library.get(command.id)?.bytes;
        return this.#reporter.report({
          type: "peeked",
          id: command.id,
          bytes: bytes && withoutOriginal(withoutWorks(bytes)),
        });
      }
      case "take":
        return this.#takes.carryOut(command, () => this.#editor.remember());
      case "revise":
        return this.#hotReload.revise(command.listing);
      case "restart":
        return this.#set({ seed: run.seed }, command);
      case "open":
        return this.#open(command);
      case "undo":
        return this.#deferred.dropCues() ? undefined : this.#travel("undo");
      case "redo":
        return this.#travel("redo");
      case "play":
        player.playing = command.playing;
        return;
      case "step":
        [player.playing, player.catchUp] = [false, undefined];
        return player.step();
      case "save":
        return this.#reporter.report({ type: "saved", saved: this.capture() });
      case "file": {
        const { sketch, state, values: params, library } = player.onScreen.run;
        return this.#reporter.report({
          type: "file",
          file: sketch.files![command.label](state, { params, library }),
        });
      }
      case "press":
      case "key":
      case "pan": {
        const settings = pointerSettings(player, command);
        return settings ? this.#set(settings, command) : undefined;
      }
      case "release":
        if (run.values["brush.down"]) player.composition.set(BRUSH_UP);
    }
  }

  async #open(command: OpenCommand): Promise<void> {
    this.#waiting = undefined;
    try {
      this.#editor.open(
        await openScene(this.loader, { saved: command.saved, warn: (text) => this.#reporter.problem(text) }),
      );
    } catch (error) {
      if (error instanceof WithheldFiles) this.#waiting = command;
      if (error instanceof MissingClip) this.#waiting = { ...command, clip: error.clip };
      throw error;
    }
    this.#deferred.dropCues();
    if (command.paused) this.player.playing = false;
  }

  /** Whether these are files that the waiting still needs. If not, it goes on waiting. */
  async #supply(files: readonly Media[]): Promise<boolean> {
    const waiting = this.#waiting;
    if (!waiting) return false;
    const { saved, clip } = waiting;
    const isWanted = (file: Media): boolean =>
      clip ? isSameFootage(clip, file) : saved.withheld!.some((entry) => isWithheld(entry, file));
    if (!files.some(isWanted)) {
      this.#reporter.problem(
        `The ${clip ? "scene" : "still"} was not made from "${files[0].name}". It opens once you drop the right one.`,
      );
      return false;
    }
    for (const file of files) this.loader.library.set(file.id, file);
    await this.#open(waiting);
    return true;
  }
}
