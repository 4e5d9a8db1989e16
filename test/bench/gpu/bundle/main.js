// What the GPU bundle runs: the conformance check, and then the benchmark. It needs no browser.
import "./canvas.js";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { sketches } from "../../../../sketches/index.ts";
import * as somscape from "../../../../src/index.ts";
import { Run } from "../../../../src/sketch/run/run.ts";
import { createScene } from "../../../../src/sketch/run/scene.ts";
import { withBmuLog } from "../../../../src/som/bmu-log.ts";
import { openGpu } from "../../../../src/som/gpu/index.ts";
import { pixelRows } from "../../../../src/som/pixels.ts";
import { CONFORMANCE } from "../../../som/conformance.js";
import { figure, reportMaps } from "../report.js";

const { create, globals } = createRequire(import.meta.url)("./dawn.node");
Object.assign(globalThis, globals);
Object.defineProperty(globalThis, "navigator", { value: { gpu: create(["backend=vulkan"]) } });

const media = new URL("media/", import.meta.url);
const library = new Map(
  readdirSync(media).map((name) => {
    const id = name.slice(0, -".png".length);
    return [id, { id, name, kind: "picture", bytes: new Uint8Array(readFileSync(new URL(name, media))) }];
  }),
);
const startRun = (settings) => new Run(createScene(sketches, settings), sketches, library);
// The checks and the benchmark are written for a page.
globalThis.window = { somscape, openGpu, pixelRows, withBmuLog, startRun };
const page = { evaluate: async (run, given) => run(given) };

const gpu = await openGpu().catch(() => {
  console.error(
    "Vulkan has no adapter that Dawn can use. Install the card's Vulkan driver, which a driver for CUDA alone lacks.",
  );
  console.error("VK_LOADER_DEBUG=error,driver shows what was looked for.");
  process.exit(1);
});
const software = gpu.software || /llvmpipe|swiftshader/i.test(gpu.name);

let failed = 0;
for (const [name, check] of CONFORMANCE)
  await check(page).catch(({ message }) => console.log(`FAIL ${++failed}: ${name}\n  ${message}`));
console.log(
  `Conformance on ${gpu.name}: ${CONFORMANCE.length - failed} of ${CONFORMANCE.length} checks pass.\n`,
);

/** Ticks a second of a piece while hot and when cold. */
async function measureTicks(settings, ticks) {
  const run = startRun(settings);
  if (run.fallback) throw new Error(run.fallback);
  const rates = [];
  for (const second of [1, 13]) {
    run.seek(60 * second);
    await gpu.done();
    const start = performance.now();
    for (let tick = 0; tick < ticks; tick++) run.step();
    await gpu.done();
    rates.push((1000 * ticks) / (performance.now() - start));
  }
  return rates;
}

if (!process.argv.includes("check")) {
  await reportMaps(page, { name: gpu.name, software });
  console.log("\nFine presets with no drawing, ticks a second when hot and when cold");
  for (const [piece, { presets = {} }] of sketches) {
    for (const preset of Object.keys(presets).filter((key) => presets[key].fine)) {
      const rates = await measureTicks(
        { piece, preset, ...(software && { fineness: 32 }) },
        software ? 1 : 120,
      );
      console.log(
        `${piece} ${preset}: ${software ? "ran, at a fineness of 32" : rates.map(figure).join(", ")}`,
      );
    }
  }
}
// A lost device hands its work to the CPU, so nothing above would be the GPU's.
if (gpu.losses > 0) console.log(`FAIL: the device was lost ${gpu.losses} times.`);
// Dawn keeps Node running.
process.exit(failed + gpu.losses > 0 ? 1 : 0);
