import { freemem, totalmem } from "node:os";
import { TICK_RATE } from "../../sketch/clock.ts";
import type { Beat, FromPage } from "../protocol.ts";
import type { InputStatus } from "../../inputs/status.ts";
import type { Sample, Status } from "../status.ts";
import type { Supervisor } from "./supervisor.ts";

/** Rates are taken over this many beats. */
const WINDOW = 8;
const [MINUTE, DAY] = [60_000, 24 * 60];
/** In milliseconds. */
const SCREENSHOT_WAIT = 3000;

const rateOf = (key: "frames" | "ticks", from?: Beat, to?: Beat): number =>
  from && to && to.time > from.time ? (1000 * (to[key] - from[key])) / (to.time - from.time) : 0;

/** Turns what the page says into what the status page shows. */
export class Monitor {
  readonly #since = Date.now();
  #beats: Beat[] = [];
  #minuteFrom?: Beat;
  #history: Sample[] = [];
  #visit: unknown;
  #inputs: InputStatus = {};
  #shot?: Promise<Uint8Array | undefined>;
  #onShot?: (jpeg?: Uint8Array) => void;

  constructor(
    private readonly supervisor: Supervisor,
    private readonly folder: string,
  ) {
    supervisor.onNews = (news) => this.#hear(news);
  }

  status(): Status {
    const { visit, browser, failures, graphics, premises, recovering } = this.supervisor;
    const { lineup, log, folder } = premises;
    const beat = visit?.beat;
    const place = beat?.frames ? beat.place : undefined;
    return {
      version: 1,
      title: lineup.title,
      state: recovering
        ? "recovering"
        : visit?.open === false
          ? "closed"
          : visit?.wasWell
            ? "playing"
            : "starting",
      since: this.#since,
      folder: this.folder,
      pid: browser?.pid,
      entries: lineup.entries.map(({ name, detail, seconds }, i) => ({
        name,
        detail,
        seconds,
        skipped: failures.skips(i),
      })),
      now: place && {
        entry: place.entry,
        seconds: visit!.starting ? 0 : place.ticks / TICK_RATE,
        picture: lineup.entries[place.entry].watched ? place.picture : undefined,
      },
      frames: beat?.frames ?? 0,
      fps: rateOf("frames", this.#beats[0], beat),
      pace: rateOf("ticks", this.#beats[0], beat) / TICK_RATE,
      heap: beat?.heap ?? 0,
      size: [beat?.width ?? 0, beat?.height ?? 0],
      graphics,
      awake: beat?.awake ?? false,
      machine: { free: freemem(), total: totalmem() },
      watched: folder?.pictures.length,
      inputs: this.#inputs,
      history: this.#history,
      faults: log.faults,
    };
  }

  /** What is on the screen now, as a JPEG, if there is a picture. It is taken only when asked for. */
  async screenshot(): Promise<Uint8Array | undefined> {
    const { visit } = this.supervisor;
    if (!visit?.open || !visit.wasWell) return undefined;
    return (this.#shot ??= new Promise<Uint8Array | undefined>((resolve) => {
      this.#onShot = resolve;
      AbortSignal.timeout(SCREENSHOT_WAIT).onabort = () => resolve(undefined);
      visit.send({ type: "screenshot" });
    }).finally(() => (this.#shot = undefined)));
  }

  #hear(news: FromPage): void {
    const { visit } = this.supervisor;
    if (news.type === "screenshot") this.#onShot?.(news.jpeg);
    if (news.type === "hello") this.#inputs = {};
    if (news.type === "inputs") this.#inputs = news.inputs;
    if (news.type !== "beat") return;
    if (visit !== this.#visit) [this.#visit, this.#beats, this.#minuteFrom] = [visit, [], news];
    this.#beats = [...this.#beats, news].slice(-WINDOW);
    if (!visit!.open || news.time - this.#minuteFrom!.time < MINUTE) return;
    const fps = Number(rateOf("frames", this.#minuteFrom, news).toFixed(1));
    this.#history = [...this.#history, { fps, heap: news.heap }].slice(-DAY);
    this.#minuteFrom = news;
  }
}
