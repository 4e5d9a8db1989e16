import { decode } from "@msgpack/msgpack";
import * as z from "zod/mini";
import type { LogEvent } from "../../composition/log.ts";
import { TICK_RATE } from "../../sketch/clock.ts";
import { kindSchema, valueSchema } from "../../sketch/params/value-schema.ts";
import type { Media } from "../../sources/media.ts";
import { DELAY_SPAN, Delays, LEAST_DELAY } from "./delays.ts";
import { type Head, headSize, isTake, matchesHead, readHead, recordsIn, START, VERSION } from "./format.ts";

/** A file that is read a part at a time. */
export interface TakeFile {
  readonly name: string;
  readonly size: number;
  read(from: number, to: number): Promise<Uint8Array>;
}

export const takeFileOf = (blob: Blob, name: string): TakeFile => ({
  name,
  size: blob.size,
  read: async (from, to) => new Uint8Array(await blob.slice(from, to).arrayBuffer()),
});

/** A snapshot, and the records from it up to the next. `at` is where the snapshot's body starts, in bytes. */
export interface Segment {
  readonly head: Head;
  readonly at: number;
}

/** The scan reads a small block after each snapshot, and doubles the size with each further read. */
const [LEAST_READ, MOST_READ] = [16 * 1024, 2 * 1024 * 1024];
/** A take has a record at least every second, so a longer gap than this is a damaged tick. */
const MAX_GAP = 60 * TICK_RATE;
const bytes = z.instanceof(Uint8Array);
const SCHEMAS = {
  media: z.object({
    id: z.string(),
    name: z.string(),
    kind: kindSchema,
    bytes,
    digest: z.optional(z.string()),
  }),
  events: z.array(z.tuple([z.string(), z.union([valueSchema, bytes, z.record(z.string(), valueSchema)])])),
  hash: z.string(),
  delay: z.int().check(z.gte(LEAST_DELAY)),
};

/** An index of a take's records. It holds the media and the hashes, and reads the rest when asked. */
export class TakeReader {
  readonly library = new Map<string, Media>();
  /** The state's hash after each of these ticks. */
  readonly hashes = new Map<number, string>();
  readonly segments: Segment[] = [];
  readonly delays = new Delays();
  version = VERSION;
  /** The last tick. */
  end = 0;
  /** The bytes that are whole records. Any more are a tail that was cut off. */
  size = START.length;

  constructor(readonly file: TakeFile) {}

  /** Indexes the take, as far as it is whole. */
  async scan(): Promise<void> {
    const start = await this.file.read(0, START.length);
    if (!isTake(start)) this.refuse("is not a somscape take. Record one in the studio, under Perform");
    this.version = start[START.length - 1];
    if (this.version > VERSION) this.refuse("was recorded by a newer somscape: update to open it");
    if (this.version === 0) this.refuseDamage("at its start");
    await this.#scanRecords(this.version < 2 ? this.file.size : await this.#sizeWithoutZeros());
    if (this.segments.length === 0) this.refuse("is cut short before its first moment");
  }

  async readSnapshot({ head, at }: Segment): Promise<Uint8Array> {
    return this.#checked(head, await this.file.read(at, at + head.length));
  }

  /** A segment's events, by tick. */
  async readEvents(segment: Segment): Promise<Map<number, LogEvent[]>> {
    const size = headSize(this.version);
    const next = this.segments[this.segments.indexOf(segment) + 1];
    const records = await this.file.read(segment.at + segment.head.length, next ? next.at - size : this.size);
    const events = new Map<number, LogEvent[]>();
    for (const [head, body] of recordsIn(records, this.version)) {
      const { kind, tick } = head;
      if (kind !== "events") continue;
      const read = this.#parse(kind, head, body).map(([key, value]) => ({ tick, key, value }));
      events.set(tick, [...(events.get(tick) ?? []), ...read]);
    }
    return events;
  }

  refuse(cause: string): never {
    throw new Error(`${this.file.name} ${cause}.`);
  }

  refuseDamage(place: string): never {
    return this.refuse(`is damaged ${place}. Use another copy`);
  }

  #checked(head: Head, body: Uint8Array): Uint8Array {
    return matchesHead(head, body) ? body : this.refuseDamage(`at tick ${head.tick}`);
  }

  #parse<Kind extends keyof typeof SCHEMAS>(kind: Kind, head: Head, body: Uint8Array) {
    try {
      const content = decode(this.#checked(head, body), { maxArrayLength: body.length });
      return SCHEMAS[kind].parse(content) as z.infer<(typeof SCHEMAS)[Kind]>;
    } catch {
      return this.refuseDamage(`at tick ${head.tick}`);
    }
  }

  #addDelay(head: Head, body: Uint8Array): void {
    const last = this.delays.last ?? this.segments[0]?.head.tick ?? Infinity;
    if (head.tick < last + DELAY_SPAN) this.refuseDamage(`at tick ${head.tick}`);
    this.delays.add(head.tick, this.#parse("delay", head, body));
  }

  /** A power cut can leave zeros where the last bytes should be. */
  async #sizeWithoutZeros(): Promise<number> {
    for (let to = this.file.size; ; to -= LEAST_READ) {
      const from = Math.max(0, to - LEAST_READ);
      const last = (await this.file.read(from, to)).findLastIndex((byte) => byte > 0);
      if (last >= 0) return from + last + 1;
    }
  }

  async #scanRecords(fileSize: number): Promise<void> {
    const { file, segments } = this;
    const size = headSize(this.version);
    let block: { at: number; bytes: Uint8Array } = { at: 0, bytes: new Uint8Array(0) };
    let blockSize = LEAST_READ;
    for (let at = this.size; at + size <= fileSize; at = this.size) {
      if (at + size > block.at + block.bytes.length) {
        block = { at, bytes: await file.read(at, at + blockSize) };
        blockSize = Math.min(2 * blockSize, MOST_READ);
      }
      const head = readHead(block.bytes, at - block.at, this.version);
      const { kind, tick, length } = head;
      const [from, to] = [at + size, at + size + length];
      if (this.version < 2 && (to > fileSize || (!kind && tick === 0 && length === 0))) return;
      const isState = kind === "snapshot" || kind === "weights";
      const misplaced = (isState && tick < this.end) || tick > this.end + MAX_GAP;
      if (!kind || (misplaced && segments.length > 0)) this.refuseDamage(`after tick ${this.end}`);
      if (to > fileSize) return;
      const body = async (): Promise<Uint8Array> =>
        to <= block.at + block.bytes.length
          ? block.bytes.slice(from - block.at, to - block.at)
          : file.read(from, to);
      if (isState) {
        segments.push({ head, at: from });
        blockSize = LEAST_READ;
      }
      if (kind === "media") {
        const media = this.#parse(kind, head, await body());
        this.library.set(media.id, media);
      }
      if (kind === "hash") this.hashes.set(tick, this.#parse(kind, head, await body()));
      if (kind === "delay") this.#addDelay(head, await body());
      if (segments.length > 0) this.end = Math.max(this.end, tick);
      this.size = to;
    }
  }
}
