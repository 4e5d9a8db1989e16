import { loadShaper } from "../../sources/text/shaper.ts";
import { decode } from "@msgpack/msgpack";
import * as z from "zod/mini";
import { messageOf } from "../../math/message.ts";
import type { Media } from "../../sources/media.ts";
import { TICK_RATE } from "../../sketch/clock.ts";
import { refusalIn } from "../../sketch/run/fallback.ts";
import { describeSeconds } from "../../math/duration.ts";
import { checkValues } from "../scene/resume.ts";
import type { LogEvent } from "../../composition/log.ts";
import { Replay, type Score } from "../../composition/replay.ts";
import { Composition } from "../../composition/composition.ts";
import type { Sketches } from "../../sketch/sketch.ts";
import { decodeState } from "../../sketch/run/state.ts";
import { kindSchema, valueSchema } from "../../sketch/params/value-schema.ts";
import { type Head, HEAD, isTake, readHead, START, VERSION } from "./format.ts";

/** A file that is read a part at a time. */
export interface TakeFile {
  readonly name: string;
  readonly size: number;
  read(from: number, to: number): Promise<Uint8Array>;
}

/** A snapshot, and the records from it up to the next. Places are in bytes. */
interface Stretch {
  readonly tick: number;
  readonly from: number;
  readonly records: number;
  /** Whether the snapshot holds weights from a GPU. */
  readonly weights: boolean;
}

/** A scan reads little after it has skipped a snapshot, and twice as much each time that this falls short. */
const [LEAST_READ, MOST_READ] = [16 * 1024, 2 * 1024 * 1024];
/** A take has a record at least every second, so a longer silence than this is a damaged tick. */
const MAX_SILENCE = 60 * TICK_RATE;
const bytes = z.instanceof(Uint8Array);
const SCHEMAS = {
  media: z.object({ id: z.string(), name: z.string(), kind: kindSchema, bytes }),
  events: z.array(z.tuple([z.string(), z.union([valueSchema, bytes, z.record(z.string(), valueSchema)])])),
  hash: z.string(),
};

/** The product's own errors are sentences. Any other is the runtime or a library tripping over what a file holds. */
const isOurs = (error: unknown): boolean =>
  refusalIn(error) !== undefined || (Object(error).constructor === Error && messageOf(error).endsWith("."));

export const takeFileOf = (blob: Blob, name: string): TakeFile => ({
  name,
  size: blob.size,
  read: async (from, to) => new Uint8Array(await blob.slice(from, to).arrayBuffer()),
});

/** A recorded performance. It holds its files and hashes in memory, and only the events that are being played. */
export class Take implements Score {
  readonly library = new Map<string, Media>();
  /** The state's hash after each of these ticks. */
  readonly hashes = new Map<number, string>();
  /** The last tick. */
  end = 0;
  /** The bytes that are whole records. Any more are a tail that was cut off. */
  size = START.length;
  readonly #stretches: Stretch[] = [];
  readonly #loaded = new Map<Stretch, Map<number, LogEvent[]>>();
  /** The snapshots with weights that lie ahead among the loaded ticks. */
  #weights = new Map<number, Uint8Array>();

  private constructor(private readonly file: TakeFile) {}

  /** Finds the way around a take, as far as it is whole. */
  static async open(file: TakeFile): Promise<Take> {
    const take = new Take(file);
    const start = await file.read(0, START.length);
    if (!isTake(start)) take.#refuse("is not a somscape take. Record one in the studio, under Perform");
    if (start[START.length - 1] > VERSION)
      take.#refuse("was recorded by a newer somscape: update to open it");
    // A take can turn to text at any tick, and a replay cannot wait there.
    await Promise.all([take.#scan(), loadShaper()]);
    if (take.#stretches.length === 0) take.#refuse("is cut short before its first moment");
    return take;
  }

  /** The first tick. */
  get start(): number {
    return this.#stretches[0].tick;
  }

  /** Whether any of it was played on a GPU. */
  get onGpu(): boolean {
    return this.#stretches.some(({ weights }) => weights);
  }

  /** A replay at the take's first tick. */
  async play(sketches: Sketches, library = this.library): Promise<Replay> {
    const snapshot = await this.snapshotWithin(-1, this.start);
    return new Replay(this.restore(snapshot!, sketches, library), this);
  }

  readonly restore: typeof Composition.restore = (...given) => {
    try {
      const show = Composition.restore(...given);
      show.runs.forEach(checkValues);
      show.moment();
      return show;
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
    const stretch = this.#stretchAt(upTo);
    if (stretch.tick <= after) return undefined;
    const snapshot = await this.file.read(stretch.from + HEAD, stretch.records);
    this.#checkTick(snapshot, stretch.tick);
    return snapshot;
  }

  async load(from: number, to: number): Promise<void> {
    const stretches = this.#stretches;
    const [first, last] = [from, to].map((tick) => stretches.indexOf(this.#stretchAt(tick)));
    const wanted = stretches.slice(first, last + 1);
    for (const stretch of this.#loaded.keys()) if (!wanted.includes(stretch)) this.#loaded.delete(stretch);
    const weights = new Map<number, Uint8Array>();
    for (const { tick } of wanted.slice(1).filter((stretch) => stretch.weights))
      weights.set(tick, this.#weights.get(tick) ?? (await this.snapshotWithin(-1, tick))!);
    this.#weights = weights;
    for (const [i, stretch] of wanted.entries()) {
      if (this.#loaded.has(stretch)) continue;
      const records = await this.file.read(stretch.records, stretches[first + i + 1]?.from ?? this.size);
      this.#loaded.set(stretch, this.#readEvents(records));
    }
  }

  /** Whether a tick's events are loaded. */
  has(tick: number): boolean {
    return this.#loaded.has(this.#stretchAt(tick));
  }

  eventsAt(tick: number): readonly LogEvent[] {
    return this.#loaded.get(this.#stretchAt(tick))!.get(tick) ?? [];
  }

  weightsAt(tick: number): Uint8Array | undefined {
    return this.#weights.get(tick);
  }

  check(show: Composition): void {
    const { tick } = show;
    if (!this.hashes.has(tick) || show.onGpu || this.hashes.get(tick) === show.hash()) return;
    const seconds = describeSeconds(Math.floor((tick - this.start) / TICK_RATE));
    this.#refuse(
      `diverges at tick ${tick}, ${seconds} in: the state is not the one recorded. ` +
        `Either the file is damaged, or ${show.run.sketch.title} or somscape has changed since`,
    );
  }

  #refuse(cause: string): never {
    throw new Error(`${this.file.name} ${cause}.`);
  }

  #refuseDamage(place: string): never {
    return this.#refuse(`is damaged ${place}. Use another copy`);
  }

  /** A show that believed itself at another tick could be stepped without end. */
  #checkTick(snapshot: Uint8Array, tick: number): void {
    try {
      if ((decodeState(snapshot) as [Pick<Composition, "tick">])[0].tick === tick) return;
    } catch {
      // It is no snapshot at all.
    }
    this.#refuseDamage(`at tick ${tick}`);
  }

  #stretchAt(tick: number): Stretch {
    return this.#stretches.findLast((stretch) => stretch.tick <= tick) ?? this.#stretches[0];
  }

  #read<Kind extends keyof typeof SCHEMAS>(kind: Kind, { tick }: Head, body: Uint8Array) {
    try {
      return SCHEMAS[kind].parse(decode(body, { maxArrayLength: body.length })) as z.infer<
        (typeof SCHEMAS)[Kind]
      >;
    } catch {
      return this.#refuseDamage(`at tick ${tick}`);
    }
  }

  #readEvents(records: Uint8Array): Map<number, LogEvent[]> {
    const events = new Map<number, LogEvent[]>();
    for (let at = 0; at < records.length;) {
      const head = readHead(records, at);
      const { kind, tick, length } = head;
      const body = records.subarray(at + HEAD, (at += HEAD + length));
      if (kind !== "events") continue;
      const read = this.#read(kind, head, body).map(([key, value]) => ({ tick, key, value }));
      for (const { key, value } of read)
        if (value instanceof Uint8Array && !["frame", "open", "winners"].includes(key))
          this.#checkTick(value, tick);
      events.set(tick, [...(events.get(tick) ?? []), ...read]);
    }
    return events;
  }

  async #scan(): Promise<void> {
    const { file } = this;
    let ahead: { at: number; bytes: Uint8Array } = { at: 0, bytes: new Uint8Array(0) };
    let reach = LEAST_READ;
    for (let at = this.size; at + HEAD <= file.size; at = this.size) {
      if (at + HEAD > ahead.at + ahead.bytes.length) {
        ahead = { at, bytes: await file.read(at, at + reach) };
        reach = Math.min(2 * reach, MOST_READ);
      }
      const head = readHead(ahead.bytes, at - ahead.at);
      const { kind, tick, length } = head;
      const [from, to] = [at + HEAD, at + HEAD + length];
      // A power cut can leave zeros where the last bytes should be.
      if (to > file.size || (!kind && tick === 0 && length === 0)) return;
      const isState = kind === "snapshot" || kind === "weights";
      const misplaced = (isState && tick < this.end) || tick > this.end + MAX_SILENCE;
      if (!kind || (misplaced && this.#stretches.length > 0)) this.#refuseDamage(`after tick ${this.end}`);
      if (isState) {
        this.#stretches.push({ tick, from: at, records: to, weights: kind === "weights" });
        reach = LEAST_READ;
      }
      if (kind === "media") {
        const media = this.#read(kind, head, await file.read(from, to));
        this.library.set(media.id, media);
      }
      if (kind === "hash") {
        const near = to <= ahead.at + ahead.bytes.length;
        const body = near ? ahead.bytes.subarray(from - ahead.at, to - ahead.at) : await file.read(from, to);
        this.hashes.set(tick, this.#read(kind, head, body));
      }
      if (this.#stretches.length > 0) this.end = Math.max(this.end, tick);
      this.size = to;
    }
  }
}
