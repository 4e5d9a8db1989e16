import { join, relative } from "node:path";
import { normalizePath, type Plugin } from "vite";
import { compilePlain } from "../server/folder/plain/compile.ts";

/** Compiles the built-in plain p5 sketches, which are the JavaScript files in sketches/, as an artist's are. */
export function plainSketches(root: string): Plugin {
  const folder = normalizePath(join(root, "sketches"));
  return {
    name: "plain-sketches",
    load: {
      filter: { id: /\/sketches\/[\w-]+\.js$/ },
      handler: (id) =>
        id.startsWith(folder)
          ? compilePlain(root, normalizePath(relative(root, id)), "somscape", () => {})
          : null,
    },
  };
}
