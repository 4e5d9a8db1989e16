import { existsSync } from "node:fs";
import { cp, readdir, readFile, writeFile } from "node:fs/promises";
import { extname, join } from "node:path";
import { describeFailure } from "../failure.ts";
import { makeFolder } from "../output.ts";
import { idOfSketch, isSketchFile, MEDIA, SKETCHES, titleOf } from "./find.ts";
import starter from "./starter.js?raw";
import { TSCONFIG, writeTypes } from "./types.ts";
import { PACKAGE_ROOT } from "../server.ts";

const BUILT_IN = join(PACKAGE_ROOT, SKETCHES);

/** The file of a built-in piece. */
async function findPiece(typed: string): Promise<string> {
  const files = (await readdir(BUILT_IN)).filter((file) => isSketchFile(file) && file !== "index.ts");
  const found = files.find((file) => idOfSketch(file) === typed.trim().toLowerCase());
  if (!found)
    throw new Error(`There is no piece "${typed}". Choose from ${files.map(idOfSketch).join(", ")}.`);
  return found;
}

/** `somscape new`. It adds to a folder that exists, and replaces nothing. */
export async function startFolder(root: string, options: { from?: string; name: string }): Promise<void> {
  const { name } = options;
  if (!root) throw new Error("Name the folder to make, or . for this one.");
  if (!/^[a-z\d][a-z\d-]*$/.test(name))
    throw new Error(`--name takes small letters, digits and hyphens, not "${name}".`);
  const original = options.from === undefined ? undefined : await findPiece(options.from);
  const from = original && idOfSketch(original);
  const parts = join(root, SKETCHES, name);
  const file = parts + (original ? extname(original) : ".js");
  const taken = [`${parts}.js`, `${parts}.ts`, parts].find((path) => existsSync(path));
  if (taken) throw new Error(`"${taken}" already exists. Choose another folder, or another --name.`);

  const text = (original ? await readFile(join(BUILT_IN, original), "utf8") : starter)
    .replaceAll(`from "./${from}/`, `from "./${name}/`)
    .replace(/^ {2}title: ".*"/m, `  title: "${titleOf(name)}"`);
  try {
    for (const folder of [SKETCHES, MEDIA]) await makeFolder(join(root, folder));
    if (from && existsSync(join(BUILT_IN, from))) await cp(join(BUILT_IN, from), parts, { recursive: true });
    await writeFile(file, text, { flag: "wx" });
    const config = join(root, "tsconfig.json");
    if (!existsSync(config))
      await writeFile(config, `${JSON.stringify(TSCONFIG, null, 2)}\n`, { flag: "wx" });
    await writeTypes(root);
  } catch (error) {
    throw new Error(`Cannot write in "${root}": ${describeFailure(error)}.`, { cause: error });
  }
  console.log(
    `Made ${file}. Open it in an editor, and play it with:\n\n  npx somscape studio ${/^[\w./\\:-]+$/.test(root) ? root : `"${root}"`}`,
  );
}
