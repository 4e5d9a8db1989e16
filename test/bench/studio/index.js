// The studio's start-up, from a warm cache to the first frame: `npm run bench -- studio`.
import { launchBrowser } from "../../../src/cli/browser.ts";
import { serve } from "../../../src/cli/server.ts";

const VISITS = 7;
const [served, browser] = await Promise.all([serve(), launchBrowser()]);

try {
  const system = await browser.newBrowserCDPSession();
  /** Processor seconds so far, by kind of process. A busy machine stretches these less than it does the clock. */
  async function processorTime() {
    const sums = { renderer: 0, GPU: 0 };
    for (const { type, cpuTime } of (await system.send("SystemInfo.getProcessInfo")).processInfo) {
      if (type in sums) sums[type] += cpuTime;
    }
    return sums;
  }

  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  await page.addInitScript(() => {
    // The page is held at its first frame, so that no later one is counted.
    window.firstFrame = new Promise((resolve) => {
      new MutationObserver(() => {
        if (!document.querySelector(".meter time[datetime]")) return;
        window.requestAnimationFrame = () => 0;
        resolve(performance.now());
      }).observe(document, { subtree: true, childList: true });
    });
  });
  const visits = [];
  for (let seed = 0; seed <= VISITS; seed++) {
    const before = await processorTime();
    await page.goto(`${served.url}?seed=${seed}`);
    const clock = await page.evaluate(() => window.firstFrame);
    const after = await processorTime();
    if (seed > 0)
      visits.push({
        clock,
        page: 1000 * (after.renderer - before.renderer),
        graphics: 1000 * (after.GPU - before.GPU),
      });
  }
  for (const key of ["clock", "page", "graphics"]) {
    const median = visits.map((visit) => visit[key]).sort((a, b) => a - b)[VISITS >> 1];
    console.log(`${key}: ${Math.round(median)} ms`);
  }
} finally {
  await Promise.all([browser.close(), served.close()]);
}
