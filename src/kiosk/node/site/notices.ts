import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import type { FolderContents } from "../../../server/folder/folder.ts";
import { PACKAGE_ROOT } from "../../../server/server.ts";

/** The folders of the npm packages that went into the artist's sketches. */
function packagesIn(root: string, { pieces }: FolderContents): string[] {
  const sources = pieces.flatMap(({ bundle }) => (JSON.parse(bundle!.map) as { sources: string[] }).sources);
  const folders = sources.flatMap((source) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(source) ?? []);
  return [...new Set(folders)].map((folder) => join(root, folder));
}

async function noticeOf(folder: string): Promise<string> {
  const { name, version, license } = JSON.parse(await readFile(join(folder, "package.json"), "utf8"));
  const files = (await readdir(folder, { withFileTypes: true })).filter(
    (entry) => entry.isFile() && /^(licen[cs]e|copying|notice)/i.test(entry.name),
  );
  const texts = await Promise.all(files.map((file) => readFile(join(folder, file.name), "utf8")));
  return [`## ${name} - ${version} (${license})`, ...texts.map((text) => text.trim())].join("\n\n");
}

/** The notices that a site needs beyond those of the pages' libraries, by file name. */
export async function noticesFor(
  root: string,
  contents: FolderContents,
): Promise<[string, Uint8Array | string][]> {
  const notices = await Promise.all([PACKAGE_ROOT, ...packagesIn(root, contents)].map(noticeOf));
  return [
    [
      "LICENSES-somscape.md",
      Buffer.from(`# Licenses of somscape, and of what the sketches import\n\n${notices.join("\n\n")}\n`),
    ],
    ["LICENSES-media.md", join(PACKAGE_ROOT, "media", "CREDITS.md")],
  ];
}
