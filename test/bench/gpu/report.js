import { execFileSync, spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { measureMap } from "./page.js";

const PYTHON = process.env.SOMSCAPE_PYTHON ?? "python3";
const SIZES = [
  [256, 256],
  [1024, 1024],
  [1920, 1080],
];
const FIND_CARD =
  "import torch; print('cuda' if torch.cuda.is_available() else 'mps' if torch.backends.mps.is_available() else 'cpu')";

export const figure = (value) => value.toLocaleString("en-US", { maximumSignificantDigits: 3 });
const percent = (share) => `${(100 * share).toFixed(2)}%`;

/** Prints how fast each back end and PyTorch train and search. `page` is anything with a page's `evaluate`. */
export async function reportMaps(page, { name, software }) {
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
}
