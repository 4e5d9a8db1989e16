import { readFileSync } from "node:fs";
import { join } from "node:path";
import { normalizePath, type Plugin } from "vite";

/** The pages beside the studio, each with the folder of src that holds its page.html. */
const FOLDERS = {
  output: "studio/output",
  view: "live/views",
  render: "export/browser/page",
  doctor: "doctor/browser",
  kiosk: "kiosk/browser",
  status: "kiosk/browser/status",
};

/** The build's HTML inputs by name, all in the project's root as far as Vite can tell. */
export function pageInputs(root: string): Record<string, string> {
  const names = ["index", ...Object.keys(FOLDERS)];
  return Object.fromEntries(names.map((name) => [name, normalizePath(join(root, `${name}.html`))]));
}

/** Lets a page's HTML stay with its code, and still be served from the top as NAME.html. */
export function pages(root: string): Plugin {
  const inputs = pageInputs(root);
  const kept = Object.entries(FOLDERS).map(([name, folder]) => ({
    name,
    file: `/src/${folder}/page.html`,
  }));
  const fileOf = (id: string): string | undefined => kept.find(({ name }) => inputs[name] === id)?.file;
  return {
    name: "pages",
    enforce: "pre",
    resolveId: (id) => (fileOf(id) ? id : undefined),
    load(id) {
      const file = fileOf(id);
      return file && readFileSync(join(root, file), "utf8");
    },
    configureServer(server) {
      server.middlewares.use((request, _response, next) => {
        for (const { name, file } of kept)
          request.url = request.url?.replace(new RegExp(`^/${name}\\.html`), file);
        next();
      });
    },
  };
}
