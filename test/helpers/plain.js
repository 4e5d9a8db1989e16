import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { lookup } from "mrmime";
import { compilePlain } from "../../src/server/folder/plain/compile.ts";
import { PACKAGE_ROOT } from "../../src/server/server.ts";

const FOLDER = "test/fixtures/plain";

/** The sketches that are compared with stock p5, by their paths in the project. */
export const SAMPLES = readdirSync(join(PACKAGE_ROOT, FOLDER))
  .filter((name) => name.endsWith(".js") || name === "project")
  .map((name) => `${FOLDER}/${name === "project" ? "project/index.html" : name}`);

/** Compiles a plain sketch, and gives a stage page a composition of it as `window.playing`. */
export async function startPlain(page, root, file, settings = {}) {
  const module = await compilePlain(root, file, "somscape", () => {});
  await page.waitForFunction(() => window.startRun);
  await page.evaluate(
    async ([code, settings]) => {
      const sketch = new Function("plainSketch", code)(window.somscape.plainSketch);
      const run = await window.startRun({ piece: "it", ...settings }, new Map([["it", sketch]]));
      window.playing = new window.Composition(run);
    },
    [module.replace(/^[^]*?export default/, "return"), settings],
  );
}

/** Opens one of `SAMPLES` in a bare page with p5 as it is published. The page's requests never leave the browser. */
export async function openInStock(page, file) {
  const isProject = file.endsWith(".html");
  const bare = `<!doctype html><script src="p5.js"></script><script src="/${file}"></script>`;
  await page.unrouteAll();
  await page.route("**/*", (route) => {
    const { pathname } = new URL(route.request().url());
    const path = join(PACKAGE_ROOT, pathname.endsWith("/p5.js") ? "node_modules/p5/lib/p5.min.js" : pathname);
    const contentType = `${lookup(path) ?? "text/plain"}; charset=utf-8`;
    // What is missing is p5.sound, or p5's translations.
    const body = pathname.endsWith("/bare.html") ? bare : existsSync(path) ? readFileSync(path) : "{}";
    return route.fulfill({ body, contentType });
  });
  await page.goto(`http://127.0.0.1/${isProject ? file : `${FOLDER}/bare.html`}`);
  await page.addStyleTag({ content: "body { margin: 0 }" });
}
