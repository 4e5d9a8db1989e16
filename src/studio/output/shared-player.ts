import type { SavedScene } from "../../formats/scene/scene-file.ts";
import type { CommandHandler, Handover } from "../../live/commands/command-handler.ts";
import type { Command, Link, Report } from "../../live/link.ts";
import { connectWindows, type Owner, requestTurn, type Turn, type WindowCalls } from "./session.ts";

/** How long the last message of a window that has closed may take to arrive. */
const GRACE_MS = 2000;

export interface SharedPlayerOptions {
  readonly session: string;
  /** This window's own, which plays while the window is the owner. */
  readonly handler: CommandHandler;
  /** Given if this window is the owner from the start. */
  readonly turn?: Turn;
  readonly isOutput?: boolean;
  /** What to go on from when the owner has died without handing over. */
  recover(): Promise<Handover>;
  preview(this: void): Promise<ImageBitmap>;
}

/** The link to whichever of a session's windows is playing. It makes this window the owner in its turn. */
export class SharedPlayer implements Link {
  readonly others: ReturnType<typeof connectWindows>;
  /** The latest that is known. */
  owner?: Owner;
  readonly #id = crypto.randomUUID();
  readonly #listeners: ((report: Report) => void)[] = [];
  readonly #watchers: (() => void)[] = [];
  #turn?: Turn;
  /** The id of this window's present or last turn. */
  #lastTurn?: string;
  #queued?: AbortController;
  /** Commands, each with its sender, that wait while no window is known to take them. */
  #held: [Command, string][] | undefined = [];
  #offer?: { readonly turn: string; readonly handover: Handover };
  #onOffer?: () => void;
  /** Whether any other window has been heard from. */
  #shared = false;
  /** The window that last asked for a file, and alone should download it. */
  #saver?: string;

  constructor(private readonly options: SharedPlayerOptions) {
    // A call that is for the owner must get no answer from any other window.
    const ifOwner =
      <Answer>(answer: () => Promise<Answer>) =>
      () =>
        this.#turn ? answer() : new Promise<never>(() => {});
    const calls: WindowCalls = {
      hello: () => this.#turn && this.#announce(this.#turn),
      follow: (owner) => this.#follow(owner),
      // A window that has just lost its turn passes the command on.
      command: (turn, command, from) => turn === this.#lastTurn && this.send(command, from),
      // birpc would hide what a listener throws.
      report: (report, to = this.#id) => to === this.#id && queueMicrotask(() => this.#tell(report)),
      offer: (turn, handover) => ((this.#offer = { turn, handover }), this.#onOffer?.()),
      copy: ifOwner(() => this.copy()),
      preview: ifOwner(options.preview),
    };
    this.others = connectWindows(options.session, calls, () => (this.#shared = true));
    options.handler.listen((report) => this.report(report));
    if (!options.turn) options.handler.handOver();
    this.others.hello();
  }

  get isOwner(): boolean {
    return this.#turn !== undefined;
  }

  /** Plays or waits in line, for as long as the page lives. The output window has one turn, and then this resolves. */
  async run(): Promise<void> {
    const { session, turn: first, isOutput } = this.options;
    if (first) await this.#play(first, false);
    else if (isOutput) await this.#play((await requestTurn(session, { steal: true }))!);
    while (!isOutput) {
      const { signal } = (this.#queued = new AbortController());
      const turn = (await requestTurn(session, { signal })) ?? (await requestTurn(session, { steal: true }));
      this.#queued = undefined;
      await this.#play(turn!);
    }
  }

  /** Takes the piece from the window that has it. */
  takeOver(): void {
    if (!this.#queued) return;
    this.#held ??= [];
    this.#queued.abort();
  }

  /** Calls `watcher` now, and whenever the owner changes. */
  watch(watcher: () => void): void {
    this.#watchers.push(watcher);
    watcher();
  }

  listen(listener: (report: Report) => void): void {
    this.#listeners.push(listener);
  }

  send(command: Command, from: string = this.#id): void {
    if (this.#held) this.#held.push([command, from]);
    else if (!this.#turn) this.others.command(this.owner!.id, command, from);
    else {
      if (command.type === "save" || command.type === "file") this.#saver = from;
      this.options.handler.send(command);
    }
  }

  /** Tells the controls in every window. */
  report(report: Report): void {
    const to = report.type === "saved" || report.type === "file" ? this.#saver : undefined;
    if (this.#shared && to !== this.#id) this.others.report(report, to);
    if (!to || to === this.#id) this.#tell(report);
  }

  #tell(report: Report): void {
    for (const listener of this.#listeners) listener(report);
  }

  /** What is on screen, wherever it is playing. If the owner dies first, the next one answers. */
  async copy(): Promise<SavedScene> {
    const { handler } = this.options;
    if (this.#turn) return handler.settled().then(() => handler.capture({ camera: true }));
    const asked = this.owner;
    return this.others
      .copy()
      .catch((error: unknown) => (this.owner === asked ? Promise.reject(error) : this.copy()));
  }

  async #play(turn: Turn, inherits = true): Promise<void> {
    const { handler } = this.options;
    const last = this.owner;
    if (inherits) handler.takeOver(turn.free.then(() => this.#inherit(last)));
    const handOver = (): void => {
      // A window that closes before it has begun to play passes on what it was given.
      const handover = handler.away ? this.#offer?.handover : this.#shared && handler.handOver();
      if (handover) this.others.offer(turn.id, handover);
    };
    addEventListener("pagehide", handOver);
    [this.#turn, this.#lastTurn] = [turn, turn.id];
    this.#announce(turn);

    await turn.lost;
    this.#turn = undefined;
    if (this.owner!.id === turn.id) this.#held = [];
    await handler.settled();
    this.#shared = true;
    handOver();
    removeEventListener("pagehide", handOver);
    this.#offer = undefined;
    (await turn.free)();
    for (const watcher of this.#watchers) watcher();
  }

  async #inherit(last?: Owner): Promise<Handover> {
    const offered = () => (!last || this.#offer?.turn === last.id ? this.#offer?.handover : undefined);
    if (!offered())
      await new Promise<void>((resolve) => {
        this.#onOffer = () => offered() && resolve();
        setTimeout(resolve, GRACE_MS);
      });
    return offered() ?? this.options.recover();
  }

  #announce({ id, since }: Turn): void {
    const owner = { id, since, isOutput: this.options.isOutput ?? false, hidden: document.hidden };
    this.others.follow(owner);
    this.#follow(owner);
  }

  #follow(owner: Owner): void {
    if (this.owner && (owner.id === this.owner.id || owner.since < this.owner.since)) return;
    const held = this.#held ?? [];
    [this.owner, this.#held] = [owner, undefined];
    for (const [command, from] of held) this.send(command, from);
    this.others.$rejectPendingCalls();
    for (const watcher of this.#watchers) watcher();
  }
}
