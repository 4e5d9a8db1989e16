import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Browser, LaunchOptions } from "playwright-core";
import { probeGraphics } from "../render/gl/probe.ts";
import { BrowserProcess, OFFLINE, removeProfile, UNATTENDED } from "./browser-process.ts";
import { type Graphics, type GraphicsKind, withBestGraphics } from "./graphics.ts";
import { BROWSER, needProgram } from "./programs.ts";

/** Flags under which a headless browser may find WebGPU: a graphics card on Linux, and an emulation anywhere. */
export const WEBGPU = {
  hardware: ["--enable-unsafe-webgpu", "--enable-features=Vulkan", "--use-angle=vulkan"],
  software: [
    "--enable-unsafe-webgpu",
    "--enable-features=Vulkan",
    "--use-vulkan=swiftshader",
    "--use-webgpu-adapter=swiftshader",
    "--use-angle=swiftshader",
  ],
};

/**
 * Each window would load the address bar's popups, which takes longer than loading our page. This flag replaces
 * Playwright's own, so it repeats those of its features that a page on this machine can meet.
 */
export const LEAN = `--disable-features=${[
  "WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess",
  "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,PaintHolding,ThirdPartyStoragePartitioning",
  "SuppressFullscreenFromUnfocusedView,HttpsUpgrades,LensOverlay,MediaRouter,OptimizationHints,AimEnabled",
  "NetworkTimeServiceQuerying,PreconnectToSearch,TcpPortRandomizationWin",
  "msForceBrowserSignIn,msEdgeUpdateLaunchServicesPreferredVersion",
].join()}`;

const HEADLESS = [
  ...UNATTENDED,
  LEAN,
  "--headless",
  "--no-startup-window",
  "--mute-audio",
  "--force-color-profile=srgb",
  "--disable-field-trial-config",
  "--disable-component-extensions-with-background-pages",
  // A container's /dev/shm is too small for large frames.
  "--disable-dev-shm-usage",
];

/** How long a browser may take to start. */
const START_MS = 60_000;

/** The sandbox stands between a picture's decoder and the machine, but root and most containers cannot have it. */
async function trySandbox<Started>(
  start: (executable: string, sandbox: boolean) => Promise<Started>,
): Promise<Started> {
  const executable = needProgram(BROWSER, "Drawing");
  const without = (): Promise<Started> => start(executable, false);
  return (process.getuid?.() === 0 ? without() : start(executable, true).catch(without)).catch(
    (cause: Error) => {
      const [reason] = cause.message.split("\n");
      throw new Error(`${executable} did not start (${reason}). Set ${BROWSER.setting} to another browser.`, {
        cause,
      });
    },
  );
}

/** A browser with one page, which takes its orders from the server that it came from. */
export interface HeadlessBrowser {
  readonly exited: Promise<unknown>;
  close(): Promise<void>;
}

/** Opens an address in the installed Chrome, Chromium or Edge, headless and offline. */
export function openHeadless(
  url: string,
  args: readonly string[],
  env: NodeJS.ProcessEnv,
): Promise<HeadlessBrowser> {
  return trySandbox(async (executable, sandbox) => {
    const profile = await mkdtemp(join(tmpdir(), "somscape-browser-"));
    const flags = [...HEADLESS, `--user-data-dir=${profile}`, ...(sandbox ? [] : ["--no-sandbox"]), ...args];
    const browser = new BrowserProcess(executable, flags, env);
    async function close(): Promise<void> {
      // Asked to close, it would first save a profile that nobody wants.
      await browser.kill();
      await removeProfile(profile);
    }
    // The address holds a secret, which other users could read on a command line.
    const opening = browser.ask("Target.createTarget", { url });
    if (await Promise.race([opening, sleep(START_MS, undefined, { ref: false })]))
      return { exited: browser.exited, close };
    await close();
    throw new Error((await browser.exited) || "it opened no page");
  });
}

/** Starts that browser under Playwright, with the fastest graphics that draw correctly or only those of one `kind`. */
export async function launchBrowser({
  kind,
  args,
  ...options
}: LaunchOptions & { kind?: GraphicsKind } = {}): Promise<Browser & { graphics: Graphics }> {
  const start = (flags: string[], env: NodeJS.ProcessEnv): Promise<Browser> =>
    trySandbox(async (executablePath, chromiumSandbox) => {
      // Loading it takes half a second, which other commands should not wait for.
      const { chromium } = await import("playwright-core");
      return chromium.launch({
        executablePath,
        args: [...OFFLINE, LEAN, ...flags],
        chromiumSandbox,
        env,
        ...options,
      });
    });
  return withBestGraphics({ kind, args }, start, async (browser) => {
    const page = await browser.newPage();
    const name = await page.evaluate(probeGraphics);
    await page.close();
    return name;
  });
}

/** Calls one of a page's methods, by its name. */
export type PageCall<Api extends Record<keyof Api, (...args: never[]) => unknown>> = <
  Method extends keyof Api,
>(
  method: Method,
  ...args: Parameters<Api[Method]>
) => Promise<Awaited<ReturnType<Api[Method]>>>;
