import type { TakeCommand, TakeProgress } from "../link.ts";
import { findInterrupted, finishTake, loadTake } from "./take-store.ts";
import { TICK_RATE } from "../../sketch/clock.ts";
import type { Replay } from "../../composition/replay.ts";
import { persistentGlobals } from "../../composition/globals.ts";
import { restoreStageState, stageStateOf } from "../../composition/stage-state.ts";
import { VERSION } from "../../formats/take/format.ts";
import { takeFileOf } from "../../formats/take/reader.ts";
import { Take } from "../../formats/take/take.ts";
import { causeOf, messageOf } from "../../math/message.ts";
import { clamp } from "../../math/scalar.ts";
import { loadGpu } from "../../media/gpu.ts";
import { needGpu } from "../../som/backend.ts";
import type { Player } from "../player/player.ts";
import { Recorder, type Recording } from "./recorder.ts";
import { needClips } from "../../media/clips/missing.ts";
import type { MediaLoader } from "../../media/media-loader.ts";

/** How far ahead of a replay its events are fetched, in ticks. */
const LEAD = 3 * TICK_RATE;

const openTake = (file: File): Promise<Take> => Take.open(takeFileOf(file, `"${file.name}"`));

/** A player's takes: it records one, carries one on, or shows one in place of the live composition. */
export class Takes {
  #recorder?: Recorder;
  #watched?: { readonly take: Take; readonly replay: Replay; loading?: Promise<unknown> };

  constructor(
    private readonly player: Player,
    private readonly loader: MediaLoader,
    private readonly complain: (text: string) => void,
  ) {
    player.onStep = (work) => this.#recorder?.stepped(work);
    player.onDelay = (ticks) => this.#recorder?.delayed(ticks);
  }

  /** The id of the take being recorded. */
  get recording(): string | undefined {
    return this.#recorder?.id;
  }

  get progress(): TakeProgress | undefined {
    if (!this.#watched) return this.#recorder && { ticks: this.#recorder.ticks };
    const { take, replay } = this.#watched;
    return { ticks: replay.tick - take.start, length: take.end - take.start };
  }

  /** `beforeReplacing` is called before the live composition gives way to a take that is carried on. */
  async carryOut(command: TakeCommand, beforeReplacing: () => void): Promise<void> {
    if (command.action === "stop") return this.#stop();
    if (command.action === "seek") return this.#seek(command.ticks);
    if (this.#recorder) throw new Error("A take is being recorded. Stop it first.");
    this.stopWatching();
    if (command.action === "record") return this.record();
    if (command.action === "watch") return this.#watch(await openTake(command.file));
    // Another page may have carried it on, or deleted it, since it was offered.
    const label = await findInterrupted();
    if (label?.id !== command.id) throw new Error("That take is no longer waiting to be carried on.");
    const take = await openTake(await loadTake(label));
    const { player, loader } = this;
    for (const [id, media] of take.library) if (!loader.library.has(id)) loader.library.set(id, media);
    const replay = await take.play(loader.sketches, loader.library);
    await replay.seek(take.end);
    take.apply(replay.composition);
    const resumed = await loader.restore(replay.composition.snapshot(), []);
    const since = persistentGlobals(player.composition.globals);
    const stage = stageStateOf(player.composition);
    beforeReplacing();
    player.composition = resumed;
    player.playing = true;
    // Records cannot be added to a take of an earlier version, so that one goes on in a new file.
    if (take.version < VERSION) await finishTake(label);
    this.record(
      take.version < VERSION ? undefined : { label, stored: [...take.library.keys()], pending: [] },
    );
    restoreStageState(resumed, stage);
    // Cues and the like that were stored since the take was cut short are kept.
    resumed.set(
      Object.fromEntries(Object.entries(since).filter(([key, value]) => value !== resumed.globals[key])),
    );
  }

  /** Begins a take, or goes on with one. */
  record(from?: Recording): void {
    const onFailure = (error: unknown): void => {
      this.#recorder = undefined;
      this.complain(`The take has stopped: ${causeOf(error)}. What it had is kept, and the piece plays on.`);
    };
    this.#recorder = new Recorder(this.player.composition, onFailure, from);
  }

  /** Stops, and gives what another page needs to go on with the take. */
  handOver(): Recording | undefined {
    const recording = this.#recorder?.handOver(this.player.playing);
    this.#recorder = undefined;
    this.stopWatching();
    return recording;
  }

  stopWatching(): void {
    this.#watched = this.player.replay = undefined;
  }

  async #stop(): Promise<void> {
    this.stopWatching();
    await this.#recorder?.finish();
    this.#recorder = undefined;
  }

  async #watch(take: Take): Promise<void> {
    await needClips(take.library.values());
    if (take.onGpu) await loadGpu().then(needGpu);
    if (take.warning) this.complain(take.warning);
    this.#watched = { take, replay: await take.play(this.loader.sketches) };
    this.player.playing = true;
    await this.#seek(0);
  }

  async #seek(ticks: number): Promise<void> {
    const watched = this.#watched;
    if (!watched) return;
    const { take, replay } = watched;
    Object.assign(this.player, { replay, replayReady: () => false });
    await watched.loading;
    await replay.seek(clamp(take.start + Math.round(ticks), take.start, take.end));
    this.player.replayReady = () => {
      watched.loading ??= take.load(replay.tick, replay.tick + LEAD).then(
        () => (watched.loading = undefined),
        (error: unknown) => this.complain(messageOf(error)),
      );
      return replay.tick < take.end && take.has(replay.tick) && take.has(replay.tick + 1);
    };
  }
}
