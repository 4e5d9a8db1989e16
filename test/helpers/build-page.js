import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build, loadConfigFromFile } from "vite";

const ROOT = fileURLToPath(new URL("../../", import.meta.url));

const changed = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** Builds the page in a folder of the project as the studio is built, and gives the folder that it is built in. */
export async function buildPage(folder) {
  // Test files that run at the same time each need their own.
  const outDir = join(ROOT, "node_modules/.cache/pages", process.env.VITEST_POOL_ID ?? "0", folder);
  // Tests and benchmarks begin by bringing dist up to date with the source.
  const inputs = ["dist/cli.js", ...readdirSync(join(ROOT, folder)).map((file) => join(folder, file))];
  if (inputs.every((file) => changed(join(ROOT, file)) < changed(join(outDir, "index.html")))) return outDir;
  const { config } = await loadConfigFromFile(
    { command: "build", mode: "production" },
    join(ROOT, "vite.config.ts"),
  );
  const { base, plugins, worker, resolve, define, assetsInclude } = config;
  await build({
    base,
    plugins,
    worker,
    resolve,
    define,
    assetsInclude,
    configFile: false,
    root: join(ROOT, folder),
    logLevel: "error",
    build: { outDir, emptyOutDir: true, reportCompressedSize: false },
  });
  return outDir;
}
