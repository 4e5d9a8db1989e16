import { afterAll, beforeAll, onTestFinished } from "vitest";
import { launchBrowser } from "../../src/server/browser.ts";
import { serve } from "../../src/server/server.ts";

/**
 * Gives a test file one browser and one server of the built pages. `args` are browser flags; `root` and
 * `routes` go to the server.
 *
 *     const studio = useStudio();
 *     test("…", async () => {
 *       const { page, errors, foreign } = await studio.open("?piece=weave");
 *     });
 */
export function useStudio({ args, ...serving } = {}) {
  const studio = {
    /**
     * Opens a path or a whole URL in a fresh profile, closed when the test ends. `init` is a function to run
     * in the page before its own scripts; the other options are those of Playwright's `newContext`.
     */
    async open(path = "", { init, ...options } = {}) {
      const context = await studio.browser.newContext({ viewport: { width: 640, height: 400 }, ...options });
      onTestFinished(() => context.close());
      const url = new URL(path, studio.url);
      const watched = watch(context, url.origin);
      if (init) await context.addInitScript(init);
      const page = await context.newPage();
      await page.goto(url.href);
      return { page, context, ...watched };
    },
  };
  beforeAll(async () => {
    const [served, browser] = await Promise.all([serve(serving), launchBrowser({ args })]);
    Object.assign(studio, { url: served.url, served, browser });
  });
  afterAll(() => Promise.all([studio.browser?.close(), studio.served?.close()]));
  return studio;
}

/** Lists that fill as the pages run: `errors` thrown or logged, and `foreign` URLs asked of any other host. */
function watch(context, origin) {
  const errors = [];
  const foreign = [];
  context.on("weberror", (event) => errors.push(event.error().message));
  context.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  context.on("request", (request) => {
    const url = new URL(request.url());
    if (url.protocol.startsWith("http") && url.origin !== origin) foreign.push(url.href);
  });
  return { errors, foreign };
}
