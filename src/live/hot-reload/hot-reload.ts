import { TICK_RATE } from "../../sketch/clock.ts";
import type { ListedPiece, Listing } from "../../formats/listing.ts";
import { fittingValues, reviseRun } from "./revise.ts";
import type { Run } from "../../sketch/run/run.ts";
import { defaultValues, paramsOf } from "../../sketch/params/settings.ts";
import { CUE_KEYS, readCue } from "../../composition/cue.ts";
import type { Sketch } from "../../sketch/sketch.ts";
import { messageOf } from "../../math/message.ts";
import { catalog } from "../../media/catalog.ts";
import { type SketchVersion, isSketchVersion, SketchFault, standIn } from "../../media/sketch-version.ts";
import type { Player } from "../player/player.ts";
import type { MediaLoader } from "../../media/media-loader.ts";

/** How many earlier versions of a sketch there are to fall back on. */
const MAX_EARLIER = 20;

const blame = ({ file }: SketchVersion, error: unknown): string =>
  error instanceof SketchFault ? error.message : `${file}: ${messageOf(error)}`;

/** Follows edits to the artist's folder under a playing show, and goes back to the last good version of a sketch. */
export class HotReload {
  /** By piece, oldest first. */
  readonly #earlier = new Map<string, SketchVersion[]>();
  /** The run that the last edit replaced, and the one that replaced it. */
  #swap?: { readonly from: Run; readonly to: Sketch };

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
    await this.#reload(files.map(({ id }) => id));
  }

  /** Goes back from a version that has thrown, and says whether the show can play on. */
  fallBack(error: unknown): boolean {
    const { run } = this.player;
    if (!isSketchVersion(run.sketch)) return false;
    // The first fault is the newest version's, which is the one in the artist's editor.
    if (!catalog.faults.has(run.piece)) catalog.faults.set(run.piece, blame(run.sketch, error));
    const swap = this.#swap;
    // A version that fails at once may have spoiled the state first.
    const untouched =
      swap?.to === run.sketch && run.tick - swap.from.tick < TICK_RATE && run.seed === swap.from.seed;
    const from = untouched ? swap.from : run;
    this.#swap = undefined;
    const earlier = this.#earlier.get(run.piece) ?? [];
    while (earlier.length > 0) {
      try {
        this.#use(run.piece, earlier.pop()!, from);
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
      if (!isSketchVersion(present) && this.player.run.piece !== id)
        catalog.sketches.set(id, standIn(id, fault));
    }
  }

  async #advance(id: string, version: SketchVersion): Promise<void> {
    if (this.player.run.piece === id) await this.loader.fetchFor(paramsOf(version), defaultValues(version));
    const [present, { run }] = [catalog.sketches.get(id), this.player];
    this.#use(id, version, run);
    if (run.piece === id) this.#swap = { from: run, to: version };
    if (isSketchVersion(present))
      this.#earlier.set(id, [...(this.#earlier.get(id) ?? []), present].slice(-MAX_EARLIER));
  }

  /** Makes a version the one in use. If that fails, nothing changes. */
  #use(id: string, sketch: Sketch, run: Run): void {
    const { composition: show } = this.player;
    const present = catalog.sketches.get(id)!;
    catalog.sketches.set(id, sketch);
    try {
      if (run.piece === id) show.adopt(reviseRun(run, catalog.sketches));
      // One that is fading out may hold settings that are no more.
      else if (show.runs.some(({ piece }) => piece === id)) show.adopt(run);
    } catch (error) {
      catalog.sketches.set(id, present);
      throw error;
    }
    for (const key of CUE_KEYS) {
      const cue = show.desk[key] && readCue(String(show.desk[key]));
      if (cue && cue.piece === id)
        show.set({ [key]: JSON.stringify({ ...cue, values: fittingValues(sketch, cue.values) }) });
    }
  }

  /** Takes the new contents of files that are in use. */
  async #reload(ids: readonly string[]): Promise<void> {
    const { library } = this.loader;
    for (const id of ids.filter((each) => library.has(each))) library.set(id, await catalog.load(id));
  }
}
