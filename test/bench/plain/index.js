// A plain p5 sketch's frame rate as a piece and in a bare page: `npm run bench -- plain [NAME…]`.
// The window has the canvas's size, so that both draw the same pixels.
import { loadavg } from "node:os";
import { basename } from "node:path";
import { launchBrowser } from "../../../src/server/browser.ts";
import { bundleSketch } from "../../../src/server/folder/bundle.ts";
import { folderRoutes } from "../../../src/server/folder/routes.ts";
import { PACKAGE_ROOT, serve } from "../../../src/server/server.ts";
import { openInStock, SAMPLES } from "../../helpers/plain.js";

const [WARM_UP, SPAN] = [400, 1000];
/** The samples keep up with any screen, so this one is there to be limited by its own work. */
const HEAVY = "test/fixtures/plain/heavy/sketch.js";
const only = process.argv.slice(2);
// `structure` draws only when it is clicked, and `data` reaches the end of its table in a few frames.
const files = [...SAMPLES.filter((file) => !/structure|data/.test(basename(file))), HEAVY].filter(
  (file) => only.length === 0 || only.some((name) => file.includes(name)),
);

const pieces = await Promise.all(
  files.map(async (file, i) => ({
    id: `p${i}`,
    file,
    bundle: await bundleSketch(PACKAGE_ROOT, file, () => {}),
  })),
);
const [served, browser] = await Promise.all([
  serve({ routes: folderRoutes(() => ({ pieces, media: [] })) }),
  launchBrowser(),
]);

/** Counts the frames that p5 draws in any of a page's frames, from the first one on. */
function countFrames() {
  const count = (_p5, _methods, hooks) => (hooks.postdraw = () => void (top.drawn = (top.drawn ?? 0) + 1));
  document.addEventListener("load", () => window.p5?.registerAddon?.(count), true);
}

const system = await browser.newBrowserCDPSession();

/** Frames a second, and the whole browser's processor milliseconds for each, which a busy machine stretches less. */
async function rateOf(page, span) {
  await page.waitForFunction(() => window.drawn > 0);
  const marks = [];
  for (const wait of [WARM_UP, span]) {
    await page.waitForTimeout(wait);
    const [frames, time] = await page.evaluate(() => [window.drawn, performance.now()]);
    const { processInfo } = await system.send("SystemInfo.getProcessInfo");
    marks.push([frames, time, processInfo.reduce((sum, { cpuTime }) => sum + 1000 * cpuTime, 0)]);
  }
  const [frames, time, work] = marks[1].map((mark, i) => mark - marks[0][i]);
  return { rate: (1000 * frames) / time, work: work / frames };
}

try {
  const [bare, studio] = [await browser.newPage(), await browser.newPage()];
  for (const page of [bare, studio]) await page.addInitScript(countFrames);
  const shares = [];
  for (const { id, file } of pieces) {
    const size = file === HEAVY ? { width: 800, height: 600 } : { width: 120, height: 80 };
    const span = file === HEAVY ? 8 * SPAN : SPAN;
    for (const page of [bare, studio]) await page.setViewportSize(size);
    await openInStock(bare, file);
    const stock = await rateOf(bare, span);
    await bare.goto("about:blank");
    await studio.goto(`${served.url}?piece=${id}`);
    await studio.locator(".dock").waitFor({ state: "attached" });
    await studio.keyboard.press("h");
    const piece = await rateOf(studio, span);
    await studio.goto("about:blank");
    shares.push(piece.rate / stock.rate);
    const name = basename(file.replace(/\/(index\.html|sketch\.js)$/, ""), ".js");
    const [was, now] = [stock, piece].map(
      ({ rate, work }) => `${rate.toFixed(1)} frames/s (processor ${work.toFixed(1)} ms)`,
    );
    console.log(`${name.padEnd(12)} stock ${was}, piece ${now}: ${Math.round(100 * shares.at(-1))}%`);
  }
  shares.sort((a, b) => a - b);
  const [least, median] = [shares[0], shares[shares.length >> 1]].map((share) => Math.round(100 * share));
  console.log(`Least ${least}%, median ${median}%, load ${loadavg()[0].toFixed(0)}`);
} finally {
  await Promise.all([browser.close(), served.close()]);
}
