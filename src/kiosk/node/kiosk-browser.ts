import { type ChildProcess, spawn } from "node:child_process";
import { rm } from "node:fs/promises";
import type { Readable, Writable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import type { ShowInputs } from "../lineup.ts";
import { OFFLINE } from "../../server/browser.ts";
import { FAST_GPU } from "../../server/graphics.ts";
import type { CpuTime } from "./hang-timer.ts";

/** Nothing may come between the visitor and the picture, and nothing may slow the page down. */
const FLAGS = [
  ...OFFLINE,
  "--no-first-run",
  "--no-default-browser-check",
  "--noerrdialogs",
  "--deny-permission-prompts",
  // Sound is otherwise not analyzed until someone clicks.
  "--autoplay-policy=no-user-gesture-required",
  "--disable-search-engine-choice-screen",
  "--disable-component-update",
  "--disable-default-apps",
  "--disable-extensions",
  "--disable-sync",
  "--disable-breakpad",
  "--disable-hang-monitor",
  "--disable-pinch",
  "--disable-features=Translate,MediaRouter,OverscrollHistoryNavigation,CalculateNativeWinOcclusion,BatterySaverModeAvailable,WebUIOmniboxPopup,WebUIOmniboxAimPopup",
  // The system's key ring asks for a password after an automatic login.
  "--password-store=basic",
  "--use-mock-keychain",
  // A browser that is months old otherwise says so.
  "--simulate-outdated-no-au=Tue, 31 Dec 2099 23:59:59 GMT",
  "--disable-background-timer-throttling",
  "--disable-backgrounding-occluded-windows",
  "--disable-renderer-backgrounding",
  // After a few resets of the GPU, the browser would give up on it for good.
  "--disable-gpu-process-crash-limit",
  "--disable-domain-blocking-for-3d-apis",
  // Only where there is no working GPU: a slow picture is better than none.
  "--enable-unsafe-swiftshader",
  FAST_GPU,
  "--enable-precise-memory-info",
  "--disk-cache-size=33554432",
  // On Windows, Edge may otherwise start a second copy of itself and end, which closes the pipe below.
  "--edge-skip-compat-layer-relaunch",
  // The browser ends when this pipe closes, so it never outlives the command.
  "--remote-debugging-pipe",
];

export interface BrowserOptions {
  readonly executable: string;
  /** A folder of the browser's own, which is emptied first. */
  readonly profile: string;
  readonly windowed?: boolean;
  readonly flags?: readonly string[];
  /** The page may have these devices, and no others. */
  readonly inputs?: ShowInputs;
}

/** The browser's command line. It keeps its sandbox, unless it is run by root, where it cannot. */
export function browserArguments(
  { executable, profile, windowed, flags = [] }: BrowserOptions,
  url: string,
  root: boolean,
): string[] {
  // Edge's kiosk is a private window. DevTools can neither give such a window devices nor open a page in it.
  const fullscreen = /edge[^\\/]*$/i.test(executable) ? "--start-fullscreen" : "--kiosk";
  return [
    ...FLAGS,
    `--user-data-dir=${profile}`,
    ...(root ? ["--no-sandbox"] : []),
    ...(windowed ? [] : [fullscreen]),
    ...flags,
    url,
  ];
}

interface CdpMessage {
  readonly id?: number;
  readonly method?: string;
  readonly params?: { readonly targetId?: string };
  readonly result?: unknown;
}

/**
 * The show's browser. It is controlled over the DevTools pipe and does not stay attached to its page: a client
 * makes the browser keep a record of every request and message, which months would fill.
 */
export class KioskBrowser {
  /** Resolves to the last lines of its standard error. */
  readonly exited: Promise<string>;
  /** Settles once the page may have its devices. */
  permitted?: Promise<unknown>;
  alive = true;
  onCrash?: () => void;
  readonly #child: ChildProcess;
  readonly #asked = new Map<number, (result: unknown) => void>();
  #replaced = new Set<string>();
  #count = 0;

  static async launch(options: BrowserOptions, url: string): Promise<KioskBrowser> {
    // A profile that is new has no crash to offer to restore, and no months of cache.
    await rm(options.profile, { recursive: true, force: true, maxRetries: 5 }).catch(() => {});
    const browser = new KioskBrowser(
      options.executable,
      browserArguments(options, url, process.getuid?.() === 0),
    );
    browser.permitted = browser.#permit(new URL(url).origin, options.inputs);
    return browser;
  }

  private constructor(executable: string, args: readonly string[]) {
    const child = (this.#child = spawn(executable, args, {
      stdio: ["ignore", "ignore", "pipe", "pipe", "pipe"],
      detached: process.platform !== "win32",
    }));
    let [complaints, unread] = ["", ""];
    child.stderr!.on("data", (text) => (complaints = (complaints + text).slice(-2000)));
    for (const pipe of child.stdio) pipe?.on("error", () => {});
    (child.stdio[4] as Readable).setEncoding("utf8").on("data", (text: string) => {
      const messages = (unread + text).split("\0");
      unread = messages.pop()!;
      for (const message of messages) this.#handle(JSON.parse(message) as CdpMessage);
    });
    this.exited = new Promise<string>((resolve) => {
      child.on("error", ({ message }) => resolve(message));
      child.on("exit", () => resolve(complaints.trim().split("\n").slice(-3).join("\n")));
    }).finally(() => {
      this.alive = false;
      this.#killAll();
      for (const answer of this.#asked.values()) answer(undefined);
    });
    void this.#ask("Target.setDiscoverTargets", { discover: true, filter: [{ type: "page" }] });
  }

  get pid(): number | undefined {
    return this.#child.pid;
  }

  /** Opens a page in place of whatever is open, be it crashed or hung. The window stays as it is. */
  async replacePage(url: string): Promise<void> {
    const old = await this.#pages();
    this.#replaced = new Set(old);
    await this.#ask("Target.createTarget", { url });
    for (const targetId of old) void this.#ask("Target.closeTarget", { targetId });
  }

  /** The system's pointer stays in sight until it first moves over the page, so this has the page think it has. */
  async hidePointer(): Promise<void> {
    for (const targetId of await this.#pages()) {
      if (this.#replaced.has(targetId)) continue;
      const session = await this.#ask<{ sessionId: string }>("Target.attachToTarget", {
        targetId,
        flatten: true,
      });
      if (!session) continue;
      const move = this.#ask(
        "Input.dispatchMouseEvent",
        { type: "mouseMoved", x: 1, y: 1 },
        session.sessionId,
      );
      await Promise.race([move, sleep(10_000, null, { ref: false })]);
      await this.#ask("Target.detachFromTarget", session);
    }
  }

  async cpuTime(): Promise<CpuTime> {
    const answer = await this.#ask<{ processInfo: { type: string; cpuTime: number }[] }>(
      "SystemInfo.getProcessInfo",
    );
    const sum = (type: string): number =>
      (answer?.processInfo ?? []).reduce((total, each) => total + (each.type === type ? each.cpuTime : 0), 0);
    return { page: sum("renderer"), graphics: sum("GPU") };
  }

  /** Ends it at once: it holds nothing worth saving. */
  async kill(): Promise<void> {
    if (this.alive) this.#killAll();
    await this.exited;
  }

  #permit(origin: string, { sound, camera, mappings }: ShowInputs = {}): Promise<unknown> {
    // Chromium asks for all of MIDI as one permission, with system messages.
    const wanted = [
      sound && { name: "microphone" },
      camera && { name: "camera" },
      mappings && { name: "midi", sysex: true },
    ];
    return Promise.all(
      wanted.map(
        (permission) =>
          permission && this.#ask("Browser.setPermission", { origin, permission, setting: "granted" }),
      ),
    );
  }

  async #pages(): Promise<string[]> {
    const listed = await this.#ask<{ targetInfos: { targetId: string; type: string }[] }>(
      "Target.getTargets",
    );
    return listed?.targetInfos.filter(({ type }) => type === "page").map(({ targetId }) => targetId) ?? [];
  }

  #killAll(): void {
    const { pid } = this.#child;
    try {
      if (pid) process.kill(process.platform === "win32" ? pid : -pid, "SIGKILL");
    } catch {
      // They have all gone.
    }
  }

  /** Gives nothing if the browser refuses or has ended. */
  #ask<Result>(method: string, params: object = {}, sessionId?: string): Promise<Result | undefined> {
    if (!this.alive) return Promise.resolve(undefined);
    const id = (this.#count = (this.#count % 1e9) + 1);
    (this.#child.stdio[3] as Writable).write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    return new Promise((resolve) => this.#asked.set(id, resolve as (result: unknown) => void));
  }

  #handle({ id = 0, method, params, result }: CdpMessage): void {
    if (method === "Target.targetCrashed" && !this.#replaced.has(params!.targetId!)) this.onCrash?.();
    this.#asked.get(id)?.(result);
    this.#asked.delete(id);
  }
}
