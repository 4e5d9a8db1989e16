// From saving a sketch to its first new frame in the studio: `npm run bench -- reload`.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { launchBrowser } from "../../../src/server/browser.ts";
import { findFolder } from "../../../src/server/folder/find.ts";
import { Folder } from "../../../src/server/folder/folder.ts";
import { watchedRoutes } from "../../../src/server/folder/routes.ts";
import { startFolder } from "../../../src/server/folder/new.ts";
import { serve } from "../../../src/server/server.ts";

const SAVES = 9;
const PIECES = { starter: undefined, weave: "weave" };
const root = mkdtempSync(join(tmpdir(), "somscape-bench-"));
for (const [name, from] of Object.entries(PIECES)) await startFolder(root, { name, from });
const routes = watchedRoutes(new Folder(findFolder(root)));
const [served, browser] = await Promise.all([serve({ routes }), launchBrowser()]);

try {
  const system = await browser.newBrowserCDPSession();
  /** Processor milliseconds so far, of the server and the whole browser. A busy machine stretches these less. */
  async function work() {
    const { user, system: kernel } = process.cpuUsage();
    const { processInfo } = await system.send("SystemInfo.getProcessInfo");
    return processInfo.reduce((sum, { cpuTime }) => sum + 1000 * cpuTime, (user + kernel) / 1000);
  }
  const page = await browser.newPage({ viewport: { width: 320, height: 200 } });
  page.setDefaultTimeout(120_000);
  for (const piece of Object.keys(PIECES)) {
    const file = join(root, "sketches", `${piece}.${PIECES[piece] ? "ts" : "js"}`);
    const text = readFileSync(file, "utf8");
    await page.goto(`${served.url}?piece=${piece}`);
    await page.locator(".meter time[datetime]").waitFor({ state: "attached" });
    // Paused, the page draws only for the edit, and WebGL in software leaves the processor to it.
    await page.keyboard.press("Space");
    const [times, works] = [[], []];
    for (let i = 0; i <= SAVES; i++) {
      const key = `${piece}${i}`;
      const before = await work();
      const saved = Date.now();
      writeFileSync(file, text.replace(/(paint\.)?background\(/, `top.${key} ??= Date.now(); $&`));
      const drawn = await page.waitForFunction((key) => globalThis[key], key);
      times.push((await drawn.jsonValue()) - saved);
      works.push((await work()) - before);
      await page.waitForTimeout(1000);
    }
    const median = (list) => Math.round(list.slice(1).sort((a, b) => a - b)[SAVES >> 1]);
    const slowest = Math.max(...times.slice(1));
    console.log(
      `${piece}: ${median(times)} ms (slowest ${slowest}), processor ${median(works)} ms, load ${loadavg()[0].toFixed(0)}`,
    );
  }
} finally {
  await Promise.all([browser.close(), served.close()]);
  rmSync(root, { recursive: true });
}
