import type { IncomingMessage } from "node:http";
import type { Duplex } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { WebSocketServer } from "ws";
import { Failures } from "../failures.ts";
import type { Lineup } from "../lineup.ts";
import type { FromPage } from "../protocol.ts";
import { isOwnRequest } from "../../server/server.ts";
import type { Control } from "../status.ts";
import type { Blackout } from "./blackout.ts";
import type { Checkpoints } from "./checkpoints.ts";
import { type BrowserOptions, KioskBrowser } from "./kiosk-browser.ts";
import type { ShowLog } from "./log.ts";
import { type SessionEnd, PageSession } from "./page-session.ts";
import type { FolderPoller } from "./folder-poller.ts";

/** All that a supervisor works with. */
export interface SupervisorOptions {
  readonly lineup: Lineup;
  readonly browser: BrowserOptions;
  readonly log: ShowLog;
  readonly checkpoints: Checkpoints;
  readonly blackout: Blackout;
  readonly folder?: FolderPoller;
  /** The seconds without a frame after which a page counts as hung. */
  readonly patience: number;
  isOpen(this: void): boolean;
}

/** The longest wait between tries, in seconds, while no picture comes at all. */
const MAX_BACKOFF = 30;

/** Keeps the show running, by replacing a page or a browser that crashes or hangs. */
export class Supervisor {
  session?: PageSession;
  browser?: KioskBrowser;
  graphics = "";
  /** Called with each message from the page. */
  onMessage?: (message: FromPage) => void;
  readonly failures = new Failures(() => performance.now());
  readonly #sockets = new WebSocketServer({ noServer: true, maxPayload: 0 });
  readonly #stopping = new AbortController();
  /** When the picture was lost. */
  #lostAt?: number;

  constructor(readonly options: SupervisorOptions) {
    if (options.folder)
      options.folder.onChange = (pictures) => this.session?.send({ type: "pictures", pictures });
  }

  /** Whether the picture has been lost, and is not yet back. */
  get recovering(): boolean {
    return this.#lostAt !== undefined;
  }

  /** Takes the present page's request for a socket, and no other's. */
  upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void {
    const { session } = this;
    const { checkpoints, blackout, folder } = this.options;
    if (!session || session.connected || !isOwnRequest(request) || request.url !== `/${session.key}`)
      return void socket.destroy();
    this.#sockets.handleUpgrade(request, socket, head, async (connection) => {
      session.connect(connection);
      await this.browser?.permitted;
      session.send({
        type: "welcome",
        open: session.open,
        blackout: blackout.on,
        checkpoint: checkpoints.latest,
        failures: this.failures.list(),
        pictures: folder?.pictures ?? [],
      });
    });
  }

  /** Does what a caretaker asks on the status page. */
  control(control: Control): void {
    const { log, checkpoints, blackout } = this.options;
    if (control === "next") return this.session?.send({ type: "next" });
    if (control === "restart") {
      log.note("Restarting, as asked on the status page.");
      checkpoints.forget();
      return this.session?.end({ fatal: true });
    }
    blackout.set(control === "blackout");
    this.session?.send({ type: "blackout", on: blackout.on });
  }

  stop(): void {
    this.#stopping.abort();
    this.session?.end({});
  }

  /** Shows the page at this address until it is stopped. It throws only if the first browser will not start. */
  async run(page: string): Promise<void> {
    const { log } = this.options;
    const { signal } = this.#stopping;
    try {
      for (let [misses, first] = [0, true]; !signal.aborted; first = false) {
        const { cause, blamed, fatal } = await this.#showPage(page);
        const session = this.session!;
        if (!cause) {
          if (fatal) await this.browser!.kill();
          continue;
        }
        if (first && !session.connected && !this.browser!.alive)
          throw new Error(
            `The browser did not start. It needs a desktop that is logged in.\n${await this.browser!.exited}`.trim(),
          );
        if (blamed && session.entry !== undefined) this.#fail(session.entry, cause);
        else log.fault(cause);
        this.#lostAt ??= performance.now();
        misses = session.hasDrawn ? 0 : misses + 1;
        // A piece that fails as it starts does not restart the browser until it has done so four times.
        if (fatal || misses > (blamed ? 3 : 0)) await this.browser!.kill();
        if (misses > 1 && !blamed)
          await sleep(1000 * Math.min(2 ** misses / 4, MAX_BACKOFF), null, { signal }).catch(() => {});
      }
    } finally {
      await this.browser?.kill();
    }
  }

  async #showPage(page: string): Promise<SessionEnd> {
    const { isOpen, log } = this.options;
    const open = isOpen();
    if (open !== (this.session?.open ?? true))
      log.note(open ? "Opening time." : "Closed until the next opening time.");
    const session = new PageSession(
      open,
      (each) => this.#patience(each),
      (message) => this.#handle(message),
    );
    const url = `${page}?supervisor=${session.key}`;
    this.session = session;
    if (this.browser?.alive) void this.browser.replacePage(url);
    else this.browser = await KioskBrowser.launch(this.options.browser, url);
    session.watch(this.browser);
    // So each day also begins with a new page.
    const clock = setInterval(() => isOpen() === open || session.end({}), 1000);
    return session.ended.finally(() => clearInterval(clock));
  }

  /** Setting a piece up may take a while, and it gets twice as long after each failure. */
  #patience({ starting, entry = 0 }: PageSession): number {
    return this.options.patience * (starting ? 1.5 * 2 ** Math.min(this.failures.count(entry), 2) : 1);
  }

  #fail(entry: number, cause: string): void {
    const { lineup, log } = this.options;
    const { name } = lineup.entries[entry];
    const skipped = this.failures.skips(entry);
    this.failures.add(entry);
    log.fault(`${name}: ${cause}`);
    if (!skipped && this.failures.skips(entry) && lineup.entries.length > 1)
      log.fault(`${name} keeps failing, so it is skipped for up to an hour.`);
  }

  #handle(message: FromPage): void {
    const { lineup, log, checkpoints, blackout, folder } = this.options;
    const session = this.session!;
    switch (message.type) {
      case "heartbeat":
        if (this.#lostAt === undefined || (session.open && session.starting)) break;
        log.note(`Running again after ${((performance.now() - this.#lostAt) / 1000).toFixed(1)} s.`);
        this.#lostAt = undefined;
        break;
      case "hello":
        this.graphics = message.graphics;
        void this.browser?.hidePointer();
        break;
      case "started":
        log.note(`${message.resumed ? "Resumed" : "Playing"} ${lineup.entries[message.place.entry].name}.`);
        break;
      case "failed":
        this.#lostAt ??= performance.now();
        this.#fail(message.entry, message.cause);
        break;
      case "trouble":
        if (message.fatal) session.end(message);
        else log.fault(message.cause);
        break;
      case "blackout":
        blackout.set(message.on);
        break;
      case "checkpoint":
        checkpoints.keep(message.checkpoint);
        break;
      case "picture":
        if (message.refusal) folder?.refuse(message.file, message.refusal);
        else log.note(`"${message.file.name}" has joined the show.`);
        break;
      case "quit":
        this.stop();
    }
    this.onMessage?.(message);
  }
}
