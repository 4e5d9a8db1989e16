import { readFile } from "node:fs/promises";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { legacyHookDecode } from "@exodus/bytes/encoding-browser.js";
import { lookup } from "mrmime";
import { build, type Plugin, type RolldownError } from "rolldown";

/** How a bundle, one folder below the pages, reaches the one copy of somscape that they share. */
export const RUNTIME = "../somscape.js";
const RAW = "?raw";
/** An import of one of these gives a data URL, which p5's loaders take. */
const ASSET = /\.(png|jpe?g|gif|webp|svg|ttf|otf|woff2?|obj|stl|vert|frag|glsl)$/i;

interface ModuleOptions {
  /** The code of the modules that are no files, by the name that imports them. */
  readonly modules: Readonly<Record<string, string>>;
  readonly treeshake?: boolean;
}

const inFolder = (root: string, path: string): string => relative(root, path).split(sep).join("/");

function isAllowed(root: string, path: string): boolean {
  const steps = inFolder(root, path).split("/");
  return steps.includes("node_modules") || (steps[0] !== ".." && !isAbsolute(relative(root, path)));
}

/** Windows editors may save with a byte-order mark, or as UTF-16. */
export const readText = async (path: string): Promise<string> => legacyHookDecode(await readFile(path));

function sketchImports(
  root: string,
  modules: ModuleOptions["modules"],
  onRead: (path: string) => void,
): Plugin {
  return {
    name: "sketch-imports",
    async resolveId(source, importer, options) {
      if (source === RUNTIME) return { id: RUNTIME, external: "absolute" };
      if (Object.hasOwn(modules, source)) return `\0${source}`;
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
      if (Object.hasOwn(modules, id.slice(1))) return modules[id.slice(1)];
      if (!isAbsolute(id)) return null;
      const path = id.endsWith(RAW) ? id.slice(0, -RAW.length) : id;
      onRead(path);
      if (ASSET.test(id))
        return {
          code: `data:${lookup(id) ?? "text/plain"};base64,${await readFile(id, "base64")}`,
          moduleType: "text",
        };
      return { code: await readText(path), ...(path !== id && { moduleType: "text" }) };
    },
  };
}

/** The first of a build's errors in one line: file, line and cause. */
function describe(failure: RolldownError & { errors?: RolldownError[] }, root: string, file: string): string {
  const { message, loc, id = file } = failure.errors?.[0] ?? failure;
  const [cause] = stripVTControlCharacters(message)
    .replace(/^\[\w+\] /, "")
    .replace(/"(\\0|\0)/, '"')
    .split("\n");
  return `${inFolder(root, resolve(root, loc?.file ?? id))}${loc ? `:${loc.line}` : ""}: ${cause}`;
}

/** Joins a file and its imports into one module, with a source map. `onRead` hears of each input. */
export async function buildModule(
  root: string,
  file: string,
  onRead: (path: string) => void,
  { modules, treeshake = true }: ModuleOptions,
): Promise<{ code: string; map: string }> {
  const { output } = await build({
    cwd: root,
    input: join(root, file),
    platform: "browser",
    tsconfig: false,
    logLevel: "silent",
    write: false,
    treeshake,
    plugins: [sketchImports(root, modules, onRead)],
    experimental: { attachDebugInfo: "none" },
    // Even without tree shaking, the default minifier drops functions that nothing calls.
    output: {
      ...(!treeshake && { minify: false }),
      dir: root,
      sourcemap: "hidden",
      codeSplitting: false,
      comments: { jsdoc: false },
    },
  }).catch((error: RolldownError) => {
    throw new Error(describe(error, root, file), { cause: error });
  });
  return { code: output[0].code, map: String(output[0].map ?? "") };
}
