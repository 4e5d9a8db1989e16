// CPU time and peak memory of `train` and `classify` as a table grows. Run `npm run build` first.

import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const CLI = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));
const REPORT = 'process.on("exit", () => console.error(JSON.stringify(process.resourceUsage())))';

/** Eight columns in five blurred groups, and the group's name. */
function table(rows) {
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const centers = Array.from({ length: 5 }, () => Array.from({ length: 8 }, () => 100 * random()));
  const lines = Array.from({ length: rows }, (_, row) => {
    const cells = centers[row % 5].map((center) => (center + 20 * (random() + random())).toFixed(2));
    return `${cells.join()},group ${row % 5}`;
  });
  return `a,b,c,d,e,f,g,h,group\n${lines.join("\n")}\n`;
}

function measure(...args) {
  const hook = `data:text/javascript,${encodeURIComponent(REPORT)}`;
  const { status, stderr } = spawnSync(process.execPath, ["--import", hook, CLI, ...args], {
    encoding: "utf8",
  });
  if (status !== 0) throw new Error(stderr);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stderr.trim().split("\n").at(-1));
  return `${((userCPUTime + systemCPUTime) / 1e6).toFixed(1)} s, ${Math.round(maxRSS / 1024)} MB`;
}

const folder = mkdtempSync(join(tmpdir(), "somscape-bench-"));
const [csv, map, out] = ["table.csv", "map.json", "out.csv"].map((name) => join(folder, name));
try {
  const results = [250_000, 500_000, 1_000_000].map((rows) => {
    writeFileSync(csv, table(rows));
    return {
      rows,
      file: `${Math.round(statSync(csv).size / 1e6)} MB`,
      train: measure("train", csv, "-o", map),
      classify: measure("classify", map, csv, "-o", out),
    };
  });
  console.table(results);
} finally {
  rmSync(folder, { recursive: true });
}
