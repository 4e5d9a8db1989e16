import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import type { Plugin } from "vite";

const QUERY = "?wasm";
const CACHE = "node_modules/.cache/kernels";
const FLAGS = ["-O3", "--converge", "--noAssert", "--uncheckedBehavior", "always", "--runtime", "stub"];
const FEATURES = ["--enable", "simd", "--use", "abort="];

async function compile(entry: string): Promise<Uint8Array> {
  const { default: asc } = await import("assemblyscript/asc");
  let binary: Uint8Array = new Uint8Array();
  const { error, stderr } = await asc.main([relative(".", entry), "-o", "out.wasm", ...FLAGS, ...FEATURES], {
    writeFile(_name, contents) {
      if (typeof contents !== "string") binary = contents;
    },
  });
  if (error) throw new Error(`${entry} does not compile:\n${stderr.toString()}`);
  return binary;
}

/** Compiling takes seconds, so a binary is kept under the hash of all that went into it. */
async function compileOnce(entry: string, inputs: string[]): Promise<Buffer> {
  const hash = createHash("sha256").update([relative(".", entry), ...FLAGS, ...FEATURES].join());
  for (const file of [...inputs, "node_modules/assemblyscript/package.json"]) hash.update(readFileSync(file));
  const kept = join(CACHE, `${hash.digest("hex")}.wasm`);
  if (!existsSync(kept)) {
    mkdirSync(CACHE, { recursive: true });
    writeFileSync(`${kept}.${process.pid}`, await compile(entry));
    renameSync(`${kept}.${process.pid}`, kept);
  }
  return readFileSync(kept);
}

/**
 * Turns `import bytes from "./kernels/name.ts?wasm"` into that AssemblyScript file's compiled bytes.
 * The bytes are inlined so that a module starts synchronously, in Node and in the browser alike.
 */
export function assemblyScript(): Plugin {
  return {
    name: "assemblyscript",
    enforce: "pre",
    async load(id) {
      if (!id.endsWith(QUERY)) return;
      const entry = id.slice(0, -QUERY.length);
      const inputs = readdirSync(dirname(entry)).map((name) => join(dirname(entry), name));
      for (const file of inputs) this.addWatchFile(file);
      const base64 = (await compileOnce(entry, inputs)).toString("base64");
      return `export default Uint8Array.from(atob("${base64}"), (char) => char.charCodeAt(0));`;
    },
  };
}
