import { createHash } from "node:crypto";
import * as api from "../../index.ts";
import { buildModule, RUNTIME } from "./modules.ts";
import { compilePlain } from "./plain/compile.ts";

/** A sketch and its parts as one module. */
export interface Bundle {
  readonly hash: string;
  readonly code: string;
  /** A source map, with paths inside the artist's folder. */
  readonly map: string;
}

// With its names spelled out, a mistyped import is reported with its line.
const API = `export { ${Object.keys(api).join(", ")} } from "${RUNTIME}";`;
const MODULES = { somscape: API, "somscape/som": API };
/** A plain sketch's scripts keep their own lines. */
const NO_MAP = JSON.stringify({ version: 3, sources: [], names: [], mappings: "" });

/** Compiles a sketch, without running it or any configuration that lies near it. `onRead` hears of each input. */
export async function bundleSketch(
  root: string,
  file: string,
  onRead: (path: string) => void,
): Promise<Bundle> {
  const plain = await compilePlain(root, file, RUNTIME, onRead);
  const { code, map } = plain
    ? { code: plain, map: NO_MAP }
    : await buildModule(root, file, onRead, { modules: MODULES });
  return { hash: createHash("sha256").update(code).update(map).digest("hex").slice(0, 16), code, map };
}
