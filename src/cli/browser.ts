import type { Browser, LaunchOptions } from "playwright-core";
import { BROWSER, needProgram } from "./programs.ts";

/** With these the browser can reach nothing but this machine. */
export const OFFLINE = [
  "--disable-background-networking",
  "--disable-quic",
  "--no-proxy-server",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
];

/** Starts the installed Chrome, Chromium or Edge: headless and offline, unless `options` say otherwise. */
export async function launchBrowser({ args = [], ...options }: LaunchOptions = {}): Promise<Browser> {
  const executablePath = needProgram(BROWSER, "Drawing");
  // Loading it takes half a second, which a mistyped flag should not wait for.
  const { chromium } = await import("playwright-core");
  try {
    return await chromium.launch({ executablePath, args: [...OFFLINE, ...args], ...options });
  } catch (error) {
    const [cause] = (error as Error).message.split("\n");
    throw new Error(
      `${executablePath} did not start (${cause}). Set ${BROWSER.setting} to another browser.`,
      {
        cause: error,
      },
    );
  }
}
