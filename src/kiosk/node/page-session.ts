import { randomUUID } from "node:crypto";
import { decode, encode } from "@msgpack/msgpack";
import type { WebSocket } from "ws";
import type { Heartbeat, FromPage, ToPage } from "../protocol.ts";
import type { KioskBrowser } from "./kiosk-browser.ts";
import { type CpuSample, sampleCpu, HangTimer } from "./hang-timer.ts";

/** Why a page has ended. Without a cause, it was asked to. */
export interface SessionEnd {
  readonly cause?: string;
  /** Whether the piece that was playing may have done it. */
  readonly blamed?: boolean;
  /** Whether the browser must be restarted too. */
  readonly fatal?: boolean;
}

/** In milliseconds: how often the page is checked, how long a gap is normal, and the longest a change may take. */
const [POLL_MS, QUIET, LONGEST_CHANGE] = [250, 750, 300_000];
/** The milliseconds within which a browser that is running answers. */
const ANSWER_MS = 1500;
/** The seconds that a browser has to start and load the page. */
const LOADING = 40;

/** Follows one page from its load to its end, and detects a crash or a hang from outside the browser. */
export class PageSession {
  readonly key = randomUUID();
  readonly ended: Promise<SessionEnd>;
  /** The last heartbeat, and whether any has yet shown the page to be working. */
  heartbeat?: Heartbeat;
  hasDrawn = false;
  /** The entry that it is playing or starting, and whether it has yet to draw it. */
  entry?: number;
  starting = true;
  end!: (ending: SessionEnd) => void;

  #socket?: WebSocket;
  #over = false;
  #framesAtStart = Infinity;
  /** When it last made progress, when it last sent a message, and when its browser last answered. */
  readonly #at = { life: performance.now(), word: 0, answer: 0 };
  #hangTimer?: HangTimer;
  #used: CpuSample["used"];
  /** When the browser was asked for its CPU time, until it answers. */
  #askedAt?: number;

  /** `patience` gives the seconds that it may go without a frame. A page that is not `open` draws none. */
  constructor(
    readonly open: boolean,
    private readonly patience: (session: PageSession) => number,
    private readonly onMessage: (message: FromPage) => void,
  ) {
    this.ended = new Promise((resolve) => {
      this.end = (ending) => {
        this.#over = true;
        this.#socket?.terminate();
        resolve(ending);
      };
    });
  }

  get connected(): boolean {
    return this.#socket !== undefined;
  }

  connect(socket: WebSocket): void {
    this.#socket = socket;
    this.#live();
    socket.on("error", () => {});
    socket.on("message", (data: Buffer) => this.#over || this.#handle(decode(data) as FromPage));
  }

  send(message: ToPage): void {
    this.#socket?.send(encode(message, { ignoreUndefined: true }), () => {});
  }

  /** Ends the session if the page crashes or hangs. */
  watch(browser: KioskBrowser): void {
    browser.onCrash = () => this.end({ cause: "The page crashed.", blamed: true });
    const timer = setInterval(() => this.#poll(browser), POLL_MS);
    void this.ended.then(() => clearInterval(timer));
  }

  #handle(message: FromPage): void {
    this.#at.word = performance.now();
    if (message.type === "starting")
      [this.entry, this.starting, this.#framesAtStart] = [message.entry, true, Infinity];
    if (message.type === "started") this.#framesAtStart = this.heartbeat?.frames ?? 0;
    if (message.type === "heartbeat") {
      const drew = message.frames > (this.heartbeat?.frames ?? 0);
      if (message.frames > this.#framesAtStart && !message.changing) this.starting = false;
      if (drew || !this.open) this.hasDrawn = true;
      if (drew || !this.open || (message.changing > 0 && message.changing < LONGEST_CHANGE)) this.#live();
      if (message.changing >= LONGEST_CHANGE) this.end({ cause: "The next piece never came.", blamed: true });
      this.heartbeat = message;
    }
    this.onMessage(message);
  }

  #live(): void {
    this.#at.life = performance.now();
    this.#hangTimer = undefined;
  }

  #poll(browser: KioskBrowser): void {
    const at = this.#at;
    if (!browser.alive) return this.end({ cause: "The browser ended.", fatal: true });
    if (performance.now() - at.life < QUIET) return;
    const mute = this.connected && performance.now() - (this.#askedAt ?? Infinity) > ANSWER_MS;
    const reading = { ...sampleCpu(), used: this.#used, mute };
    this.#used = undefined;
    if (this.#hangTimer) this.#hangTimer.add(reading);
    else this.#hangTimer = new HangTimer(reading);
    if (this.#askedAt === undefined) {
      this.#askedAt = performance.now();
      void browser.cpuTime().then((used) => {
        [this.#used, this.#askedAt, at.answer] = [this.#hangTimer && used, undefined, performance.now()];
      });
    }
    if (this.#hangTimer.seconds + QUIET / 1000 > (this.#socket ? this.patience(this) : LOADING))
      this.end(this.#diagnose());
  }

  #diagnose(): SessionEnd {
    const at = this.#at;
    const midway = (at.life + performance.now()) / 2;
    if (at.answer < midway) return { cause: "The browser hung.", fatal: true };
    if (!this.#socket) return { cause: "The page did not load.", fatal: true };
    if (this.#socket.readyState !== this.#socket.OPEN) return { cause: "The page was closed." };
    if (at.word > midway) return { cause: "The page stopped drawing. Is the screen on?", fatal: true };
    return { cause: "The page hung.", blamed: true };
  }
}
