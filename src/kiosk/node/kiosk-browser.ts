import { setTimeout as sleep } from "node:timers/promises";
import type { ShowInputs } from "../lineup.ts";
import { BrowserProcess, removeProfile, UNATTENDED } from "../../server/browser-process.ts";
import { FAST_GPU } from "../../server/graphics.ts";
import type { CpuTime } from "./hang-timer.ts";

/** Nothing may come between the visitor and the picture. */
const FLAGS = [
  ...UNATTENDED,
  "--noerrdialogs",
  "--deny-permission-prompts",
  // Sound is otherwise not analyzed until someone clicks.
  "--autoplay-policy=no-user-gesture-required",
  "--disable-pinch",
  "--disable-features=Translate,MediaRouter,OverscrollHistoryNavigation,CalculateNativeWinOcclusion,BatterySaverModeAvailable,WebUIOmniboxPopup,WebUIOmniboxAimPopup",
  // A browser that is months old otherwise says so.
  "--simulate-outdated-no-au=Tue, 31 Dec 2099 23:59:59 GMT",
  // After a few resets of the GPU, the browser would give up on it for good.
  "--disable-gpu-process-crash-limit",
  "--disable-domain-blocking-for-3d-apis",
  FAST_GPU,
  "--enable-precise-memory-info",
  "--disk-cache-size=33554432",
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

/** The show's browser. It does not stay attached to its page, whose record of requests would grow for months. */
export class KioskBrowser extends BrowserProcess {
  /** Settles once the page may have its devices. */
  permitted?: Promise<unknown>;
  onCrash?: () => void;
  #replaced = new Set<string>();

  static async launch(options: BrowserOptions, url: string): Promise<KioskBrowser> {
    // A profile that is new has no crash to offer to restore, and no months of cache.
    await removeProfile(options.profile);
    const browser = new KioskBrowser(
      options.executable,
      browserArguments(options, url, process.getuid?.() === 0),
    );
    browser.permitted = browser.#permit(new URL(url).origin, options.inputs);
    return browser;
  }

  private constructor(executable: string, args: readonly string[]) {
    super(executable, args);
    this.onEvent = ({ method, params }) => {
      if (method === "Target.targetCrashed" && !this.#replaced.has(params!.targetId!)) this.onCrash?.();
    };
    void this.ask("Target.setDiscoverTargets", { discover: true, filter: [{ type: "page" }] });
  }

  /** Opens a page in place of whatever is open, be it crashed or hung. The window stays as it is. */
  async replacePage(url: string): Promise<void> {
    const old = await this.#pages();
    this.#replaced = new Set(old);
    await this.ask("Target.createTarget", { url });
    for (const targetId of old) void this.ask("Target.closeTarget", { targetId });
  }

  /** The system's pointer stays in sight until it first moves over the page, so this has the page think it has. */
  async hidePointer(): Promise<void> {
    for (const targetId of await this.#pages()) {
      if (this.#replaced.has(targetId)) continue;
      const session = await this.ask<{ sessionId: string }>("Target.attachToTarget", {
        targetId,
        flatten: true,
      });
      if (!session) continue;
      const move = this.ask(
        "Input.dispatchMouseEvent",
        { type: "mouseMoved", x: 1, y: 1 },
        session.sessionId,
      );
      await Promise.race([move, sleep(10_000, null, { ref: false })]);
      await this.ask("Target.detachFromTarget", session);
    }
  }

  async cpuTime(): Promise<CpuTime> {
    const answer = await this.ask<{ processInfo: { type: string; cpuTime: number }[] }>(
      "SystemInfo.getProcessInfo",
    );
    const sum = (type: string): number =>
      (answer?.processInfo ?? []).reduce((total, each) => total + (each.type === type ? each.cpuTime : 0), 0);
    return { page: sum("renderer"), graphics: sum("GPU") };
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
          permission && this.ask("Browser.setPermission", { origin, permission, setting: "granted" }),
      ),
    );
  }

  async #pages(): Promise<string[]> {
    const listed = await this.ask<{ targetInfos: { targetId: string; type: string }[] }>("Target.getTargets");
    return listed?.targetInfos.filter(({ type }) => type === "page").map(({ targetId }) => targetId) ?? [];
  }
}
