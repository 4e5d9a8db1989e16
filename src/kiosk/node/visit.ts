import { randomUUID } from "node:crypto";
import { decode, encode } from "@msgpack/msgpack";
import type { WebSocket } from "ws";
import type { Beat, FromPage, ToPage } from "../protocol.ts";
import type { KioskBrowser } from "./kiosk-browser.ts";
import { type Reading, readMachine, Silence } from "./silence.ts";

/** Why a page has ended. Without a cause, it was asked to. */
export interface Ending {
  readonly cause?: string;
  /** Whether the piece that was playing may have done it. */
  readonly blamed?: boolean;
  /** Whether the browser must go too. */
  readonly grave?: boolean;
}

/** In milliseconds: how often the page is looked at, how long a gap is normal, and the longest a change may take. */
const [LOOK, QUIET, LONGEST_CHANGE] = [250, 750, 300_000];
/** The milliseconds within which a browser that is running answers. */
const MUTE = 1500;
/** The seconds that a browser has to start and load the page. */
const LOADING = 40;

/** One page's life, watched from outside the browser. */
export class Visit {
  readonly key = randomUUID();
  readonly ended: Promise<Ending>;
  /** The last pulse, and whether there has yet been one that showed all to be well. */
  beat?: Beat;
  wasWell = false;
  /** The entry that it is playing or starting, and whether it has yet to draw it. */
  entry?: number;
  starting = true;
  end!: (ending: Ending) => void;

  #socket?: WebSocket;
  #over = false;
  #framesAtStart = Infinity;
  /** When it last showed life, last said anything, and when its browser last answered. */
  readonly #at = { life: performance.now(), word: 0, answer: 0 };
  #silence?: Silence;
  #used: Reading["used"];
  /** When the browser was asked for its work, until it answers. */
  #askedAt?: number;

  /** `patience` gives the seconds that it may go without a frame. A page that is not `open` draws none. */
  constructor(
    readonly open: boolean,
    private readonly patience: (visit: Visit) => number,
    private readonly onNews: (news: FromPage) => void,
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
    socket.on("message", (data: Buffer) => this.#over || this.#hear(decode(data) as FromPage));
  }

  send(message: ToPage): void {
    this.#socket?.send(encode(message, { ignoreUndefined: true }), () => {});
  }

  /** Ends the visit if the page crashes or falls silent. */
  watch(browser: KioskBrowser): void {
    browser.onCrash = () => this.end({ cause: "The page crashed.", blamed: true });
    const timer = setInterval(() => this.#look(browser), LOOK);
    void this.ended.then(() => clearInterval(timer));
  }

  #hear(news: FromPage): void {
    this.#at.word = performance.now();
    if (news.type === "starting")
      [this.entry, this.starting, this.#framesAtStart] = [news.entry, true, Infinity];
    if (news.type === "started") this.#framesAtStart = this.beat?.frames ?? 0;
    if (news.type === "beat") {
      const drew = news.frames > (this.beat?.frames ?? 0);
      if (news.frames > this.#framesAtStart && !news.changing) this.starting = false;
      if (drew || !this.open) this.wasWell = true;
      if (drew || !this.open || (news.changing > 0 && news.changing < LONGEST_CHANGE)) this.#live();
      if (news.changing >= LONGEST_CHANGE) this.end({ cause: "The next piece never came.", blamed: true });
      this.beat = news;
    }
    this.onNews(news);
  }

  #live(): void {
    this.#at.life = performance.now();
    this.#silence = undefined;
  }

  #look(browser: KioskBrowser): void {
    const at = this.#at;
    if (!browser.alive) return this.end({ cause: "The browser ended.", grave: true });
    if (performance.now() - at.life < QUIET) return;
    const mute = this.connected && performance.now() - (this.#askedAt ?? Infinity) > MUTE;
    const reading = { ...readMachine(), used: this.#used, mute };
    this.#used = undefined;
    if (this.#silence) this.#silence.add(reading);
    else this.#silence = new Silence(reading);
    if (this.#askedAt === undefined) {
      this.#askedAt = performance.now();
      void browser.work().then((used) => {
        [this.#used, this.#askedAt, at.answer] = [this.#silence && used, undefined, performance.now()];
      });
    }
    if (this.#silence.charged + QUIET / 1000 > (this.#socket ? this.patience(this) : LOADING))
      this.end(this.#diagnose());
  }

  #diagnose(): Ending {
    const at = this.#at;
    const midway = (at.life + performance.now()) / 2;
    if (at.answer < midway) return { cause: "The browser hung.", grave: true };
    if (!this.#socket) return { cause: "The page did not load.", grave: true };
    if (this.#socket.readyState !== this.#socket.OPEN) return { cause: "The page was closed." };
    if (at.word > midway) return { cause: "The page stopped drawing. Is the screen on?", grave: true };
    return { cause: "The page hung.", blamed: true };
  }
}
