// From saving a sketch to its first new frame in the studio: `npm run bench -- reload`.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { launchBrowser } from "../../../src/cli/browser.ts";
import { findFolder } from "../../../src/cli/folder/find.ts";
import { Folder } from "../../../src/cli/folder/folder.ts";
import { watchedRoutes } from "../../../src/cli/folder/routes.ts";
import { makeFolder } from "../../../src/cli/new.ts";
import { serve } from "../../../src/cli/server.ts";

const SAVES = 9;
const PIECES = { starter: undefined, weave: "weave" };
const root = mkdtempSync(join(tmpdir(), "somscape-bench-"));
for (const [name, from] of Object.entries(PIECES)) await makeFolder(root, { name, from });
const routes = watchedRoutes(new Folder(findFolder(root)));
const [served, browser] = await Promise.all([serve({ routes }), launchBrowser()]);

try {
  const page = await browser.newPage({ viewport: { width: 320, height: 200 } });
  page.setDefaultTimeout(120_000);
  for (const piece of Object.keys(PIECES)) {
    const file = join(root, "sketches", `${piece}.ts`);
    const text = readFileSync(file, "utf8");
    await page.goto(`${served.url}?piece=${piece}`);
    await page.locator(".meter time[datetime]").waitFor({ state: "attached" });
    // Paused, the page draws only for the edit, and WebGL in software leaves the processor to it.
    await page.keyboard.press("Space");
    const times = [];
    for (let i = 0; i <= SAVES; i++) {
      const key = `${piece}${i}`;
      const saved = Date.now();
      writeFileSync(file, text.replace("paint.background(", `globalThis.${key} ??= Date.now(); $&`));
      const drawn = await page.waitForFunction((key) => globalThis[key], key);
      times.push((await drawn.jsonValue()) - saved);
      await page.waitForTimeout(1000);
    }
    const sorted = times.slice(1).sort((a, b) => a - b);
    console.log(
      `${piece}: median ${sorted[SAVES >> 1]} ms, slowest ${sorted.at(-1)} ms, load ${loadavg()[0].toFixed(0)}`,
    );
  }
} finally {
  await Promise.all([browser.close(), served.close()]);
  rmSync(root, { recursive: true });
}
