import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { readSceneFile } from "../../src/formats/scene/scene-file.ts";
import { somscape } from "./command.js";

/** Runs `somscape studio` with a work folder, and gives its `url`, its `port` and the way to `kill` it. */
export async function startServer(work, { port = 0, folder } = {}) {
  const args = ["studio", ...(folder ? [folder] : []), "--port", String(port), "--no-open"];
  const running = somscape(args, { env: { SOMSCAPE_WORK: work } });
  const [line] = await once(running.child.stdout, "data");
  const url = new URL(/http:\S+/.exec(line)[0]);
  return { url: url.href, port: url.port, kill: () => (running.child.kill("SIGKILL"), running) };
}

/** The names in one of a work folder's folders. */
export const filesIn = (work, folder) =>
  existsSync(join(work, folder)) ? readdirSync(join(work, folder)).sort() : [];

/** The autosaves on disk, newest first: each label's fields, with the scene file's `bytes` and what is in it. */
export const autosavesIn = (work) =>
  filesIn(work, "autosave")
    .filter((name) => name.endsWith(".json"))
    .map((name) => {
      const path = join(work, "autosave", name);
      const bytes = readFileSync(path.replace(/json$/, "scene"));
      return { ...JSON.parse(readFileSync(path, "utf8")), ...readSceneFile(bytes, name), bytes };
    })
    .sort((a, b) => b.time - a.time);

/** Waits until the studio says that it has saved a recording, and gives the file's `path` and the whole message. */
export async function savedRecording(page) {
  const message = page.locator(".message", { hasText: /^Saved .*: \d+ frames/ });
  const text = await message.textContent({ timeout: 200_000 });
  await message.getByLabel("Dismiss").click();
  return { path: /^Saved (.*): \d+ frames/.exec(text)[1], text };
}
