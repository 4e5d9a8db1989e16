import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createReadStream } from "node:fs";
import { rm, stat, writeFile } from "node:fs/promises";
import type { ServerResponse } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { messageOf } from "../../math/message.ts";
import type { ClipKey } from "../../sources/footage.ts";
import { describeFailure } from "../failure.ts";
import { clearTemporaries, makeFolder } from "../output.ts";
import { privateHeaders, type Route } from "../server.ts";
import { workRoot } from "../work/work-folder.ts";
import { convert } from "./convert.ts";
import {
  clipFilePath,
  discardUnfinished,
  findClip,
  readSegment,
  writeSegment,
  writeStored,
} from "./store.ts";

const begin = (response: ServerResponse): ServerResponse =>
  response.writeHead(200, privateHeaders("application/octet-stream"));

const keyIn = ({ searchParams }: URL): ClipKey => ({
  folder: String(searchParams.get("folder")),
  stamp: String(searchParams.get("stamp")),
});

/** The route through which a page plays clips. Segments that are `carried`, by address, go before the stored ones. */
export const segmentRoutes = (carried?: ReadonlyMap<string, Uint8Array>): Record<string, Route> => ({
  async "GET /clips/*"(_request, response, { pathname }) {
    const address = pathname.slice(1);
    const bytes = carried?.get(address) ?? (await readSegment(address).catch(() => undefined));
    (bytes ? begin(response) : response.writeHead(404)).end(bytes);
  },
});

/** The routes through which a page imports clips. `pathOf` gives the footage that it may ask for by key. */
export function importRoutes(pathOf: (key: string) => Promise<string | undefined>): Record<string, Route> {
  const converted = new Map<string, string>();
  const footageIn = async ({ searchParams }: URL): Promise<string> => {
    const key = String(searchParams.get("key"));
    const path = converted.get(key) ?? (await pathOf(key));
    if (!path) throw new Error("it is no longer there");
    return path;
  };
  return {
    async "GET /clips/footage"(_request, response, url) {
      const [start, to] = ["from", "to"].map((name) => Number(url.searchParams.get(name)));
      if (to <= start) return void begin(response).end();
      await pipeline(createReadStream(await footageIn(url), { start, end: to - 1 }), begin(response));
    },
    async "POST /clips/find"(_request, response, url) {
      const bytes = await findClip(keyIn(url));
      (bytes ? begin(response) : response.writeHead(204)).end(bytes);
    },
    async "PUT /clips/clip"(request, response, url) {
      await writeStored(clipFilePath(keyIn(url)), await buffer(request));
      response.end();
    },
    async "PUT /clips/segment"(request, response, url) {
      response.end(await writeSegment(keyIn(url).folder, await buffer(request)));
    },
    async "DELETE /clips/unfinished"(_request, response, url) {
      await discardUnfinished(keyIn(url).folder);
      response.end();
    },
    // The converted file lasts for as long as the page keeps this request open.
    async "POST /clips/convert"(request, response, url) {
      const [key, stop] = [randomUUID(), new AbortController()];
      const closed = once(response, "close").then(() => stop.abort());
      const stem = join(workRoot(), "clips", "converting");
      const folder = join(`${stem}.${process.pid}.tmp`, key);
      const [upload, output] = ["original", "converted"].map((name) => join(folder, name));
      const report = (line: object): void => void response.write(`${JSON.stringify(line)}\n`);
      begin(response);
      try {
        await makeFolder(folder).then(() => clearTemporaries(stem));
        const isKnown = url.searchParams.has("key");
        if (!isKnown) await writeFile(upload, request);
        await convert(isKnown ? await footageIn(url) : upload, output, stop.signal, (share) =>
          report({ share }),
        );
        await rm(upload, { force: true });
        converted.set(key, output);
        report({ key, size: (await stat(output)).size });
      } catch (error) {
        request.resume();
        report({
          reason: (error as NodeJS.ErrnoException).syscall ? describeFailure(error) : messageOf(error),
        });
      }
      await closed;
      converted.delete(key);
      await rm(folder, { recursive: true, force: true });
    },
  };
}
