// The GPU back end beside the CPU's, and beside PyTorch on the same card: `npm run bench -- gpu`.
// With no GPU it runs once, small, on the software adapter, which checks the benchmark and measures no GPU.
import { sketches } from "../../../sketches/index.ts";
import { launchBrowser, WEBGPU } from "../../../src/server/browser.ts";
import { serve } from "../../../src/server/server.ts";
import { buildPage } from "../../helpers/build-page.js";
import { measurePiece } from "./page.js";
import { figure, reportMaps } from "./report.js";

async function openAdapter(url) {
  for (const args of [[], WEBGPU.hardware, WEBGPU.software]) {
    const browser = await launchBrowser({ args }).catch(() => {});
    if (!browser) continue;
    const page = await browser.newPage();
    await page.goto(url);
    const adapter = await page.evaluate(() =>
      window.openGpu().then(
        ({ name, software }) => ({ name, software }),
        () => undefined,
      ),
    );
    if (adapter) return { browser, page, ...adapter };
    await browser.close();
  }
  throw new Error("This browser has no WebGPU, not even in software.");
}

const served = await serve({ root: await buildPage("test/fixtures/stage") });
const { browser, page, name, software } = await openAdapter(served.url);
try {
  await reportMaps(page, { name, software });
  console.log("\nFine presets at 1080p, frames a second when hot and when cold");
  for (const [piece, { presets = {} }] of sketches) {
    for (const preset of Object.keys(presets).filter((key) => presets[key].fine)) {
      const size = software ? { fineness: 32, frames: 1 } : { frames: 120 };
      const rates = await page.evaluate(measurePiece, { piece, preset, ...size });
      console.log(
        `${piece} ${preset}: ${software ? "ran, at a fineness of 32" : rates.map(figure).join(", ")}`,
      );
    }
  }
} finally {
  await Promise.all([browser.close(), served.close()]);
}
