import { createReadStream } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { lookup } from "mrmime";
import { readSegment } from "../../server/clips/store.ts";
import { privateHeaders, type Route, STUDIO_ROOT } from "../../server/server.ts";
import { originalRoutes } from "../../server/work/originals.ts";
import { type Control, SHOW_HEADER } from "../status.ts";
import type { Monitor } from "./monitor.ts";
import type { Site } from "./site/gather.ts";
import type { FolderPoller } from "./folder-poller.ts";
import type { Supervisor } from "./supervisor.ts";

/** Where the player page is, under the status page. */
export const PLAYER = "play/";

/** Answers with some bytes or a file, as the type that `name` implies. */
const sending =
  (
    name: string,
    find: (url: URL) => Promise<Uint8Array | string | undefined> | Uint8Array | string | undefined,
  ): Route =>
  async (_request, response, url) => {
    const file = await find(url);
    if (file === undefined) return void response.writeHead(404).end();
    response.setHeaders(new Headers(privateHeaders(lookup(name) ?? "application/octet-stream")));
    await (typeof file === "string" ? pipeline(createReadStream(file), response) : response.end(file));
  };

export function showRoutes(site: Site, monitor: Monitor, folder?: FolderPoller): Record<string, Route> {
  const files = [...site.files].map(([name, file]) => [
    `GET /${PLAYER}${name}`,
    sending(name, () => (name.startsWith("clips/") ? readSegment(name) : file)),
  ]);
  return {
    ...Object.fromEntries(files),
    [`GET /${PLAYER}`]: sending("index.html", () => site.files.get("index.html")),
    [`GET /${PLAYER}original`]: originalRoutes()["GET /original"],
    [`GET /${PLAYER}watched`]: sending("", (url) => folder?.pathOf(url.searchParams.get("name") ?? "")),
    "GET /": sending("status.html", () => join(STUDIO_ROOT, "status.html")),
    "GET /status.json": sending("status.json", () => Buffer.from(JSON.stringify(monitor.status()))),
    "GET /screenshot.jpg": sending("screenshot.jpg", () => monitor.screenshot()),
  };
}

/**
 * The status page's buttons. As with the studio's writes, a request must name the folder in a header. Another site
 * cannot set one, and a page whose port has been taken by another show names the wrong folder.
 */
export function controlRoutes(supervisor: Supervisor, folder: string): Record<string, Route> {
  const route =
    (control: Control): Route =>
    (request, response) => {
      if (request.headers[SHOW_HEADER] !== encodeURIComponent(folder))
        return void response.writeHead(421).end("This is another show.");
      supervisor.control(control);
      response.writeHead(204).end();
    };
  const controls: Control[] = ["next", "blackout", "lift", "restart"];
  return Object.fromEntries(controls.map((control) => [`POST /${control}`, route(control)]));
}
