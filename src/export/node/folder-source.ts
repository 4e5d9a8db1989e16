import { existsSync, type Stats, statSync } from "node:fs";
import { mkdir, readdir, readFile, rm, stat, utimes, writeFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { sha256 } from "../../server/checksum.ts";
import { cannotRead, cannotWrite } from "../../server/failure.ts";
import { EMPTY_FOLDER } from "../../server/folder/folder.ts";
import { writeWhole } from "../../server/output.ts";
import { collectionCache, noteOriginals } from "../../server/work/originals.ts";
import { collectionOf, describeDamage } from "../../sources/collection.ts";
import { chooseFiles, describeFiles, type FolderFile } from "../../sources/folder-files.ts";
import { openPage, type PageFiles, type RenderPage } from "./page.ts";
import { receiveFile } from "./record-part.ts";
import { ProgressBar } from "./progress.ts";

/** The ids of the bundled pictures and fonts. */
export const BUNDLED: readonly string[] = Object.keys(import.meta.glob("../../../media/*.{png,otf}")).map(
  (path) => basename(path).slice(0, -4),
);
/** How many collections the cache keeps. */
const KEPT = 20;

/** For 10,000 files, waiting for each in a thread takes several times as long. */
function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

/** Every file in a folder and, if `deep`, below it. Hidden folders and links to folders are not entered. */
export async function filesIn(root: string, inside = "", deep = true): Promise<FolderFile[]> {
  const entries = await readdir(join(root, inside), { withFileTypes: true }).catch((error: unknown) => {
    throw cannotRead(join(root, inside), error);
  });
  const found = entries.map(async (entry): Promise<FolderFile[]> => {
    const path = inside + entry.name;
    if (entry.isDirectory()) return !deep || entry.name.startsWith(".") ? [] : filesIn(root, `${path}/`);
    const stats = statOf(join(root, path));
    return stats && !stats.isFile() ? [] : [{ path, size: stats?.size ?? 0, modified: stats?.mtimeMs ?? 0 }];
  });
  return (await Promise.all(found)).flat();
}

/** Gives `use` a browser that only imports files, with a progress bar. */
export async function withImportPage<Result>(
  files: Omit<PageFiles, "contents">,
  quiet: boolean,
  use: (page: RenderPage) => Promise<Result>,
): Promise<Result> {
  const subject = { settings: { piece: "weave", side: 16, source: "camera" }, carryOn: false };
  const progress = new ProgressBar(quiet);
  const page = await openPage(subject, progress, new AbortController().signal, {
    ...files,
    contents: EMPTY_FOLDER,
  });
  try {
    progress.start(1);
    return await use(page);
  } finally {
    progress.stop();
    await page.close();
  }
}

/** Removes the collections that were used longest ago. */
async function prune(cache: string): Promise<void> {
  const paths = (await readdir(cache))
    .filter((name) => /^[\da-f]{16}$/.test(name))
    .map((name) => join(cache, name));
  const dated = await Promise.all(paths.map(async (path) => ({ path, used: (await stat(path)).mtimeMs })));
  for (const { path } of dated.sort((a, b) => b.used - a.used).slice(KEPT))
    await rm(path, { recursive: true, force: true });
}

/** The path of a folder's collection file in the work folder. It is made only if the folder has changed. */
export async function collectionFile(typed: string, quiet = false): Promise<string> {
  const folder = resolve(typed);
  const name = basename(folder);
  const files = chooseFiles(typed, await filesIn(folder));
  const cache = collectionCache();
  const path = join(cache, sha256(describeFiles(files)).toString("hex", 0, 8), name);
  await mkdir(dirname(path), { recursive: true }).catch(cannotWrite(path));
  if (existsSync(path)) await utimes(dirname(path), new Date(), new Date());
  else {
    const listed = files.map((file) => join(folder, file.path));
    const collect = (temporary: string): Promise<void> =>
      withImportPage({ listed }, quiet, (page) =>
        receiveFile(page, temporary, () => page.call("collect", name, files)),
      );
    await writeWhole(path, collect);
    await prune(cache);
  }
  // While the folder stays where it is, a note of what was left out spares reading the collection here.
  const note = join(dirname(path), ".left-out");
  let [noted, damage] = await readFile(note, "utf8")
    .then(JSON.parse)
    .catch(() => []);
  if (noted !== folder) {
    const collection = collectionOf({ name, bytes: await readFile(path) })!;
    await noteOriginals(path, collection, folder, files);
    damage = describeDamage(name, collection);
    await writeFile(note, JSON.stringify([folder, damage])).catch(cannotWrite(note));
  }
  if (damage) console.error(damage);
  return path;
}
