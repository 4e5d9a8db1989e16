import { statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { describeFailure } from "../../../server/failure.ts";
import { anonymize } from "./anonymize.ts";
import { gatherSite, type Site, type SiteOptions } from "./gather.ts";
import { importFiles } from "./import.ts";
import { noticesFor } from "./notices.ts";
import { writeSite } from "./write.ts";

/** Browsers load no modules from a file, and would leave the page black. */
const OPENED_AS_FILE = `<script>
      if (location.protocol === "file:")
        document.body.textContent = "This site needs a web server: a browser will not run it from a file.";
    </script>
  </body>`;

/** Whether the page will never ask for one of its own files: a bundled picture, or the decoder of originals. */
function isUnused(url: string, { mediaIds }: Site): boolean {
  const picture = /^assets\/(.+)-[\w-]{8}\.png$/.exec(url)?.[1];
  return picture === undefined ? /^assets\/(heic|tiff|clip-worker)-/.test(url) : !mediaIds.has(picture);
}

/** `somscape build`. */
export async function build(input: string, options: SiteOptions & { output: string }): Promise<void> {
  const { output } = options;
  const site = await gatherSite(input, { ...options, playableOnly: true });
  if (site.watch !== undefined || site.hours)
    console.error("somscape: A site has no opening hours and no watched folder, so it plays without them.");
  const { imported, problems } = await importFiles(
    new Map([...site.originals].filter(([, kind]) => kind === "picture")),
  );
  if (problems.length > 0) throw new Error(problems.join("\n"));
  const notices = await noticesFor(site.root, site.contents);
  const files = new Map<string, Uint8Array | string>();
  for (const [url, file] of [...site.files, ...anonymize(site, input), ...notices]) {
    if (isUnused(url, site)) continue;
    // A clip's frames are copied, so that they are never all in memory.
    if (url.startsWith("clips/")) files.set(url, file);
    else files.set(url, typeof file === "string" ? (imported.get(file) ?? (await readFile(file))) : file);
  }
  files.set("index.html", Buffer.from(String(files.get("index.html")).replace("</body>", OPENED_AS_FILE)));
  await writeSite(output, files).catch((error: unknown) => {
    throw new Error(`Cannot build in "${output}": ${describeFailure(error)}.`, { cause: error });
  });
  const sizeOf = (file: Uint8Array | string): number =>
    typeof file === "string" ? statSync(file).size : file.length;
  const bytes = [...files.values()].reduce((sum, file) => sum + sizeOf(file), 0);
  console.log(
    `Wrote ${output}: ${files.size} files, ${(bytes / 1e6).toFixed(1)} MB. Put the folder on any web server.`,
  );
}
