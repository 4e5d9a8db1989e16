// Each whole command, at a usual size and at ten times that: `npm run bench -- commands [start] [tables] [sites] [films]`.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PACKAGE_ROOT } from "../../../src/server/server.ts";
import { playlist, table } from "./inputs.js";
import { timeNode } from "../time.js";

const CLI = join(PACKAGE_ROOT, "dist/cli.js");
const cwd = mkdtempSync(join(tmpdir(), "somscape-bench-"));
const save = (name, text) => writeFileSync(join(cwd, name), text);

async function measure(line, { runs = 1, name = line, args = [CLI, ...line.split(" ")] } = {}) {
  const results = [];
  while (results.length < runs) results.push(await timeNode(args, cwd));
  const least = (key, digits) => Math.min(...results.map((result) => result[key])).toFixed(digits);
  // Memory is sampled, and a quick command is gone before its peak is seen.
  const memory = least("cpu", 2) < 2 ? "" : `, ${least("megabytes", 0)} MB`;
  console.log(`${name.padEnd(76)} ${least("wall", 2)} s, ${least("cpu", 2)} s of processor${memory}`);
}

const GROUPS = {
  async start() {
    await measure("node alone", { runs: 5, args: ["-e", "0"] });
    for (const line of ["--help", "list"]) await measure(line, { runs: 5 });
    await measure("new mine");
    await measure("list mine", { runs: 3 });
  },
  async tables() {
    for (const [rows, columns] of [
      [150, 4],
      [100_000, 8],
      [1_000_000, 8],
      [10_000, 80],
    ]) {
      const [file, runs] = [`${rows}x${columns}.csv`, rows < 1000 ? 3 : 1];
      save(file, table(rows, columns));
      await measure(`train ${file} -o map.json`, { runs });
      await measure(`classify map.json ${file} -o nodes.csv`, { runs });
      if (rows <= 100_000) await measure(`train ${file} --plot map.png`);
    }
  },
  async sites() {
    await measure("build weave -o site", { runs: 3 });
    for (const entries of [20, 200]) {
      save(`${entries}.yaml`, playlist(entries));
      await measure(`build ${entries}.yaml -o site`, { runs: 3 });
    }
  },
  async films() {
    const piece = "render weave --source fractal";
    for (const output of ["a.mp4", "a.webm", "a.mov", "a.gif", "a/%03d.png"])
      for (const seconds of [0.4, 4])
        await measure(`${piece} --size 640x360 --seconds ${seconds} -o ${output}`);
    for (const size of ["1280x720", "4048x2276"]) await measure(`${piece} --size ${size} --at 2 -o a.png`);
    for (const side of [40, 126]) await measure(`${piece} --set side=${side} --at 2 -o a.svg`);
    for (const seconds of [2, 20]) {
      const film = `${piece} --set side=16 --size 160x90 --seconds ${seconds} --codec x264`;
      const half = 15 * seconds;
      for (const [i, frames] of [`0:${half}`, `${half}:`].entries())
        await timeNode([CLI, ...`${film} --frames ${frames} -o ${i}.mp4`.split(" ")], cwd);
      await measure("join 0.mp4 1.mp4 -o joined.mp4", { runs: 3, name: `join ${2 * half} frames` });
    }
  },
};

const named = Object.keys(GROUPS).filter((name) => process.argv.includes(name));
try {
  for (const name of named.length > 0 ? named : Object.keys(GROUPS)) await GROUPS[name]();
} finally {
  rmSync(cwd, { recursive: true });
}
