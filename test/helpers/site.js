import { onTestFinished } from "vitest";
import { serve } from "../../src/server/server.ts";

/** Serves a folder as a plain web server would, and opens a path in it with every other host cut off. */
export async function openOffline(studio, root, path) {
  const { url, close } = await serve({ root });
  onTestFinished(close);
  const opened = await studio.open("about:blank", {
    viewport: { width: 240, height: 160 },
  });
  const refused = [];
  const cutOff = (route) => (refused.push(route.request().url()), route.abort());
  await opened.context.route((asked) => !asked.href.startsWith(url), cutOff);
  await opened.page.goto(url + path);
  return { page: opened.page, errors: opened.errors, refused };
}

/** Waits until a built page has drawn some frames. */
export const drawsOn = (page, frames = 5) =>
  page.waitForFunction((frames) => globalThis.somscape?.count.frames >= frames, frames, { timeout: 120_000 });
