import { freemem, totalmem } from "node:os";
import type { InputStatus } from "../../inputs/status.ts";
import { TICK_RATE } from "../../sketch/clock.ts";
import type { Heartbeat, FromPage } from "../protocol.ts";
import type { Sample, Status } from "../status.ts";
import type { Supervisor } from "./supervisor.ts";

/** Rates are taken over this many heartbeats. */
const WINDOW = 8;
const [MINUTE, DAY] = [60_000, 24 * 60];
/** In milliseconds. */
const SCREENSHOT_WAIT = 3000;

const rateOf = (key: "frames" | "ticks", from?: Heartbeat, to?: Heartbeat): number =>
  from && to && to.time > from.time ? (1000 * (to[key] - from[key])) / (to.time - from.time) : 0;

/** Turns what the page says into what the status page shows. */
export class Monitor {
  readonly #since = Date.now();
  #heartbeats: Heartbeat[] = [];
  #minuteFrom?: Heartbeat;
  #history: Sample[] = [];
  #session: unknown;
  #inputs: InputStatus = {};
  #shot?: Promise<Uint8Array | undefined>;
  #onShot?: (jpeg?: Uint8Array) => void;

  constructor(
    private readonly supervisor: Supervisor,
    private readonly folder: string,
  ) {
    supervisor.onMessage = (message) => this.#handle(message);
  }

  status(): Status {
    const { session, browser, failures, graphics, options, recovering } = this.supervisor;
    const { lineup, log, folder } = options;
    const heartbeat = session?.heartbeat;
    const place = heartbeat?.frames ? heartbeat.place : undefined;
    return {
      version: 1,
      title: lineup.title,
      state: recovering
        ? "recovering"
        : session?.open === false
          ? "closed"
          : session?.hasDrawn
            ? "playing"
            : "starting",
      blackout: options.blackout.on,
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
        seconds: session!.starting ? 0 : place.ticks / TICK_RATE,
        picture: lineup.entries[place.entry].watched ? place.picture : undefined,
      },
      frames: heartbeat?.frames ?? 0,
      fps: rateOf("frames", this.#heartbeats[0], heartbeat),
      pace: rateOf("ticks", this.#heartbeats[0], heartbeat) / TICK_RATE,
      heap: heartbeat?.heap ?? 0,
      size: [heartbeat?.width ?? 0, heartbeat?.height ?? 0],
      graphics,
      awake: heartbeat?.awake ?? false,
      machine: { free: freemem(), total: totalmem() },
      watched: folder?.pictures.length,
      inputs: this.#inputs,
      history: this.#history,
      faults: log.faults,
    };
  }

  /** What is on the screen now, as a JPEG, if there is a picture. It is taken only when asked for. */
  async screenshot(): Promise<Uint8Array | undefined> {
    const { session } = this.supervisor;
    if (!session?.open || !session.hasDrawn) return undefined;
    return (this.#shot ??= new Promise<Uint8Array | undefined>((resolve) => {
      this.#onShot = resolve;
      AbortSignal.timeout(SCREENSHOT_WAIT).onabort = () => resolve(undefined);
      session.send({ type: "screenshot" });
    }).finally(() => (this.#shot = undefined)));
  }

  #handle(message: FromPage): void {
    const { session } = this.supervisor;
    if (message.type === "screenshot") this.#onShot?.(message.jpeg);
    if (message.type === "hello") this.#inputs = {};
    if (message.type === "inputs") this.#inputs = message.inputs;
    if (message.type !== "heartbeat") return;
    if (session !== this.#session)
      [this.#session, this.#heartbeats, this.#minuteFrom] = [session, [], message];
    this.#heartbeats = [...this.#heartbeats, message].slice(-WINDOW);
    if (!session!.open || message.time - this.#minuteFrom!.time < MINUTE) return;
    const fps = Number(rateOf("frames", this.#minuteFrom, message).toFixed(1));
    this.#history = [...this.#history, { fps, heap: message.heap }].slice(-DAY);
    this.#minuteFrom = message;
  }
}
