import type { Composition } from "../../composition/composition.ts";
import type { LogEvent } from "../../composition/log.ts";
import { Replay, type Score } from "../../composition/replay.ts";
import { describeSeconds } from "../../math/duration.ts";
import { messageOf } from "../../math/message.ts";
import { TICK_RATE } from "../../sketch/clock.ts";
import { refusalIn } from "../../sketch/run/fallback.ts";
import type { Sketches } from "../../sketch/sketch.ts";
import { loadShaper } from "../../sources/text/shaper.ts";
import { asInVersion1, tickOfSnapshot } from "../migrate.ts";
import { resumeSnapshot } from "../scene/resume.ts";
import { VERSION } from "./format.ts";
import { type Segment, type TakeFile, TakeReader } from "./reader.ts";
import { applyVersion1 } from "./version-1.ts";

/** The product's own errors are sentences. Any other is the runtime or a library failing on what a file holds. */
const isOurs = (error: unknown): boolean =>
  refusalIn(error) !== undefined || (Object(error).constructor === Error && messageOf(error).endsWith("."));

const hasWeights = ({ head }: Segment): boolean => head.kind === "weights";

/** A recorded performance, as a score to replay. It holds in memory only the events that are being played. */
export class Take extends TakeReader implements Score {
  readonly #loaded = new Map<Segment, Map<number, LogEvent[]>>();
  /** The snapshots with weights from a GPU that lie ahead among the loaded ticks. */
  #weights = new Map<number, Uint8Array>();

  /** With `byTheClock`, a film of it slows down where the performance did. */
  constructor(
    file: TakeFile,
    private readonly byTheClock: boolean,
  ) {
    super(file);
  }

  static async open(file: TakeFile, byTheClock = false): Promise<Take> {
    const take = new Take(file, byTheClock);
    // A take can turn to text at any tick, and a replay cannot wait there.
    await Promise.all([take.scan(), loadShaper()]);
    return take;
  }

  /** The first tick. */
  get start(): number {
    return this.segments[0].head.tick;
  }

  /** The length of a film of all of it. */
  get seconds(): number {
    return (this.end - this.start + (this.byTheClock ? this.delays.total : 0)) / TICK_RATE;
  }

  tickAt(time: number): number {
    return this.byTheClock ? this.delays.tickAt(time) : time;
  }

  /** Whether any of it was played on a GPU. */
  get onGpu(): boolean {
    return this.segments.some(hasWeights);
  }

  /** What to tell the artist if the file ends in the middle of a record. */
  get warning(): string | undefined {
    const length = describeSeconds(Math.floor((this.end - this.start) / TICK_RATE));
    return this.size < this.file.size
      ? `${this.file.name} is cut short. Its first ${length} are whole.`
      : undefined;
  }

  /** A replay at the take's first tick. */
  async play(sketches: Sketches, library = this.library): Promise<Replay> {
    const snapshot = await this.snapshotWithin(-1, this.start);
    return new Replay(
      this.restore(snapshot!, this.version < 2 ? asInVersion1(sketches) : sketches, library),
      this,
    );
  }

  readonly restore: typeof resumeSnapshot = (...given) => {
    try {
      const composition = resumeSnapshot(...given);
      composition.moment();
      return composition;
    } catch (error) {
      throw this.blame(error);
    }
  };

  blame(error: unknown, tick?: number): Error {
    const cause = isOurs(error)
      ? messageOf(error)
      : "Either the file is damaged, or its piece has changed since.";
    const place = tick === undefined ? "" : ` past tick ${tick}`;
    return new Error(`${this.file.name} cannot be played${place}: ${cause}`, { cause: error });
  }

  async snapshotWithin(after: number, upTo: number): Promise<Uint8Array | undefined> {
    const segment = this.#segmentAt(upTo);
    const { tick } = segment.head;
    if (tick <= after) return undefined;
    const snapshot = await this.readSnapshot(segment);
    // With a wrong tick in the snapshot, a seek might never end.
    return tickOfSnapshot(snapshot) === tick ? snapshot : this.refuseDamage(`at tick ${tick}`);
  }

  async load(from: number, to: number): Promise<void> {
    const [first, last] = [from, to].map((tick) => this.segments.indexOf(this.#segmentAt(tick)));
    const wanted = this.segments.slice(first, last + 1);
    for (const segment of this.#loaded.keys()) if (!wanted.includes(segment)) this.#loaded.delete(segment);
    const weights = new Map<number, Uint8Array>();
    for (const { head } of wanted.slice(1).filter(hasWeights))
      weights.set(head.tick, this.#weights.get(head.tick) ?? (await this.snapshotWithin(-1, head.tick))!);
    this.#weights = weights;
    for (const segment of wanted)
      if (!this.#loaded.has(segment)) this.#loaded.set(segment, await this.readEvents(segment));
  }

  /** Whether a tick's events are loaded. */
  has(tick: number): boolean {
    return this.#loaded.has(this.#segmentAt(tick));
  }

  apply(composition: Composition): void {
    const { tick } = composition;
    for (const event of this.#loaded.get(this.#segmentAt(tick))!.get(tick) ?? []) {
      if (this.version < 2) applyVersion1(composition, event);
      else composition.apply(event);
      if (composition.tick !== tick) throw new RangeError("An event has moved the tick.");
    }
  }

  weightsAt(tick: number): Uint8Array | undefined {
    return this.#weights.get(tick);
  }

  /** An earlier version hashed the state in another layout, so only this version's hashes can be compared. */
  check(composition: Composition): void {
    const { tick, run, onGpu } = composition;
    if (
      this.version < VERSION ||
      onGpu ||
      !this.hashes.has(tick) ||
      this.hashes.get(tick) === composition.hash()
    )
      return;
    const seconds = describeSeconds(Math.floor((tick - this.start) / TICK_RATE));
    this.refuse(
      `diverges at tick ${tick}, ${seconds} in: the state is not the one recorded. ` +
        `${run.sketch.title}, or a file that it uses, has changed since`,
    );
  }

  #segmentAt(tick: number): Segment {
    return this.segments.findLast(({ head }) => head.tick <= tick) ?? this.segments[0];
  }
}
