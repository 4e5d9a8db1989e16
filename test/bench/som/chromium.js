import { launchBrowser } from "../../../src/server/browser.ts";
import { PACKAGE_ROOT, serve } from "../../../src/server/server.ts";

// A string, because Vite would rewrite the imports in a function.
const LOAD = `(async () => {
  const { Som } = await import("/dist/som.js");
  const { prepare, workloads } = await import("/test/bench/som/workloads.js");
  const bytes = new Uint8Array(await (await fetch("/photo")).arrayBuffer());
  const { main, others } = workloads(Som, Float32Array.from(bytes, (byte) => byte / 255));
  globalThis.bench = { makers: { ...main, ...others }, prepare: (job) => prepare(Som, job) };
})()`;

/** Each named workload's samples per second of the page's thread time. */
export async function measureInChromium(names, photo, runs) {
  const routes = {
    "GET /": (_request, response) => void response.writeHead(200, { "content-type": "text/html" }).end(),
    "GET /photo": (_request, response) => void response.end(photo),
  };
  const browser = await launchBrowser();
  const served = await serve({ root: PACKAGE_ROOT, routes });
  try {
    const page = await browser.newPage();
    await page.goto(served.url);
    await page.evaluate(LOAD);
    const session = await page.context().newCDPSession(page);
    await session.send("Performance.enable");
    const threadTime = async () =>
      (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ThreadTime").value;

    const rates = {};
    for (const name of names) {
      const samples = await page.evaluate((name) => (bench.job = bench.makers[name]()).samples, name);
      for (let i = 0; i < runs; i++) {
        await page.evaluate(() => void (bench.call = bench.prepare(bench.job)));
        const start = await threadTime();
        await page.evaluate(() => void bench.call());
        rates[name] = Math.max(rates[name] ?? 0, samples / ((await threadTime()) - start));
      }
    }
    return rates;
  } finally {
    await browser.close();
    await served.close();
  }
}
