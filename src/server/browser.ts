import { setTimeout as sleep } from "node:timers/promises";
import type { Browser, LaunchOptions } from "playwright-core";
import {
  choosesGraphics,
  type Graphics,
  type GraphicsKind,
  graphicsSetups,
  kindOfGraphics,
  probeGraphics,
} from "./graphics.ts";
import { BROWSER, needProgram } from "./programs.ts";

/** With these the browser can reach nothing but this machine. */
export const OFFLINE = [
  "--disable-background-networking",
  "--disable-quic",
  "--no-proxy-server",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
];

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
const LEAN = `--disable-features=${[
  "WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess",
  "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,PaintHolding,ThirdPartyStoragePartitioning",
  "SuppressFullscreenFromUnfocusedView,HttpsUpgrades,LensOverlay,MediaRouter,OptimizationHints,AimEnabled",
  "NetworkTimeServiceQuerying,PreconnectToSearch,TcpPortRandomizationWin",
  "msForceBrowserSignIn,msEdgeUpdateLaunchServicesPreferredVersion",
].join()}`;

/** The browser starts, but cannot draw as it was asked to. */
export class NoGraphics extends Error {}

/** A faulty driver can hang instead of failing. */
const PROBE_MS = 60_000;

async function start({ args = [], ...options }: LaunchOptions): Promise<Browser> {
  const executablePath = needProgram(BROWSER, "Drawing");
  // Loading it takes half a second, which a mistyped flag should not wait for.
  const { chromium } = await import("playwright-core");
  const launch = (chromiumSandbox: boolean): Promise<Browser> =>
    chromium.launch({ executablePath, args: [...OFFLINE, LEAN, ...args], chromiumSandbox, ...options });
  // The sandbox stands between a picture's decoder and the machine, but root and most containers cannot have it.
  const launching = process.getuid?.() === 0 ? launch(false) : launch(true).catch(() => launch(false));
  return launching.catch((cause: Error) => {
    const [reason] = cause.message.split("\n");
    throw new Error(
      `${executablePath} did not start (${reason}). Set ${BROWSER.setting} to another browser.`,
      { cause },
    );
  });
}

async function probe(browser: Browser): Promise<Graphics | undefined> {
  const page = await browser.newPage();
  const name = await page.evaluate(probeGraphics);
  await page.close();
  return name === undefined ? undefined : { kind: kindOfGraphics(name), name };
}

/**
 * Starts the installed Chrome, Chromium or Edge, headless and offline unless `options` say otherwise. It uses the
 * fastest graphics that draw correctly, or only graphics of the given `kind`.
 */
export async function launchBrowser({
  kind,
  args = [],
  ...options
}: LaunchOptions & { kind?: GraphicsKind } = {}): Promise<Browser & { graphics: Graphics }> {
  for (const setup of graphicsSetups(args)) {
    if (kind && setup.kind && setup.kind !== kind) continue;
    const env = { ...process.env, ...setup.env };
    const browser = await start({ ...options, env, args: [...setup.args, ...args] });
    const probing = probe(browser).catch(() => undefined);
    const graphics = await Promise.race([probing, sleep(PROBE_MS, undefined, { ref: false })]);
    if (graphics && graphics.kind === (kind ?? setup.kind ?? graphics.kind))
      return Object.assign(browser, { graphics });
    await browser.close();
  }
  const how = kind ? ` using ${kind}, as the rest of this film does` : "";
  const advice = args.some(choosesGraphics)
    ? "Check its flags"
    : `Update it, or set ${BROWSER.setting} to another`;
  throw new NoGraphics(`The browser cannot draw with WebGL 2${how}. ${advice}.`);
}

/** Calls one of a page's methods, by its name. */
export type PageCall<Api extends Record<keyof Api, (...args: never[]) => unknown>> = <
  Method extends keyof Api,
>(
  method: Method,
  ...args: Parameters<Api[Method]>
) => Promise<Awaited<ReturnType<Api[Method]>>>;
