import type { Browser, LaunchOptions } from "playwright-core";
import { BROWSER, needProgram } from "./programs.ts";

/** With these the browser can reach nothing but this machine. */
export const OFFLINE = [
  "--disable-background-networking",
  "--disable-quic",
  "--no-proxy-server",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
];

/** On Windows, the browser takes a laptop's slower GPU whatever a page asks for. */
export const FAST_GPU = "--force_high_performance_gpu";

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

/** Starts the installed Chrome, Chromium or Edge: headless and offline, unless `options` say otherwise. */
export async function launchBrowser({ args = [], ...options }: LaunchOptions = {}): Promise<Browser> {
  const executablePath = needProgram(BROWSER, "Drawing");
  // Loading it takes half a second, which a mistyped flag should not wait for.
  const { chromium } = await import("playwright-core");
  const launch = (chromiumSandbox: boolean): Promise<Browser> =>
    chromium.launch({ executablePath, args: [...OFFLINE, ...args], chromiumSandbox, ...options });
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
