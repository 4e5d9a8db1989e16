import { TICK_RATE } from "../../sketch/clock.ts";
import type { ListedPiece, Listing } from "../../formats/listing.ts";
import { fieldsWithNaN } from "./not-a-number.ts";
import { reviseRun } from "./revise.ts";
import type { Run } from "../../sketch/run/run.ts";
import { defaultValues, paramsOf } from "../../sketch/params/settings.ts";
import { readCue } from "../../composition/cue.ts";
import { fitCues } from "../../composition/fit.ts";
import type { Sketch } from "../../sketch/sketch.ts";
import { messageOf } from "../../math/message.ts";
import { catalog } from "../../media/catalog.ts";
import { type SketchVersion, isSketchVersion, standIn } from "../../media/sketch-version.ts";
import { SketchFault } from "../../sketch/fault.ts";
import type { Player } from "../player/player.ts";
import type { MediaLoader } from "../../media/media-loader.ts";
import { piecesOf } from "../../sketch/run/scene.ts";

/** How many earlier versions of a sketch there are to fall back on. */
const MAX_EARLIER = 20;
/** A version that fails within this many ticks is blamed for all that it did to the state. */
const WATCHED_TICKS = TICK_RATE;

const blame = ({ file }: SketchVersion, error: unknown): string =>
  error instanceof SketchFault ? error.message : `${file}: ${messageOf(error)}`;

/** The run of the layer that plays a piece, if any does. */
const layerPlaying = (run: Run, id: string): Run | undefined =>
  [run, ...run.layers.values()].find(({ piece }) => piece === id);

/** Follows edits to the artist's folder under a playing composition, and goes back to the last good version of a sketch. */
export class HotReload {
  /** By piece, oldest first. */
  readonly #earlier = new Map<string, SketchVersion[]>();
  /** The last edit: its piece, the run that it replaced, the new sketch, and the tick and the fields with NaN that this began with. */
  #swap?: {
    readonly id: string;
    readonly from: Run;
    readonly to: Sketch;
    readonly tick: number;
    readonly hadNaN: string[];
  };

  constructor(
    private readonly player: Player,
    private readonly loader: MediaLoader,
  ) {}

  async revise(listing: Listing): Promise<void> {
    const known = catalog.listing;
    catalog.listing = listing;
    const isNew = <Entry>(entries: readonly Entry[]) => {
      const texts = new Set(entries.map((entry) => JSON.stringify(entry)));
      return (entry: Entry): boolean => !texts.has(JSON.stringify(entry));
    };
    for (const id of catalog.faults.keys())
      if (!listing.pieces.some((piece) => piece.id === id)) catalog.faults.delete(id);
    const files = listing.media.filter(isNew(known.media));
    // A sketch may have been waiting for one of these files.
    const retries = ({ id }: ListedPiece): boolean => files.length > 0 && catalog.faults.has(id);
    const changed = new Set([
      ...listing.pieces.filter(isNew(known.pieces)),
      ...listing.pieces.filter(retries),
    ]);
    for (const piece of changed) await this.#revisePiece(piece);
    // A plain sketch that is a source has its file as its id.
    await this.#reload([
      ...files.map(({ id }) => id),
      ...[...changed].flatMap(({ id, file }) => (catalog.faults.has(id) ? [] : file)),
    ]);
  }

  /** Call after each frame. It throws if the last edit has put NaN into the state, where it would stay for good. */
  check(): void {
    const { run } = this.player;
    if (!this.#swap || !this.#isJustEdited(run)) return;
    const [field] = this.#spoiled(run);
    if (!field) return;
    const read = (layerPlaying(run, this.#swap.id)!.sketch as SketchVersion).undeclared.at(-1);
    throw read ? new SketchFault(`${read}, so ${field} became NaN.`) : new Error(`${field} became NaN.`);
  }

  /** Whether a run is in its first second under an edit. */
  #isJustEdited(run: Run): boolean {
    const swap = this.#swap;
    return swap?.to === run.sketch && run.seed === swap.from.seed && run.tick - swap.tick < WATCHED_TICKS;
  }

  /** The fields that have come to hold NaN since the last edit. */
  #spoiled(run: Run): string[] {
    const swap = this.#swap;
    if (swap?.to !== run.sketch || run.seed !== swap.from.seed) return [];
    return fieldsWithNaN(layerPlaying(run, swap.id)!.state).filter((field) => !swap.hadNaN.includes(field));
  }

  /** The state to go on from under another version: the present one, unless the last edit has spoiled it. */
  #lastGood(run: Run): Run {
    return this.#spoiled(run).length > 0 ? this.#swap!.from : run;
  }

  /** Goes back from a version that has thrown, and says whether the composition can play on. */
  fallBack(error: unknown): boolean {
    const { run } = this.player;
    const isBlamed = ({ piece, sketch }: Run): boolean =>
      isSketchVersion(sketch) &&
      (messageOf(error).includes(sketch.file) || (this.#isJustEdited(run) && this.#swap!.id === piece));
    const { piece, sketch } = [run, ...run.layers.values()].find(isBlamed) ?? run;
    if (!isSketchVersion(sketch)) return false;
    // The first fault is the newest version's, which is the one in the artist's editor.
    if (!catalog.faults.has(piece)) catalog.faults.set(piece, blame(sketch, error));
    // A version that fails at once may have spoiled the state first.
    const from = this.#isJustEdited(run) ? this.#swap!.from : this.#lastGood(run);
    this.#swap = undefined;
    const earlier = this.#earlier.get(piece) ?? [];
    while (earlier.length > 0) {
      try {
        this.#use(piece, earlier.pop()!, from);
        return true;
      } catch {
        // The one before it may do.
      }
    }
    return false;
  }

  async #revisePiece(piece: ListedPiece): Promise<void> {
    const { id } = piece;
    const present = catalog.sketches.get(id);
    let version: SketchVersion | undefined;
    try {
      if (piece.fault) throw new Error(piece.fault);
      version = await catalog.version(piece);
      if (version !== present) await this.#advance(id, version);
      catalog.faults.delete(id);
    } catch (error) {
      const fault = version ? blame(version, error) : messageOf(error);
      catalog.faults.set(id, fault);
      if (!isSketchVersion(present) && !layerPlaying(this.player.run, id))
        catalog.sketches.set(id, standIn(id, fault));
    }
  }

  async #advance(id: string, version: SketchVersion): Promise<void> {
    if (layerPlaying(this.player.run, id))
      await this.loader.fetchFor(paramsOf(version), defaultValues(version));
    const [present, { run }] = [catalog.sketches.get(id), this.player];
    const from = layerPlaying(run, id) ? this.#lastGood(run) : run;
    this.#use(id, version, from);
    // A NaN that the new `setup` makes, or that was there before, is meant: it may stand for a missing value.
    const [{ tick, sketch }, edited] = [this.player.run, layerPlaying(this.player.run, id)];
    if (edited) this.#swap = { id, from, to: sketch, tick, hadNaN: fieldsWithNaN(edited.state) };
    if (isSketchVersion(present))
      this.#earlier.set(id, [...(this.#earlier.get(id) ?? []), present].slice(-MAX_EARLIER));
  }

  /** Makes a version the one in use. If that fails, nothing changes. */
  #use(id: string, sketch: Sketch, run: Run): void {
    const { composition } = this.player;
    const present = catalog.sketches.get(id)!;
    catalog.sketches.set(id, sketch);
    try {
      if (layerPlaying(run, id)) composition.adopt(reviseRun(run, catalog.sketches));
      // One that is fading out may hold settings that are no more.
      else if (composition.runs.some((each) => layerPlaying(each, id))) composition.adopt(run);
    } catch (error) {
      catalog.sketches.set(id, present);
      throw error;
    }
    const cues = Object.entries(fitCues(catalog.sketches, composition.globals));
    const changed = cues.filter(
      ([key, cue]) => cue !== composition.globals[key] && piecesOf(readCue(String(cue))).includes(id),
    );
    composition.set(Object.fromEntries(changed));
  }

  /** Takes the new contents of files that are in use. */
  async #reload(ids: readonly string[]): Promise<void> {
    const { library } = this.loader;
    for (const id of ids.filter((each) => library.has(each))) library.set(id, await catalog.load(id));
  }
}
