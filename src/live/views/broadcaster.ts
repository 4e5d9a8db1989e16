import { concatBytes } from "@noble/hashes/utils";
import type { Composition } from "../../composition/composition.ts";
import type { LogEvent } from "../../composition/log.ts";
import { TakeWriter } from "../../formats/take/writer.ts";
import type { PlayerCalls, ShownFiles, ViewUpdate } from "../../formats/views.ts";
import { messageOf } from "../../math/message.ts";
import { isSketchVersion } from "../../media/sketch-version.ts";
import type { Values } from "../../sketch/params/param.ts";
import type { Player, PlayerObserver } from "../player/player.ts";
import { codeOf, OfferedFiles } from "./offered-files.ts";

/** A piece that stands still says so this often, in milliseconds. */
const IDLE_MS = 250;
/** A file can also go out of use with no event, as when a crossfade ends, so they are listed this often. */
const LIST_MS = 1000;

const mayNameFile = ({ key, value }: LogEvent): boolean =>
  typeof value === "string" || ["go", "open", "state"].includes(key);

/** One view's take, and what the view was last sent. */
interface Stream {
  writer?: TakeWriter;
  problem?: string;
  sent: { time: number; blackout?: boolean; settings?: Values; files?: ShownFiles };
}

/** Writes a take of what a player shows for each view, and sends each frame's part of it. */
export class Broadcaster implements PlayerCalls, PlayerObserver {
  readonly #streams = new Map<number, Stream>();
  readonly #files = new OfferedFiles();
  /** The ids of the files that events have used since the last frame. */
  readonly #used = new Set<string>();
  #listedAt = -Infinity;
  #composition?: Composition;

  /** `settings` gives the output settings: the same object, until they change. */
  constructor(
    private readonly player: Player,
    private readonly settings: () => Values,
    private readonly send: (view: number, update: ViewUpdate) => void,
  ) {}

  get isWatched(): boolean {
    return this.#streams.size > 0;
  }

  readonly join = (view: number): void => void this.#streams.set(view, { sent: { time: -Infinity } });

  readonly leave = (view: number): void => {
    this.#streams.get(view)?.writer?.detach();
    this.#streams.delete(view);
    if (!this.isWatched) this.#files.withdraw();
  };

  readonly read = (key: string, from: number, to: number) => this.#files.read(key, from, to);

  /** Stops writing for every view. */
  clear(): void {
    for (const view of this.#streams.keys()) this.leave(view);
  }

  stepped(): void {
    if (this.player.onScreen !== this.#composition) return;
    for (const stream of this.#streams.values()) this.#write(stream, () => stream.writer?.stepped(0));
  }

  frame(frameTime: number): void {
    const { onScreen, composition: live } = this.player;
    const { run } = onScreen;
    for (const { piece } of [run, ...run.layers.values()]) {
      const sketch = run.sketches.get(piece);
      if (isSketchVersion(sketch)) void codeOf(sketch);
    }
    if (!this.isWatched) return;
    if (onScreen !== this.#composition || this.#files.isEdited(onScreen))
      for (const stream of this.#streams.values()) {
        stream.writer?.detach();
        stream.writer = stream.problem = undefined;
      }
    this.#composition = onScreen;

    const parts = [...this.#streams].map(([view, stream]) => ({ view, stream, ...this.#drain(stream) }));
    if (parts.some(({ begins }) => begins) || frameTime - this.#listedAt > LIST_MS) {
      this.#files.update(onScreen, this.#used);
      this.#listedAt = frameTime;
    }
    this.#used.clear();

    const time = Date.now() - (performance.now() - frameTime);
    const [blackout, settings, files] = [live.globals.blackout === true, this.settings(), this.#files.list];
    for (const { view, stream, records, begins } of parts) {
      const { sent, problem } = stream;
      const news = {
        ...(settings !== sent.settings && { settings }),
        ...((begins || files !== sent.files) && { files }),
      };
      const isNews = records.length > 0 || news.settings || news.files || blackout !== sent.blackout;
      if (!isNews && frameTime - sent.time < IDLE_MS) continue;
      stream.sent = { time: frameTime, blackout, settings, files };
      this.send(view, { time, records, begins, blackout, problem, ...news });
    }
  }

  readonly #noteEvents = (events: readonly LogEvent[], media: readonly string[]): void => {
    for (const id of media) this.#used.add(id);
    if (events.some(mayNameFile)) this.#listedAt = -Infinity;
  };

  /** The records since the last frame. A stream that has no take begins one. */
  #drain(stream: Stream): Pick<ViewUpdate, "records" | "begins"> {
    let drained: Pick<ViewUpdate, "records" | "begins"> = { records: new Uint8Array() };
    this.#write(stream, () => {
      const begins = !stream.writer || undefined;
      stream.writer ??= new TakeWriter(this.#composition!, undefined, { onEvents: this.#noteEvents });
      drained = { records: concatBytes(...stream.writer.drain()), begins };
    });
    return drained;
  }

  /** A state that cannot be stored must not stop the piece. The view is told, and tries again later. */
  #write(stream: Stream, work: () => void): void {
    try {
      if (!stream.problem) work();
    } catch (error) {
      stream.writer?.detach();
      stream.problem = messageOf(error);
    }
  }
}
