// The other libraries. Those that cost the same for every row are timed on the first `rows[workload]` of them,
// in one epoch that runs through the whole range of radii.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import MlSom from "ml-som";
import { bestSeconds } from "./clock.js";

const PYTHON = process.env.SOMSCAPE_PYTHON ?? "python3";
const RSCRIPT = process.env.SOMSCAPE_RSCRIPT ?? "Rscript";
const ONE_THREAD = { ...process.env, OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1", MKL_NUM_THREADS: "1" };

const runs = (program, ...args) => spawnSync(program, args).status === 0;

function script(program, file, ...args) {
  return ({ mode, map, data, train }) => {
    const folder = mkdtempSync(join(tmpdir(), "somscape-bench-"));
    try {
      writeFileSync(join(folder, "data"), data);
      writeFileSync(join(folder, "weights"), map.weights);
      const shape = [map.width, map.height, map.dimensions, train?.radius[0] ?? 1].map(String);
      const path = fileURLToPath(new URL(file, import.meta.url));
      return Number(
        execFileSync(program, [path, ...args, mode, folder, ...shape], { env: ONE_THREAD, encoding: "utf8" }),
      );
    } finally {
      rmSync(folder, { recursive: true });
    }
  };
}

function mlSom({ mode, map: { width, height, dimensions }, data }) {
  const rows = Array.from({ length: data.length / dimensions }, (_, i) => [
    ...data.subarray(i * dimensions, (i + 1) * dimensions),
  ]);
  const prepare = () => {
    const som = new MlSom(width, height, {
      fields: dimensions,
      iterations: 1,
      learningRate: 0.5,
      torus: false,
    });
    return mode === "map" ? () => som.predict(rows) : () => som.train(rows);
  };
  return rows.length / bestSeconds(prepare, 3);
}

export const peers = [
  {
    name: "MiniSom",
    rows: { A: 1000, B: 150, C: 8000, D: 2000, E: 20_000 },
    found: () => runs(PYTHON, "-c", "from minisom import MiniSom; MiniSom.train_batch_offline"),
    advice: "install minisom 2.3.6 or later for python3, or set SOMSCAPE_PYTHON",
    measure: script(PYTHON, "peers.py", "minisom"),
  },
  {
    name: "R kohonen",
    // B would need a 34 GB table.
    rows: { A: 20_000, C: 65_536, D: 5000, E: 20_000 },
    found: () => runs(RSCRIPT, "-e", "library(kohonen)"),
    advice: "install R's kohonen package (Debian: r-cran-kohonen), or set SOMSCAPE_RSCRIPT",
    measure: script(RSCRIPT, "kohonen.R"),
  },
  { name: "ml-som", rows: { A: 4000, B: 600, D: 2500, E: 10_000 }, found: () => true, measure: mlSom },
  {
    name: "SciPy k-d tree",
    rows: { E: Infinity },
    found: () => runs(PYTHON, "-c", "import scipy.spatial"),
    advice: "install scipy for python3, or set SOMSCAPE_PYTHON",
    measure: script(PYTHON, "peers.py", "scipy"),
  },
  {
    name: "NumPy",
    rows: { G64: Infinity, G512: Infinity },
    found: () => runs(PYTHON, "-c", "import numpy, scipy.sparse"),
    advice: "install numpy and scipy for python3, or set SOMSCAPE_PYTHON",
    measure: script(PYTHON, "peers.py", "numpy"),
  },
];
