import { chromium } from "playwright-core";
import { probeGraphics } from "../../src/render/gl/probe.ts";
import { OFFLINE } from "../../src/server/browser-process.ts";
import { LEAN } from "../../src/server/browser.ts";
import { withBestGraphics } from "../../src/server/graphics.ts";
import { BROWSER, needProgram } from "../../src/server/programs.ts";

/** A browser context with its profile in a folder, like an artist's. Playwright's usual one keeps all storage in memory. */
export const openProfile = (folder, viewport) =>
  withBestGraphics(
    {},
    (args, env) =>
      chromium.launchPersistentContext(folder, {
        executablePath: needProgram(BROWSER, "Drawing"),
        args: [...OFFLINE, LEAN, ...args],
        env,
        viewport,
      }),
    (context) => context.pages()[0].evaluate(probeGraphics),
  );

/**
 * Has Playwright stop recording a page's requests. The browser keeps every recorded body, which looks like a leak.
 * There is no public call for it.
 */
export const stopRecordingRequests = (page) =>
  // oxlint-disable-next-line no-underscore-dangle
  page._connection.toImpl(page).delegate._mainFrameSession._client.send("Network.disable");
