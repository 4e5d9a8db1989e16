import type { Command, Link, Report } from "../../live/link.ts";
import { claim, isHeld } from "../../live/locks.ts";
import type { Display, OutputWindow } from "../perform/output.ts";
import { connectAsControls, CONTROLS_LOCK, OUTPUT_LOCK, type ToControls } from "./channel.ts";
import type { SavedScene } from "../../formats/scene/scene-file.ts";
import type { Handover, CommandHandler } from "../../live/commands/command-handler.ts";

/** How long a window that has closed may take to get its last message through. */
const GRACE_MS = 2000;
const PREVIEW_MS = 66;

export interface RemoteOptions {
  /** The studio's own handler, which plays while there is no output window. */
  readonly handler: CommandHandler;
  readonly preview: HTMLCanvasElement;
  /** The best there is to go on from, once an output window has gone without a word. */
  recover(): Promise<Handover>;
}

/** The controls' link to whichever window is playing: the studio's own, or the output window. */
export class Remote implements Link, OutputWindow {
  readonly #listeners: ((report: Report) => void)[] = [];
  readonly #watchers: ((open: boolean) => void)[] = [];
  readonly #post = connectAsControls((message) => this.#hear(message));
  /** Whether this studio would hand its show over. Another tab, with work of its own, would not. */
  #willing = false;
  /** Set while an output window has the show. */
  #stay?: object;
  /** Keeps commands behind a handover that is on its way. */
  #sending: Promise<void> | undefined;
  #onReturn?: (handover: Handover | Promise<Handover>) => void;
  #onCopy?: (copy: SavedScene) => void;
  #previewAt = -Infinity;

  constructor(private readonly options: RemoteOptions) {
    options.handler.listen((report) => this.isOpen || this.#tell(report));
  }

  get isOpen(): boolean {
    return this.#stay !== undefined;
  }

  /** Becomes the remote of an output window that is already playing. */
  async join(): Promise<void> {
    this.options.handler.handOver();
    this.#begin();
    await this.#volunteer();
  }

  async open(display?: Display): Promise<void> {
    if (await isHeld(OUTPUT_LOCK))
      throw new Error("An output window is already open. Reload this page to control it.");
    await this.#volunteer();
    const { availLeft = 80, availTop = 80, availWidth = 960, availHeight = 540 } = display ?? {};
    // With no opener it gets a process of its own, which nothing that the controls do can hold up.
    const place = `left=${availLeft},top=${availTop},width=${availWidth},height=${availHeight}`;
    open("output.html", "_blank", `popup,noopener,${place}`);
  }

  close(): void {
    if (!this.isOpen || this.#onReturn) return;
    this.options.handler.takeOver(new Promise((resolve) => (this.#onReturn = resolve)));
    this.#inOrder(() => this.#post({ type: "close" }));
  }

  watch(watcher: (open: boolean) => void): void {
    this.#watchers.push(watcher);
    watcher(this.isOpen);
  }

  listen(listener: (report: Report) => void): void {
    this.#listeners.push(listener);
  }

  send(command: Command): void {
    if (this.isOpen && !this.#onReturn) this.#inOrder(() => this.#post({ type: "command", command }));
    else this.options.handler.send(command);
  }

  /** What is on screen, wherever it is playing. */
  async copy(): Promise<SavedScene> {
    if (!this.isOpen) return this.options.handler.capture({ camera: true });
    this.#post({ type: "copy" });
    return new Promise((resolve) => (this.#onCopy = resolve));
  }

  #inOrder(post: () => void): void {
    if (this.#sending) void this.#sending.then(post);
    else post();
  }

  async #volunteer(): Promise<void> {
    if (!this.#willing) await claim(CONTROLS_LOCK, "shared");
    this.#willing = true;
  }

  #tell(report: Report): void {
    for (const listener of this.#listeners) listener(report);
  }

  #hear(message: ToControls): void {
    if (message.type === "hello") return this.#willing ? this.#handOver() : undefined;
    if (!this.isOpen) return;
    if (message.type === "report") this.#tell(message.report);
    else if (message.type === "handover") this.#end(message.handover);
    else if (message.type === "copy") this.#onCopy?.(message.copy);
    else if (message.type === "key")
      document.body.dispatchEvent(new KeyboardEvent("keydown", { ...message.key, bubbles: true }));
    else {
      this.options.preview.getContext("bitmaprenderer")!.transferFromImageBitmap(message.picture);
      this.#previewAt = performance.now();
    }
  }

  #handOver(): void {
    const { handler } = this.options;
    // A window that crashed and was reloaded may say hello before it has been missed.
    if (this.isOpen) this.#end(this.options.recover());
    this.#sending = handler.settled().then(() => {
      this.#post({ type: "handover", handover: handler.handOver() });
      this.#sending = undefined;
    });
    this.#begin();
  }

  #begin(): void {
    const stay = (this.#stay = {});
    const miss = (): unknown => this.#stay === stay && this.#end(this.options.recover());
    void navigator.locks.request(OUTPUT_LOCK, { mode: "shared" }, () => void setTimeout(miss, GRACE_MS));
    // Hidden controls get no frames, and so ask for no previews.
    const ask = (): void => {
      if (this.#stay !== stay) return;
      requestAnimationFrame(ask);
      if (performance.now() - this.#previewAt < PREVIEW_MS) return;
      this.#previewAt = performance.now() + GRACE_MS;
      this.#post({ type: "preview" });
    };
    ask();
    for (const watcher of this.#watchers) watcher(true);
  }

  #end(handover: Handover | Promise<Handover>): void {
    if (this.#onReturn) this.#onReturn(handover);
    else this.options.handler.takeOver(handover);
    this.#stay = this.#onReturn = undefined;
    for (const watcher of this.#watchers) watcher(false);
  }
}
