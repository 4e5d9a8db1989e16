import type { IncomingMessage } from "node:http";
import type { Duplex } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { WebSocketServer } from "ws";
import { Failures } from "../failures.ts";
import type { Lineup } from "../lineup.ts";
import type { FromPage } from "../protocol.ts";
import { isOwnRequest } from "../../server/server.ts";
import type { Checkpoints } from "./checkpoints.ts";
import { type BrowserOptions, KioskBrowser } from "./kiosk-browser.ts";
import type { Log } from "./log.ts";
import { type Ending, Visit } from "./visit.ts";
import type { WatchedFolder } from "./watched.ts";

/** All that a supervisor works with. */
export interface Premises {
  readonly lineup: Lineup;
  readonly browser: BrowserOptions;
  readonly log: Log;
  readonly checkpoints: Checkpoints;
  readonly folder?: WatchedFolder;
  /** The seconds without a frame after which a page is taken for dead. */
  readonly patience: number;
  isOpen(this: void): boolean;
}

/** The longest wait between tries, in seconds, while no picture comes at all. */
const LONGEST_REST = 30;

/** Keeps a picture on the screen: page after page, and browser after browser. */
export class Supervisor {
  visit?: Visit;
  browser?: KioskBrowser;
  graphics = "";
  /** Hears all that the page says. */
  onNews?: (news: FromPage) => void;
  readonly failures = new Failures(() => performance.now());
  readonly #sockets = new WebSocketServer({ noServer: true, maxPayload: 0 });
  readonly #stopping = new AbortController();
  /** When the picture was lost. */
  #lostAt?: number;

  constructor(readonly premises: Premises) {
    if (premises.folder)
      premises.folder.onChange = (pictures) => this.visit?.send({ type: "pictures", pictures });
  }

  /** Whether the picture has been lost, and is not yet back. */
  get recovering(): boolean {
    return this.#lostAt !== undefined;
  }

  /** Takes the present page's request for a socket, and no other's. */
  upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void {
    const { visit } = this;
    const { checkpoints, folder } = this.premises;
    if (!visit || visit.connected || !isOwnRequest(request) || request.url !== `/${visit.key}`)
      return void socket.destroy();
    this.#sockets.handleUpgrade(request, socket, head, async (connection) => {
      visit.connect(connection);
      await this.browser?.permitted;
      visit.send({
        type: "welcome",
        open: visit.open,
        checkpoint: checkpoints.latest,
        failures: this.failures.list(),
        pictures: folder?.pictures ?? [],
      });
    });
  }

  stop(): void {
    this.#stopping.abort();
    this.visit?.end({});
  }

  /** Shows the page at this address until it is stopped. It throws only if the first browser will not start. */
  async run(page: string): Promise<void> {
    const { log } = this.premises;
    const { signal } = this.#stopping;
    try {
      for (let [misses, first] = [0, true]; !signal.aborted; first = false) {
        const { cause, blamed, grave } = await this.#showPage(page);
        const visit = this.visit!;
        if (!cause) continue;
        if (first && !visit.connected && !this.browser!.alive)
          throw new Error(
            `The browser did not start. It needs a desktop that is logged in.\n${await this.browser!.exited}`.trim(),
          );
        if (blamed && visit.entry !== undefined) this.#fail(visit.entry, cause);
        else log.fault(cause);
        this.#lostAt ??= performance.now();
        misses = visit.wasWell ? 0 : misses + 1;
        // A piece that fails as it starts says nothing against the browser, until it has happened often.
        if (grave || misses > (blamed ? 3 : 0)) await this.browser!.kill();
        if (misses > 1 && !blamed)
          await sleep(1000 * Math.min(2 ** misses / 4, LONGEST_REST), null, { signal }).catch(() => {});
      }
    } finally {
      await this.browser?.kill();
    }
  }

  async #showPage(page: string): Promise<Ending> {
    const { isOpen, log } = this.premises;
    const open = isOpen();
    if (open !== (this.visit?.open ?? true))
      log.note(open ? "Opening time." : "Closed until the next opening time.");
    const visit = new Visit(
      open,
      (each) => this.#patience(each),
      (news) => this.#hear(news),
    );
    const url = `${page}?supervisor=${visit.key}`;
    this.visit = visit;
    if (this.browser?.alive) void this.browser.replacePage(url);
    else this.browser = await KioskBrowser.launch(this.premises.browser, url);
    visit.watch(this.browser);
    // So each day also begins with a new page.
    const clock = setInterval(() => isOpen() === open || visit.end({}), 1000);
    return visit.ended.finally(() => clearInterval(clock));
  }

  /** Setting a piece up may take a while, and it gets twice as long after each failure. */
  #patience({ starting, entry = 0 }: Visit): number {
    return this.premises.patience * (starting ? 1.5 * 2 ** Math.min(this.failures.count(entry), 2) : 1);
  }

  #fail(entry: number, cause: string): void {
    const { lineup, log } = this.premises;
    const { name } = lineup.entries[entry];
    const skipped = this.failures.skips(entry);
    this.failures.add(entry);
    log.fault(`${name}: ${cause}`);
    if (!skipped && this.failures.skips(entry) && lineup.entries.length > 1)
      log.fault(`${name} keeps failing, so it is skipped for up to an hour.`);
  }

  #hear(news: FromPage): void {
    const { lineup, log, checkpoints, folder } = this.premises;
    const visit = this.visit!;
    switch (news.type) {
      case "beat":
        if (this.#lostAt === undefined || (visit.open && visit.starting)) break;
        log.note(`Running again after ${((performance.now() - this.#lostAt) / 1000).toFixed(1)} s.`);
        this.#lostAt = undefined;
        break;
      case "hello":
        this.graphics = news.graphics;
        void this.browser?.hidePointer();
        break;
      case "started":
        log.note(`${news.resumed ? "Resumed" : "Playing"} ${lineup.entries[news.place.entry].name}.`);
        break;
      case "failed":
        this.#lostAt ??= performance.now();
        this.#fail(news.entry, news.cause);
        break;
      case "trouble":
        if (news.grave) visit.end(news);
        else log.fault(news.cause);
        break;
      case "checkpoint":
        checkpoints.keep(news.checkpoint);
        break;
      case "picture":
        if (news.refusal) folder?.refuse(news.file, news.refusal);
        else log.note(`"${news.file.name}" has joined the show.`);
        break;
      case "quit":
        this.stop();
    }
    this.onNews?.(news);
  }
}
