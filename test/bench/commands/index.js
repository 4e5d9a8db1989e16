// Each whole command, at a usual size and at ten times that: `npm run bench -- commands [start] [tables] [sites] [films]`.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PACKAGE_ROOT } from "../../../src/cli/server.ts";
import { playlist, table } from "./inputs.js";

const CLI = join(PACKAGE_ROOT, "dist/cli.js");
const REPORT = 'process.on("exit", () => console.error("\\n" + process.resourceUsage().maxRSS))';
const cwd = mkdtempSync(join(tmpdir(), "somscape-bench-"));
const save = (name, text) => writeFileSync(join(cwd, name), text);

/** The shell's `times` counts ffmpeg too, but only those of a browser's processes that it has waited for. */
function runOnce(args) {
  const node = [process.execPath, "--import", `data:text/javascript,${encodeURIComponent(REPORT)}`];
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(
    "bash",
    ["-c", '"$@" >/dev/null && times', "bash", ...node, ...args],
    { cwd, encoding: "utf8" },
  );
  if (status !== 0) throw new Error(stderr);
  const times = [...stdout.matchAll(/(\d+)m([\d.]+)s/g)].slice(2);
  return {
    wall: (performance.now() - start) / 1000,
    cpu: times.reduce((sum, [, minutes, seconds]) => sum + 60 * minutes + Number(seconds), 0),
    megabytes: Number(stderr.trim().split("\n").at(-1)) / 1024,
  };
}

function measure(line, { runs = 1, name = line, args = [CLI, ...line.split(" ")] } = {}) {
  const results = Array.from({ length: runs }, () => runOnce(args));
  const least = (key, digits) => Math.min(...results.map((result) => result[key])).toFixed(digits);
  console.log(
    `${name.padEnd(76)} ${least("wall", 2)} s, ${least("cpu", 2)} s of processor, ${least("megabytes", 0)} MB in Node`,
  );
}

const GROUPS = {
  start() {
    measure("node alone", { runs: 7, args: ["-e", "0"] });
    for (const line of ["--help", "list"]) measure(line, { runs: 7 });
    measure("new mine");
    measure("list mine", { runs: 3 });
  },
  tables() {
    for (const [rows, columns] of [
      [150, 4],
      [100_000, 8],
      [1_000_000, 8],
      [10_000, 80],
    ]) {
      const [file, runs] = [`${rows}x${columns}.csv`, rows < 1000 ? 5 : 1];
      save(file, table(rows, columns));
      measure(`train ${file} -o map.json`, { runs });
      measure(`classify map.json ${file} -o nodes.csv`, { runs });
      if (rows <= 100_000) measure(`train ${file} --plot map.png`);
    }
  },
  sites() {
    measure("build weave -o site", { runs: 3 });
    for (const entries of [20, 200]) {
      save(`${entries}.yaml`, playlist(entries));
      measure(`build ${entries}.yaml -o site`, { runs: 3 });
    }
  },
  films() {
    const piece = "render weave --source fractal";
    for (const output of ["a.mp4", "a.webm", "a.mov", "a.gif", "a/%03d.png"])
      for (const seconds of [0.4, 4]) measure(`${piece} --size 640x360 --seconds ${seconds} -o ${output}`);
    for (const size of ["1280x720", "4048x2276"]) measure(`${piece} --size ${size} --at 2 -o a.png`);
    for (const side of [40, 126]) measure(`${piece} --set side=${side} --at 2 -o a.svg`);
    for (const seconds of [4, 40]) {
      const film = `${piece} --set side=16 --size 160x90 --seconds ${seconds} --codec x264`;
      const half = 15 * seconds;
      for (const [i, frames] of [`0:${half}`, `${half}:`].entries())
        runOnce([CLI, ...`${film} --frames ${frames} -o ${i}.mp4`.split(" ")]);
      measure("join 0.mp4 1.mp4 -o joined.mp4", { runs: 3, name: `join ${2 * half} frames` });
    }
  },
};

const named = Object.keys(GROUPS).filter((name) => process.argv.includes(name));
try {
  for (const name of named.length > 0 ? named : Object.keys(GROUPS)) GROUPS[name]();
} finally {
  rmSync(cwd, { recursive: true });
}
