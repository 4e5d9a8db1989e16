// Packs the GPU back end's conformance check and benchmark into somscape-gpu.tgz, with Node, Dawn and Vulkan's loader:
// node test/bench/gpu/bundle/build.js. Run it on Linux, on the kind of processor that the bundle is for.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build, loadConfigFromFile } from "vite";

const DAWN = "webgpu@0.6.2";
const NAME = "somscape-gpu";
const MAX_MB = 60;

const here = (file) => fileURLToPath(new URL(file, import.meta.url));
const run = (program, ...args) => execFileSync(program, args, { encoding: "utf8" }).trim();
const root = here("../../../../");
const loader = /libvulkan\.so\.1 .*=> (.*)/.exec(run("/sbin/ldconfig", "-p"))?.[1];
if (!loader) throw new Error("Vulkan's loader is missing. On Debian, install libvulkan1.");

const scratch = mkdtempSync(join(tmpdir(), "somscape-"));
const folder = join(scratch, NAME);
try {
  const { config } = await loadConfigFromFile(
    { command: "build", mode: "production" },
    join(root, "vite.config.ts"),
  );
  await build({
    root,
    configFile: false,
    logLevel: "error",
    plugins: config.plugins.filter(({ name }) => name !== "package-files"),
    resolve: config.resolve,
    worker: config.worker,
    assetsInclude: config.assetsInclude,
    ssr: { noExternal: true },
    build: {
      ssr: here("main.js"),
      outDir: folder,
      rolldownOptions: { output: { entryFileNames: "main.mjs", chunkFileNames: "[name].mjs" } },
    },
  });

  const packed = join(scratch, run("npm", "pack", DAWN, "--silent", "--pack-destination", scratch));
  run(
    "tar",
    "-xzf",
    packed,
    "-C",
    folder,
    "--strip-components=3",
    `package/dist/linux-${process.arch}/dawn.node`,
  );
  for (const name of ["lib", "media"]) mkdirSync(join(folder, name));
  const pictures = readdirSync(join(root, "media")).filter((name) => name.endsWith(".png"));
  for (const [from, to] of [
    [process.execPath, "node"],
    [loader, "lib/libvulkan.so.1"],
    [here("run"), "run"],
    [here("../torch_som.py"), "torch_som.py"],
    ...pictures.map((name) => [join(root, "media", name), `media/${name}`]),
  ])
    copyFileSync(from, join(folder, to));
  // Of NVIDIA's two libraries that hold Vulkan, this one needs no X11.
  const driver = { library_path: "libEGL_nvidia.so.0", api_version: "1.3.0" };
  writeFileSync(join(folder, "nvidia.json"), JSON.stringify({ file_format_version: "1.0.0", ICD: driver }));

  run("tar", "-czf", `${NAME}.tgz`, "-C", scratch, NAME);
  const megabytes = statSync(`${NAME}.tgz`).size / 1e6;
  if (megabytes > MAX_MB)
    throw new Error(`${NAME}.tgz takes ${megabytes.toFixed(1)} MB, which is over ${MAX_MB}.`);
  console.log(`Wrote ${NAME}.tgz, ${megabytes.toFixed(1)} MB. To use it: tar xzf ${NAME}.tgz && ${NAME}/run`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
