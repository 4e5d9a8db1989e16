import { decode } from "@msgpack/msgpack";
import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex } from "@noble/hashes/utils";
import type { Composition } from "../../composition/composition.ts";
import type { LogEvent } from "../../composition/log.ts";
import { recordsIn, START } from "../../formats/take/format.ts";
import type { ViewUpdate } from "../../formats/views.ts";
import { clamp } from "../../math/scalar.ts";
import type { MediaLoader } from "../../media/media-loader.ts";
import { TICK_RATE } from "../../sketch/clock.ts";
import { HASH_BYTES } from "../../sketch/run/state.ts";
import { MAX_TICKS } from "../player/pacer.ts";
import type { Player } from "../player/player.ts";
import type { ViewFiles } from "./view-files.ts";

/** A view that is this many milliseconds behind asks for a new snapshot. */
const MAX_LATE = 3000;
/** An update this near a frame, in milliseconds, goes to whichever side of it keeps the steps even. */
const SLACK = 2;

/** This many bytes take about two milliseconds to hash. */
const HASH_PART = 128 * 1024;

/** As `hashOf`, without holding up a frame. A page that is served without HTTPS has no `crypto.subtle`. */
async function hashInParts(bytes: Uint8Array): Promise<string> {
  const hash = sha256.create();
  for (let at = 0; at < bytes.length; at += HASH_PART) {
    if (at > 0) await new Promise((resolve) => setTimeout(resolve));
    hash.update(bytes.subarray(at, at + HASH_PART));
  }
  return bytesToHex(hash.digest().subarray(0, HASH_BYTES));
}

/** An update, waiting for its time. */
interface ReceivedUpdate extends Pick<ViewUpdate, "time" | "blackout" | "files"> {
  /** What is left of its records: each is a tick to reach, and the events to carry out there. */
  readonly marks: { readonly tick: number; readonly events: LogEvent[] }[];
  /** Its take's hashes that have not been compared yet, by tick. */
  readonly hashes: Map<number, string>;
  /** The composition that a new take starts with. */
  start?: Composition;
  /** Whether the files and the code that it needs have loaded. */
  ready?: boolean;
}

/** A player that drops a frame sends several ticks at once. They are spaced evenly, so that views do not jump apart. */
function nextStepTime({ time, marks }: ReceivedUpdate, tick: number): number {
  const after = clamp((marks.at(-1)?.tick ?? 0) - tick - 1, 0, MAX_TICKS - 1);
  return time - (1000 * after) / TICK_RATE;
}

export interface FollowerOptions {
  readonly loader: MediaLoader;
  readonly files: Pick<ViewFiles, "load" | "keepOnly">;
  /** Makes the player, once there is a composition for it. */
  mount(composition: Composition): Player;
  /** The player's time that is to be shown at a time of this page's. */
  dueAt(time: number): number;
  /** Called when it cannot go on without a new take, with the error if there was one. */
  onLost(error?: unknown): void;
}

/** Plays a take as it arrives, each update at its time, and checks the state against the take's hashes. */
export class Follower {
  player?: Player;
  /** How many hashes have matched. */
  checked = 0;
  /** False from when a take is given up, or a new one arrives, until the new one is on screen. */
  isFollowing = false;
  #batches: ReceivedUpdate[] = [];
  #hashes = new Map<number, string>();
  #blackout = false;
  #loading: Promise<void> = Promise.resolve();
  /** Aborted once the take is given up. */
  #take = new AbortController();

  constructor(private readonly options: FollowerOptions) {}

  receive({ records, begins, problem, ...update }: ViewUpdate): void {
    if (begins) {
      this.isFollowing = false;
      this.#take.abort();
      this.#batches = this.#batches.filter(({ ready }) => ready);
      [this.#take, this.#loading, this.#hashes] = [new AbortController(), Promise.resolve(), new Map()];
    }
    const { signal } = this.#take;
    // With no take to show, a blackout cannot wait for its time.
    if (!this.isFollowing) this.#blackout ||= update.blackout;
    if (problem) return this.#giveUp(new Error(problem));
    if (signal.aborted) return;
    const batch: ReceivedUpdate = { ...update, marks: [], hashes: this.#hashes };
    let snapshot: Uint8Array | undefined;
    for (const [{ kind, tick }, body] of recordsIn(begins ? records.subarray(START.length) : records)) {
      if (kind === "hash") this.#compare(this.#hashes, tick, decode(body) as string);
      else if (begins && !snapshot) snapshot = body;
      else {
        const stored = kind === "events" ? decode(body) : kind === "weights" ? [["state", body]] : [];
        const events = (stored as [string, LogEvent["value"]][]).map(([key, value]) => ({
          tick,
          key,
          value,
        }));
        batch.marks.push({ tick, events });
      }
    }
    if (signal.aborted) return;
    this.#batches.push(batch);
    this.#loading = this.#loading
      .then(() => this.#load(batch, snapshot, signal))
      .catch((error: unknown) => void (signal.aborted || this.#giveUp(error)));
  }

  /** Call once a frame. It says whether there is a blackout, even while the take is held up. */
  frame(time: number): boolean {
    const due = this.options.dueAt(time);
    this.#blackout = this.#batches.findLast((batch) => batch.time <= due)?.blackout ?? this.#blackout;
    const [next] = this.#batches;
    if (!next?.ready || next.time > due) return this.#blackout;
    if (next.start) [this.player!.composition, next.start, this.isFollowing] = [next.start, undefined, true];
    else if (due - next.time > MAX_LATE) this.#giveUp();
    return this.#blackout;
  }

  async #load(batch: ReceivedUpdate, snapshot: Uint8Array | undefined, signal: AbortSignal): Promise<void> {
    const { loader, files } = this.options;
    signal.throwIfAborted();
    if (batch.files) await files.load(batch.files, signal);
    if (snapshot) batch.start = await loader.restore(snapshot, []);
    signal.throwIfAborted();
    batch.ready = true;
    if (batch.start) this.player ??= this.#mount(batch.start);
  }

  #mount(composition: Composition): Player {
    const player = this.options.mount(composition);
    player.isStepDue = (time, steps) =>
      this.#advance(player, this.options.dueAt(time) + (steps ? -SLACK : SLACK));
    player.onStep = () => this.#check(player.composition);
    player.onFault = (error) => this.#giveUp(error);
    return player;
  }

  /** Carries out the events that are due at the present tick, and says whether a step is due too. */
  #advance(player: Player, due: number): boolean {
    for (let batch; (batch = this.#batches[0])?.ready; this.#batches.shift()) {
      if (batch.start || nextStepTime(batch, player.composition.tick) > due) break;
      for (const { marks } = batch; marks.length > 0; marks.shift()) {
        if (player.composition.tick < marks[0].tick) return true;
        for (const event of marks[0].events) player.composition.apply(event);
        if (marks[0].events.length > 0) player.changed();
      }
      this.#blackout = batch.blackout;
      if (batch.files && !this.#batches.slice(1).some(({ files }) => files))
        this.options.files.keepOnly(batch.files);
    }
    return false;
  }

  #check(composition: Composition): void {
    const [{ hashes }, { tick, onGpu }] = [this.#batches[0], composition];
    if (onGpu || tick % TICK_RATE > 0) return;
    void hashInParts(composition.fingerprint()).then((hash) => this.#compare(hashes, tick, hash));
  }

  /** Takes the player's hash at a tick, or this view's. Either may come first. */
  #compare(hashes: Map<number, string>, tick: number, hash: string): void {
    const other = hashes.get(tick);
    if (!hashes.delete(tick)) hashes.set(tick, hash);
    else if (other === hash) this.checked++;
    else if (hashes === this.#hashes) this.#giveUp();
  }

  #giveUp(error?: unknown): void {
    this.#take.abort();
    [this.#batches, this.isFollowing] = [[], false];
    this.options.onLost(error);
  }
}
