// The GPU back end beside the CPU's, and beside PyTorch on the same card: `npm run bench -- gpu`.
// With no GPU it runs once, small, on the software adapter, which checks the benchmark and measures no GPU.
import { execFileSync, spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { sketches } from "../../../sketches/index.ts";
import { launchBrowser, WEBGPU } from "../../../src/server/browser.ts";
import { serve } from "../../../src/server/server.ts";
import { buildPage } from "../../helpers/build-page.js";
import { measureMap, measurePiece } from "./page.js";

const PYTHON = process.env.SOMSCAPE_PYTHON ?? "python3";
const SIZES = [
  [256, 256],
  [1024, 1024],
  [1920, 1080],
];
const FIND_CARD =
  "import torch; print('cuda' if torch.cuda.is_available() else 'mps' if torch.backends.mps.is_available() else 'cpu')";

const figure = (value) => value.toLocaleString("en-US", { maximumSignificantDigits: 3 });
const percent = (share) => `${(100 * share).toFixed(2)}%`;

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
  console.log(software ? `NO GPU: ${name} runs in software. No time below is a GPU's.` : `GPU: ${name}`);
  const card = spawnSync(PYTHON, ["-c", FIND_CARD], { encoding: "utf8" }).stdout?.trim();
  const withTorch = card && (software || card !== "cpu");
  if (!withTorch)
    console.log("Skipped PyTorch: install it for this card with python3, or set SOMSCAPE_PYTHON.");
  const batch = { rows: software ? 16_384 : 262_144, radius: 8 };
  const script = fileURLToPath(new URL("torch_som.py", import.meta.url));

  for (const [width, height] of software && !process.argv.includes("all") ? SIZES.slice(0, 1) : SIZES) {
    const { rates, training, drawing } = await page.evaluate(measureMap, { width, height, batch });
    const given = [card, width, height, 5, batch.rows, batch.radius].map(String);
    if (withTorch) rates.batch.torch = Number(execFileSync(PYTHON, [script, ...given], { encoding: "utf8" }));
    console.log(`\n${width}×${height}×5, rows a second`);
    const table = Object.entries(rates).map(([work, { cpu, gpu, torch }]) => [
      work,
      {
        "our CPU": figure(cpu),
        [software ? "software adapter" : "our GPU"]: figure(gpu),
        ...(torch && { [`PyTorch (${card})`]: figure(torch) }),
        ...(!software && { "× CPU": figure(gpu / cpu), ...(torch && { "× PyTorch": figure(gpu / torch) }) }),
      },
    ]);
    console.table(Object.fromEntries(table));
    for (const [use, { exact, farther }] of Object.entries({ training, drawing }))
      console.log(
        `The search for ${use} finds the BMU for ${percent(exact)} of rows, and is ${percent(farther)} farther on average.`,
      );
  }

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
