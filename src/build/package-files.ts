import { execFileSync } from "node:child_process";
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import type { Plugin } from "vite";

const TYPES = join("dist", "types");

/** Declarations for all that `src/index.ts` reaches. They take p5's along, which spares an install of p5. */
function writeTypes(): void {
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "src/build/tsconfig.types.json"], {
    stdio: "inherit",
  });
  for (const name of readdirSync(TYPES, { recursive: true, encoding: "utf8" })) {
    if (!name.endsWith(".d.ts")) continue;
    const file = join(TYPES, name);
    const p5 = relative(dirname(file), join(TYPES, "p5.js")).replaceAll("\\", "/");
    writeFileSync(file, readFileSync(file, "utf8").replaceAll('from "p5"', `from "${p5}"`));
  }
  copyFileSync("node_modules/p5/types/p5.d.ts", join(TYPES, "p5.d.ts"));
}

/**
 * Clears what an earlier build left beside the pages, and adds the types. Of the libraries that the command uses,
 * all but the `dependencies` are bundled: Node takes longer to load their many files than most commands take to run.
 */
export function packageFiles(): Plugin {
  return {
    name: "package-files",
    apply: "build",
    configEnvironment(name) {
      const external = Object.keys(JSON.parse(readFileSync("package.json", "utf8")).dependencies);
      if (name === "ssr")
        return { resolve: { noExternal: true, external }, build: { license: { fileName: "LICENSES.md" } } };
    },
    applyToEnvironment: ({ name }) => name === "ssr",
    generateBundle() {
      for (const folder of [join("dist", "chunks"), TYPES]) rmSync(folder, { recursive: true, force: true });
    },
    writeBundle: writeTypes,
  };
}
