import { createHash } from "node:crypto";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { build, type Plugin, type Rolldown } from "vite";
import * as api from "../../index.ts";

/** How a bundle, one folder below the pages, reaches the one copy of somscape that they share. */
export const RUNTIME = "../somscape.js";
const API = "\0somscape";

/** A sketch and its parts as one module. */
export interface Bundle {
  readonly hash: string;
  readonly code: string;
  /** A source map, with paths inside the artist's folder. */
  readonly map: string;
  /** The notices of any packages that it imports. */
  readonly licenses: string;
}

const inFolder = (root: string, path: string): string => relative(root, path).split(sep).join("/");

function sketchImports(root: string, onRead: (path: string) => void): Plugin {
  return {
    name: "sketch-imports",
    enforce: "pre",
    async resolveId(source, importer, options) {
      if (source === RUNTIME) return { id: RUNTIME, external: "absolute" };
      if (source === "somscape" || source === "somscape/som") return API;
      const found = await this.resolve(source, importer, options);
      if (found && !found.id.startsWith("__vite-browser-external")) return found;
      const advice = source.startsWith(".") ? "There is no such file" : "It is not installed, or needs Node";
      this.error({ message: `Cannot import "${source}". ${advice}.`, id: importer });
    },
    load(id) {
      // With its names spelled out, a mistyped import is reported with its line.
      if (id === API) return `export { ${Object.keys(api).join(", ")} } from "${RUNTIME}";`;
      const [path] = id.split("?");
      if (!isAbsolute(path)) return;
      const steps = inFolder(root, path).split("/");
      if ((steps[0] === ".." || isAbsolute(relative(root, path))) && !steps.includes("node_modules"))
        this.error(`Cannot import "${steps.at(-1)}": it is outside the folder. Move it in.`);
      onRead(path);
    },
  };
}

/** The first of a build's errors in one line: file, line and cause. */
function describe(failure: unknown, root: string, file: string): string {
  const error =
    (failure as { errors?: Rolldown.RolldownError[] }).errors?.[0] ?? (failure as Rolldown.RolldownError);
  const text = stripVTControlCharacters(error.message);
  const [, framed, line = error.loc?.line] = /╭─\[ (.+):(\d+):\d+ \]/.exec(text) ?? [];
  const path = error.loc?.file ?? error.id ?? framed;
  const cause = text
    .split("\n")[0]
    .replace(/^(\[[\w:-]+\] )*(Error: )?/, "")
    .replace(/"(\\0|\0)somscape"/, '"somscape"')
    .replaceAll(root + sep, "");
  return `${path ? inFolder(root, resolve(root, path)) : file}${line ? `:${line}` : ""}: ${cause}`;
}

/** Compiles a sketch, without running it or any configuration that lies near it. `onRead` hears of each input. */
export async function bundleSketch(
  root: string,
  file: string,
  onRead: (path: string) => void,
): Promise<Bundle> {
  const built = await build({
    root,
    configFile: false,
    envDir: false,
    envPrefix: "SOMSCAPE_NOTHING_",
    publicDir: false,
    logLevel: "silent",
    css: { postcss: {} },
    plugins: [sketchImports(root, onRead)],
    build: {
      write: false,
      outDir: root,
      target: "es2023",
      minify: false,
      sourcemap: "hidden",
      reportCompressedSize: false,
      license: { fileName: "licenses" },
      lib: { entry: join(root, file), formats: ["es"] },
      rolldownOptions: {
        cwd: root,
        experimental: { attachDebugInfo: "none" },
        output: { codeSplitting: false, comments: { jsdoc: false } },
      },
    },
  }).catch((error: unknown) => {
    throw new Error(describe(error, root, file), { cause: error });
  });
  const [chunk, ...assets] = (built as Rolldown.RolldownOutput[])[0].output;
  const notices = String(
    (assets.find(({ fileName }) => fileName === "licenses") as Rolldown.OutputAsset).source,
  );
  const { code } = chunk;
  const map = String(chunk.map ?? "");
  const hash = createHash("sha256").update(code).update(map).digest("hex").slice(0, 16);
  return { hash, code, map, licenses: notices.slice(notices.search(/^## |$(?![^])/m)) };
}
