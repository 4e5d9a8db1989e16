import { existsSync, readFileSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { PACKAGE_ROOT } from "../server.ts";

/** Holds this machine's path to the types, and so stays out of version control. */
const HIDDEN = ".somscape";

/** For the artist's editor. Nothing in it is particular to one machine. */
export const TSCONFIG = {
  compilerOptions: {
    target: "es2023",
    module: "preserve",
    moduleResolution: "bundler",
    paths: { somscape: [`./${HIDDEN}/somscape.d.ts`], "somscape/som": [`./${HIDDEN}/somscape.d.ts`] },
    types: [],
    strict: true,
    allowJs: true,
    allowImportingTsExtensions: true,
    skipLibCheck: true,
    noEmit: true,
  },
  include: ["sketches", `${HIDDEN}/files.d.ts`],
};

/** Tells the editor where this copy of somscape keeps its types. */
export async function writeTypes(root: string): Promise<void> {
  const types = join(PACKAGE_ROOT, "dist", "types", "src", "index.js").replaceAll("\\", "/");
  const files = {
    ".gitignore": "*\n",
    "somscape.d.ts": `export * from ${JSON.stringify(types)};\n`,
    "files.d.ts": 'declare module "*?raw" {\n  const text: string;\n  export default text;\n}\n',
  };
  await mkdir(join(root, HIDDEN), { recursive: true });
  for (const [name, text] of Object.entries(files)) await writeFile(join(root, HIDDEN, name), text);
}

/** Does so again for a folder that `new` made, which may since have moved to another machine. */
export async function pointAtTypes(root: string): Promise<void> {
  const config = join(root, "tsconfig.json");
  // A folder that cannot be written to still plays.
  if (existsSync(config) && readFileSync(config, "utf8").includes(HIDDEN))
    await writeTypes(root).catch(() => {});
}
