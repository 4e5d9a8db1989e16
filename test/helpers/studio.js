import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, onTestFinished } from "vitest";
import { launchBrowser } from "../../src/server/browser.ts";
import { serve } from "../../src/server/server.ts";
import { WorkFolder } from "../../src/server/work/work-folder.ts";
import { studioRoutes } from "../../src/studio/node/routes.ts";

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
  let root;
  /** Each profile has a work folder of its own, which a cookie names. */
  const profiles = [];
  const routes = Object.fromEntries(
    Object.keys(studioRoutes(new WorkFolder(""))).map((key) => [
      key,
      (request, ...rest) =>
        (profiles[/work=(\d+)/.exec(request.headers.cookie)?.[1]] ?? profiles[0])[key](request, ...rest),
    ]),
  );
  const addProfile = (work) => profiles.push(studioRoutes(new WorkFolder(work))) - 1;
  const studio = {
    /**
     * Opens a path or a whole URL in a fresh profile, closed when the test ends. `init` is a function to run
     * in the page before its own scripts. `work` is the work folder, by default a new one, and `output` has output
     * settings to store in it. The other options are those of Playwright's `newContext`.
     */
    async open(path = "", { init, work = mkdtempSync(join(root, "work-")), output = {}, ...options } = {}) {
      const context = await studio.browser.newContext({ viewport: { width: 640, height: 400 }, ...options });
      onTestFinished(() => context.close());
      for (const [key, value] of Object.entries(output)) {
        mkdirSync(join(work, "settings"), { recursive: true });
        writeFileSync(join(work, "settings", `output.${key}.json`), JSON.stringify(value));
      }
      await context.addCookies([{ name: "work", value: String(addProfile(work)), url: studio.url }]);
      const url = new URL(path, studio.url);
      const watched = watch(context, url.origin);
      if (init) await context.addInitScript(init);
      const page = await context.newPage();
      await page.goto(url.href);
      return { page, context, work, ...watched };
    },
  };
  beforeAll(async () => {
    root = mkdtempSync(join(tmpdir(), "somscape-test-"));
    addProfile(join(root, "work"));
    const [served, browser] = await Promise.all([
      serve({ ...serving, routes: { ...routes, ...serving.routes } }),
      launchBrowser({ args }),
    ]);
    Object.assign(studio, { url: served.url, served, browser });
  });
  afterAll(async () => {
    await Promise.all([studio.browser?.close(), studio.served?.close()]);
    rmSync(root, { recursive: true, force: true, maxRetries: 3 });
  });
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
