import type { TakeCommand, TakeProgress } from "../../control/link.ts";
import { findInterrupted, loadTake } from "../../control/take-store.ts";
import { TICK_RATE } from "../../engine/clock.ts";
import type { Playback } from "../../engine/show/playback.ts";
import { Take, takeFileOf } from "../../engine/take/take.ts";
import { messageOf } from "../../math/message.ts";
import { clamp } from "../../math/scalar.ts";
import { needGpu } from "../../som/backend.ts";
import { storageCause } from "../storage-cause.ts";
import type { Player } from "./player.ts";
import { Recorder, type Recording } from "./recorder.ts";
import type { Shelf } from "./shelf.ts";

/** How far ahead of a replay its events are fetched, in ticks. */
const LEAD = 3 * TICK_RATE;

const openTake = (file: File): Promise<Take> => Take.open(takeFileOf(file, `"${file.name}"`));

/** A player's takes: it records one, carries one on, or shows one in place of the live show. */
export class Deck {
  #recorder?: Recorder;
  #watched?: { readonly take: Take; readonly playback: Playback; loading?: Promise<unknown> };

  constructor(
    private readonly player: Player,
    private readonly shelf: Shelf,
    private readonly complain: (text: string) => void,
  ) {
    player.onStep = (work) => this.#recorder?.stepped(work);
  }

  /** The id of the take being recorded. */
  get recording(): string | undefined {
    return this.#recorder?.id;
  }

  get progress(): TakeProgress | undefined {
    if (!this.#watched) return this.#recorder && { ticks: this.#recorder.ticks };
    const { take, playback } = this.#watched;
    return { ticks: playback.tick - take.start, length: take.end - take.start };
  }

  async carryOut(command: TakeCommand): Promise<void> {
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
    const { player, shelf } = this;
    for (const [id, media] of take.library) if (!shelf.library.has(id)) shelf.library.set(id, media);
    const playback = await take.play(shelf.sketches, shelf.library);
    await playback.seek(take.end);
    for (const event of take.eventsAt(take.end)) playback.show.apply(event);
    player.show = playback.show;
    player.playing = true;
    this.record({ label, stored: [...take.library.keys()], unsure: [] });
  }

  /** Begins a take, or goes on with one. */
  record(from?: Recording): void {
    const onFailure = (error: unknown): void => {
      this.#recorder = undefined;
      this.complain(
        `The take has stopped: ${storageCause(error)}. What it had is kept, and the piece plays on.`,
      );
    };
    this.#recorder = new Recorder(this.player.show, onFailure, from);
  }

  /** Stops, and gives what another page needs to go on with the take. */
  handOver(): Recording | undefined {
    const recording = this.#recorder?.handOver();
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
    if (take.onGpu) needGpu();
    this.#watched = { take, playback: await take.play(this.shelf.sketches) };
    this.player.playing = true;
    await this.#seek(0);
  }

  async #seek(ticks: number): Promise<void> {
    const watched = this.#watched;
    if (!watched) return;
    const { take, playback } = watched;
    const moment = () => playback.show.moment();
    this.player.replay = { onGpu: false, step() {}, moment };
    await watched.loading;
    await playback.seek(clamp(take.start + Math.round(ticks), take.start, take.end));
    const step = (): void => {
      watched.loading ??= take.load(playback.tick, playback.tick + LEAD).then(
        () => (watched.loading = undefined),
        (error: unknown) => this.complain(messageOf(error)),
      );
      if (playback.tick < take.end && take.has(playback.tick) && take.has(playback.tick + 1)) playback.step();
    };
    this.player.replay = { onGpu: take.onGpu, step, moment };
  }
}
