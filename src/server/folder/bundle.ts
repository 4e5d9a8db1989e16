import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { legacyHookDecode } from "@exodus/bytes/encoding-browser.js";
import { build, type Plugin, type RolldownError } from "rolldown";
import * as api from "../../index.ts";

/** How a bundle, one folder below the pages, reaches the one copy of somscape that they share. */
export const RUNTIME = "../somscape.js";
const API = "\0somscape";
const RAW = "?raw";

/** A sketch and its parts as one module. */
export interface Bundle {
  readonly hash: string;
  readonly code: string;
  /** A source map, with paths inside the artist's folder. */
  readonly map: string;
}

const inFolder = (root: string, path: string): string => relative(root, path).split(sep).join("/");

function isAllowed(root: string, path: string): boolean {
  const steps = inFolder(root, path).split("/");
  return steps.includes("node_modules") || (steps[0] !== ".." && !isAbsolute(relative(root, path)));
}

/** Windows editors may save with a byte-order mark, or as UTF-16. */
const readText = async (path: string): Promise<string> => legacyHookDecode(await readFile(path));

function sketchImports(root: string, onRead: (path: string) => void): Plugin {
  return {
    name: "sketch-imports",
    async resolveId(source, importer, options) {
      if (source === RUNTIME) return { id: RUNTIME, external: "absolute" };
      if (source === "somscape" || source === "somscape/som") return API;
      if (!importer) return null;
      const query = source.endsWith(RAW) ? RAW : "";
      const found = await this.resolve(source.slice(0, source.length - query.length), importer, options);
      if (found && !found.external && isAllowed(root, found.id)) return { ...found, id: found.id + query };
      const missing = source.startsWith(".") ? "There is no such file" : "It is not installed, or needs Node";
      const advice = found && !found.external ? "It is outside the folder: move it in" : missing;
      const line = (await readText(importer)).split("\n").findIndex((text) => text.includes(source)) + 1;
      this.error({
        message: `Cannot import "${source}". ${advice}.`,
        loc: { file: importer, line, column: 0 },
      });
    },
    async load(id) {
      // With its names spelled out, a mistyped import is reported with its line.
      if (id === API) return `export { ${Object.keys(api).join(", ")} } from "${RUNTIME}";`;
      if (!isAbsolute(id)) return null;
      const path = id.endsWith(RAW) ? id.slice(0, -RAW.length) : id;
      onRead(path);
      return { code: await readText(path), ...(path !== id && { moduleType: "text" }) };
    },
  };
}

/** The first of a build's errors in one line: file, line and cause. */
function describe(failure: RolldownError & { errors?: RolldownError[] }, root: string, file: string): string {
  const { message, loc, id = file } = failure.errors?.[0] ?? failure;
  const [cause] = stripVTControlCharacters(message)
    .replace(/^\[\w+\] /, "")
    .replace(/"(\\0|\0)somscape"/, '"somscape"')
    .split("\n");
  return `${inFolder(root, resolve(root, loc?.file ?? id))}${loc ? `:${loc.line}` : ""}: ${cause}`;
}

/** Compiles a sketch, without running it or any configuration that lies near it. `onRead` hears of each input. */
export async function bundleSketch(
  root: string,
  file: string,
  onRead: (path: string) => void,
): Promise<Bundle> {
  const { output } = await build({
    cwd: root,
    input: join(root, file),
    platform: "browser",
    tsconfig: false,
    logLevel: "silent",
    write: false,
    plugins: [sketchImports(root, onRead)],
    experimental: { attachDebugInfo: "none" },
    output: { dir: root, sourcemap: "hidden", codeSplitting: false, comments: { jsdoc: false } },
  }).catch((error: RolldownError) => {
    throw new Error(describe(error, root, file), { cause: error });
  });
  const [{ code }, map] = [output[0], String(output[0].map ?? "")];
  return { hash: createHash("sha256").update(code).update(map).digest("hex").slice(0, 16), code, map };
}
