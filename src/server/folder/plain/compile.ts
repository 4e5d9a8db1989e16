import { dirname, join } from "node:path";
import type { PlainScript } from "../../../sketch/plain/program.ts";
import { idOfSketch, isPage, titleOf } from "../find.ts";
import { buildModule, readText } from "../modules.ts";
import { gatherAssets, isOwnFile } from "./assets.ts";
import { readDeclarations, usesOf } from "./declarations.ts";
import { readPage } from "./project.ts";
import { faultAt, isPlain, type Parsed, parseFile } from "./syntax.ts";

/** A script's imports of these are the globals of its page. */
const GLOBALS = {
  p5: "export default globalThis.p5;",
  somscape: "module.exports = globalThis.somscape;",
  "somscape/som": "module.exports = globalThis.somscape;",
};
/** A library is not searched for controls and files. */
const LIBRARY = /(^|\/)(node_modules|libraries|libs?)\/|\.min\.js$/;

/** A script as the browser runs it, and the artist's files in it. A module or TypeScript becomes a classic script. */
async function compileScript(root: string, parsed: Parsed, onRead: (path: string) => void) {
  const { file, code, program } = parsed;
  if (!/\.m?ts$/i.test(file) && !program.body.some(({ type }) => /^(Import|Export)/.test(type)))
    return { script: { file, code }, parts: [parsed] };
  // Nothing calls `setup` and `draw`, and they must not be shaken out.
  const built = await buildModule(root, file, onRead, { modules: GLOBALS, treeshake: false });
  const { sources, sourcesContent, ...map } = JSON.parse(built.map) as Record<string, string[]>;
  const script = {
    file,
    code: built.code.replace(/^export \{[^}]*\};?$/m, ""),
    map: JSON.stringify({ ...map, sources }),
  };
  const parts = sources.flatMap((name, i) =>
    /\.m?[jt]s$/.test(name) && !LIBRARY.test(name) ? [parseFile(name, sourcesContent[i])] : [],
  );
  return { script, parts };
}

/**
 * A plain p5 sketch or project as a module that imports `plainSketch` from `runtime`, with every file that it loads
 * inside. It gives `undefined` for any other kind of sketch. Nothing is run. `onRead` hears of each input.
 */
export async function compilePlain(
  root: string,
  file: string,
  runtime: string,
  onRead: (path: string) => void,
): Promise<string | undefined> {
  const read = (path: string): Promise<string> => (onRead(join(root, path)), readText(join(root, path)));
  const code = await read(file);
  const page = isPage(file) ? readPage(file, code) : { scripts: [{ at: 0, code }], html: "" };
  const [scripts, parsed]: [PlainScript[], Parsed[]] = [[], []];
  for (const part of page.scripts) {
    if ("path" in part && !isOwnFile(root, join(root, part.path))) {
      onRead(join(root, part.path));
      throw faultAt({ file, code }, part.at, `There is no script "${part.path}".`);
    }
    if ("path" in part && LIBRARY.test(part.path)) {
      scripts.push({ file: part.path, code: await read(part.path) });
      continue;
    }
    const own = "path" in part ? parseFile(part.path, await read(part.path)) : parseFile(file, part.code);
    if (!isPage(file) && !isPlain(own)) return undefined;
    const { script, parts } = await compileScript(root, own, onRead);
    scripts.push(script);
    parsed.push(...parts);
  }

  const id = idOfSketch(join(root, file));
  const beside = dirname(join(root, file));
  const files = gatherAssets(root, [beside, join(beside, id), root], parsed, onRead);
  const declared = readDeclarations(titleOf(id), parsed);
  const program = { file, scripts, html: page.html, files, uses: usesOf(parsed) };
  return `import { plainSketch } from "${runtime}";
export default plainSketch(${JSON.stringify(declared)}, ${JSON.stringify(program)});
`;
}
