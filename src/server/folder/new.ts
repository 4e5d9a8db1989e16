import { existsSync } from "node:fs";
import { cp, mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { describeFailure } from "../failure.ts";
import { idOfSketch, isSketchFile, MEDIA, SKETCHES } from "./find.ts";
import starter from "./starter.ts?raw";
import { TSCONFIG, writeTypes } from "./types.ts";
import { PACKAGE_ROOT } from "../server.ts";

const BUILT_IN = join(PACKAGE_ROOT, SKETCHES);

async function findPiece(typed: string): Promise<string> {
  const files = (await readdir(BUILT_IN)).filter((file) => isSketchFile(file) && file !== "index.ts");
  const ids = files.map(idOfSketch);
  const id = typed.trim().toLowerCase();
  if (!ids.includes(id)) throw new Error(`There is no piece "${typed}". Choose from ${ids.join(", ")}.`);
  return id;
}

/** `somscape new`. It adds to a folder that exists, and replaces nothing. */
export async function makeFolder(root: string, options: { from?: string; name: string }): Promise<void> {
  const { name } = options;
  if (!root) throw new Error("Name the folder to make, or . for this one.");
  if (!/^[a-z\d][a-z\d-]*$/.test(name))
    throw new Error(`--name takes small letters, digits and hyphens, not "${name}".`);
  const from = options.from === undefined ? undefined : await findPiece(options.from);
  const [file, parts] = [join(root, SKETCHES, `${name}.ts`), join(root, SKETCHES, name)];
  const taken = [`${parts}.js`, file, parts].find((path) => existsSync(path));
  if (taken) throw new Error(`"${taken}" already exists. Choose another folder, or another --name.`);

  const title = name[0].toUpperCase() + name.slice(1).replaceAll("-", " ");
  const text = (from ? await readFile(join(BUILT_IN, `${from}.ts`), "utf8") : starter)
    .replaceAll(`from "./${from}/`, `from "./${name}/`)
    .replace(/^ {2}title: ".*"/m, `  title: "${title}"`);
  try {
    for (const folder of [SKETCHES, MEDIA]) await mkdir(join(root, folder), { recursive: true });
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
