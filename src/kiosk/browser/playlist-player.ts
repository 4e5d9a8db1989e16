import { TICK_RATE } from "../../sketch/clock.ts";
import { CollapseWatch } from "../collapse.ts";
import { Failures } from "../failures.ts";
import type { Entry, Lineup } from "../lineup.ts";
import type { Checkpoint, FromPage, PlaylistPosition } from "../protocol.ts";
import { seedParam } from "../../sketch/run/scene.ts";
import { showsCamera } from "../../sketch/params/layers.ts";
import { paramsOf } from "../../sketch/params/settings.ts";
import type { Composition } from "../../composition/composition.ts";
import { SILENCE, soundValues } from "../../composition/modulators/sound.ts";
import type { Sketch } from "../../sketch/sketch.ts";
import { describeFallback } from "../../sketch/run/fallback.ts";
import { encodeState, hashOf } from "../../sketch/run/state.ts";
import { messageOf } from "../../math/message.ts";
import { isSketchVersion } from "../../media/sketch-version.ts";
import type { Player } from "../../live/player/player.ts";
import type { MediaLoader } from "../../media/media-loader.ts";
import type { Guests } from "./guests.ts";
import { openEntry, unloadUnused } from "./open-entry.ts";
import type { WatchFolder } from "./watch-folder.ts";

/** In ticks: how often the map is checked, and how long a new picture stays before a newer one may follow. */
const [CHECK_EVERY, MIN_SHOWN] = [TICK_RATE / 2, 15 * TICK_RATE];
/** When every entry keeps failing, the milliseconds between tries. */
const RETRY = 5000;

/** An update of somscape leaves it the same, and so a show goes on from its trained map. */
const identityOf = (entry: Entry, sketch: Sketch): string =>
  hashOf(encodeState(JSON.stringify([entry, isSketchVersion(sketch) && sketch.hash])));

/** Whether an entry shows the watched pictures one after another. */
const takesTurns = ({ watched, guests }: Entry): boolean => watched && !guests?.includes("guests");

/** Plays a playlist in a loop, and restores, restarts or skips a piece that fails. */
export class PlaylistPlayer {
  player?: Player;
  pictures?: WatchFolder;
  guests?: Guests;
  /** What a failing piece first goes back to. */
  checkpoint?: Checkpoint;
  onMessage: (message: FromPage) => void = () => {};
  /** Frames drawn and ticks played. */
  readonly count = { frames: 0, ticks: 0 };
  readonly failures = new Failures(() => performance.now());

  #place: Omit<PlaylistPosition, "ticks"> = { entry: 0, round: 0 };
  /** The count of ticks when the entry came in, and when the map and the new pictures are next checked. */
  readonly #at = { entered: 0, check: 0, arrival: 0 };
  /** The change under way. There is one at a time, and a fault waits for it. */
  #change?: Promise<void>;
  #changeBegan = 0;
  #nextFrame?: () => void;
  #fault: unknown;
  #retries = 0;
  /** As it was last set or reported. A device may have changed it in the composition since. */
  #blackout = false;
  readonly #collapse = new CollapseWatch();

  /** `mount` makes the player, once there is a composition for it. */
  constructor(
    readonly lineup: Lineup,
    readonly loader: MediaLoader,
    private readonly mount: (composition: Composition) => Player,
  ) {}

  get place(): PlaylistPosition {
    return { ...this.#place, ticks: this.count.ticks - this.#at.entered };
  }

  /** How long the present change of entry or picture has taken, in milliseconds. It is 0 if there is none. */
  get changing(): number {
    return this.#change ? 1 + performance.now() - this.#changeBegan : 0;
  }

  /** Plays from the checkpoint if there is one, or else from the top. */
  start(): void {
    const place = this.checkpoint?.place;
    if (place && place.entry < this.lineup.entries.length) this.#place = place;
    this.#do(() => this.#recover());
  }

  setBlackout(on: boolean): void {
    this.#blackout = on;
    this.player?.composition.set({ blackout: on });
  }

  /** Moves on to the next entry now, unless a change is already under way. */
  next(): void {
    if (this.player) this.#do(() => this.#advance());
  }

  /** Takes a checkpoint, unless the show is between entries or its health is in doubt. */
  save(): Checkpoint | undefined {
    const { player, place } = this;
    if (!player || this.#change || player.composition.runs.length > 1 || !this.#isHealthy()) return undefined;
    const identity = identityOf(this.lineup.entries[place.entry], player.run.sketch);
    const last = this.checkpoint;
    // Reading weights back from the GPU stalls the picture, so an entry's first snapshot has to do.
    if (player.run.onGpu && last?.identity === identity && last.place.round === place.round) return undefined;
    const { values, seed } = player.run;
    const kept = showsCamera(values)
      ? { settings: { ...values, seed } }
      : { snapshot: player.composition.snapshot({ feed: null }) };
    return (this.checkpoint = { place, identity, ...kept });
  }

  #frame(): void {
    const { count, place } = this;
    count.frames++;
    this.#reportBlackout();
    this.#nextFrame?.();
    if (!this.#change && count.ticks >= this.#at.check) this.#isHealthy();
    if (this.#change) return;
    const entry = this.lineup.entries[place.entry];
    if (place.ticks >= entry.seconds * TICK_RATE) this.#do(() => this.#advance());
    else if (this.guests?.haveChanged(entry, this.player!.run.values))
      this.#do(async () => this.player!.composition.set(this.guests!.settingsFor(entry, this.loader)));
    else if (takesTurns(entry) && this.pictures?.hasNew && count.ticks >= this.#at.arrival)
      this.#do(() => this.#swapPicture("new"));
  }

  #reportBlackout(): void {
    const on = this.player!.composition.globals.blackout === true;
    if (on !== this.#blackout) this.onMessage({ type: "blackout", on: (this.#blackout = on) });
  }

  #isHealthy(): boolean {
    this.#at.check = this.count.ticks + CHECK_EVERY;
    try {
      return this.#collapse.check(this.player!.run);
    } catch (error) {
      this.#do(() => Promise.reject(error));
      return false;
    }
  }

  /** Makes a change, and recovers from its failure and from any that follow. */
  #do(change: () => Promise<void>): void {
    const attempt = async (): Promise<void> => {
      for (let next = change; ; next = () => this.#recover()) {
        try {
          this.#changeBegan = performance.now();
          await next();
          if (this.player!.faulted) throw this.#fault;
          return unloadUnused(this.loader, this.player!.composition);
        } catch (error) {
          const { entry } = this.#place;
          this.failures.add(entry);
          this.#retries++;
          this.onMessage({ type: "failed", entry, cause: messageOf(error) });
        }
      }
    };
    this.#change ??= attempt().finally(() => (this.#change = undefined));
  }

  /** After one failure it goes back to the checkpoint, after two it starts again, and after three it moves on. */
  async #recover(): Promise<void> {
    const { failures, checkpoint } = this;
    const { entry } = this.#place;
    const fits = checkpoint?.place.entry === entry;
    if (fits && failures.count(entry) < 2 && (await this.#resume(checkpoint))) return;
    if (failures.skips(entry)) this.#place = this.#following();
    if (failures.skips(this.#place.entry) && this.#retries > 0)
      await new Promise((resolve) => setTimeout(resolve, RETRY));
    this.#play(await this.#prepare());
    this.#entered();
  }

  async #resume({ place, identity, snapshot, settings = {} }: Checkpoint): Promise<boolean> {
    const { loader } = this;
    const entry = this.lineup.entries[place.entry];
    this.checkpoint = undefined;
    this.onMessage({ type: "starting", entry: place.entry });
    const opened = await openEntry(loader, entry, {});
    const { run } = opened;
    if (identity && identity !== identityOf(entry, run.sketch)) return false;
    if (entry.guests) await this.guests?.untilRead();
    const picture = takesTurns(entry) && place.picture && (await this.pictures?.named(place.picture));
    try {
      const composition = snapshot ? await loader.restore(snapshot, picture ? [picture] : []) : opened;
      if (!identity && composition.run.piece !== run.piece) return false;
      composition.set(this.guests?.settingsFor(entry, loader) ?? {});
      await loader.fetchFor(paramsOf(composition.run.sketch), composition.run.values);
      // The device that set these may be gone. The blackout may be out of date, and `#play` sets it again.
      composition.set({ ...settings, blackout: false, freeze: false, ...soundValues(SILENCE) });
      composition.moment();
      this.#play(composition);
    } catch {
      // Its picture has left the folder, which is no fault of the piece's.
      return false;
    }
    this.#place = place;
    this.#at.entered = this.count.ticks - place.ticks;
    this.onMessage({ type: "started", place, resumed: true });
    return true;
  }

  /** The next entry that is not being skipped or, if all are, simply the next. */
  #following(): Omit<PlaylistPosition, "ticks"> {
    const { entry, round, picture } = this.#place;
    const { length } = this.lineup.entries;
    const ahead = this.lineup.entries.map((_, i) => entry + 1 + i);
    const next = ahead.find((index) => !this.failures.skips(index % length)) ?? ahead[0];
    return { entry: next % length, round: round + Math.floor(next / length), picture };
  }

  async #advance(): Promise<void> {
    const player = this.player!;
    const before = this.#place.entry;
    this.#place = this.#following();
    if (this.#place.entry === before) {
      this.#at.entered = this.count.ticks;
      return this.#swapPicture();
    }
    const { transition, fade } = this.lineup.entries[this.#place.entry];
    const next = await this.#prepare();
    if (transition === "black") {
      player.composition.set({ master: 0, crossfade: fade / 2 });
      const dark = this.count.ticks + (fade / 2) * TICK_RATE;
      while (this.count.ticks < dark && !player.faulted)
        await new Promise<void>((resolve) => (this.#nextFrame = resolve));
    }
    player.composition.open(next, transition === "crossfade" && !player.faulted ? fade : 0);
    if (transition === "black") {
      const { master } = player.run.values;
      player.composition.set({ master: 0 });
      player.composition.set({ master, crossfade: fade / 2 });
    }
    player.changed();
    this.#entered();
  }

  /** The present entry, ready to open. A piece with no seed of its own gets a new one each time. */
  async #prepare(): Promise<Composition> {
    const { entry: index, round } = this.#place;
    const entry = this.lineup.entries[index];
    this.onMessage({ type: "starting", entry: index });
    const source = await this.#takePicture();
    const seed = (1 + round + this.#retries) % seedParam.max;
    const seeded = entry.scene !== undefined || "seed" in entry.settings;
    const guests = this.guests?.settingsFor(entry, this.loader);
    return openEntry(this.loader, entry, { ...(!seeded && { seed }), ...(source && { source }), ...guests });
  }

  #entered(): void {
    this.#at.entered = this.count.ticks;
    this.onMessage({ type: "started", place: this.place, resumed: false });
    const { run } = this.player!;
    if (run.fallback) this.onMessage({ type: "trouble", cause: describeFallback(run) });
  }

  async #takePicture(which?: "new"): Promise<string | undefined> {
    const { pictures } = this;
    if (!pictures || !takesTurns(this.lineup.entries[this.#place.entry])) return undefined;
    const arrival = await pictures.takeNew();
    if (arrival) this.#at.arrival = this.count.ticks + MIN_SHOWN;
    const picture = arrival ?? (which === "new" ? undefined : await pictures.next(this.#place.picture));
    if (!picture) return undefined;
    this.loader.library.set(picture.id, picture);
    this.#place = { ...this.#place, picture: picture.name };
    return picture.id;
  }

  async #swapPicture(which?: "new"): Promise<void> {
    const source = await this.#takePicture(which);
    if (source) this.player!.composition.set({ source });
  }

  #play(composition: Composition): void {
    if (this.player) this.#reportBlackout();
    if (this.#blackout) composition.set({ blackout: true });
    if (this.player) return void (this.player.composition = composition);
    const player = (this.player = this.mount(composition));
    const { onFrame } = player;
    player.onStep = () => this.count.ticks++;
    player.onFrame = () => {
      onFrame?.();
      this.#frame();
    };
    player.onFault = (error) => {
      this.#fault = error;
      this.#nextFrame?.();
      this.#do(() => Promise.reject(error));
    };
  }
}
