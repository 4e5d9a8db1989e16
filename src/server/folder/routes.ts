import { createReadStream } from "node:fs";
import type { ServerResponse } from "node:http";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { type Listing, LISTING_FILE } from "../../formats/listing.ts";
import { privateHeaders, type Route } from "../server.ts";
import type { Folder, FolderContents } from "./folder.ts";

/** The folder is polled: `fs.watch` misses changes on network drives, and some editors' way of saving. */
const POLL_MS = 100;
const CHANGES = "own/changes";

function listingOf({ pieces, media }: FolderContents): Listing {
  return {
    pieces: pieces.map(({ bundle, ...piece }) => {
      const hash = bundle?.hash;
      if (!hash) return piece;
      return { ...piece, version: { hash, url: `own/sketch.js?${hash}`, map: `own/sketch.map?${hash}` } };
    }),
    media: media.map(({ id, name, kind, stamp, footage }) => {
      return { id, name, kind, footage, url: `own/media?${new URLSearchParams({ id, stamp })}` };
    }),
  };
}

const begin = (response: ServerResponse, type: string): ServerResponse =>
  response.writeHead(200, privateHeaders(type));

/**
 * Routes for `serve` that offer the pages a folder's sketches and media. A request can only pick from what `look`
 * lists: it never names a path.
 */
export function folderRoutes(
  look: () => FolderContents | Promise<FolderContents>,
  more: Partial<Listing> = {},
): Record<string, Route> {
  const bundled =
    (type: string, text: (code: string, map: string, hash: string) => string): Route =>
    async (_request, response, { search }) => {
      const { bundle } = (await look()).pieces.find((piece) => `?${piece.bundle?.hash}` === search) ?? {};
      if (bundle) begin(response, type).end(text(bundle.code, bundle.map, bundle.hash));
      else response.writeHead(404).end();
    };
  return {
    [`GET /${LISTING_FILE}`]: async (_request, response) => {
      const listing = { ...listingOf(await look()), ...more };
      begin(response, "application/json").end(JSON.stringify(listing));
    },
    "GET /own/sketch.js": bundled(
      "text/javascript",
      (code, _map, hash) => `${code}\n//# sourceMappingURL=sketch.map?${hash}`,
    ),
    "GET /own/sketch.map": bundled("application/json", (_code, map) => map),
    async "GET /own/media"(_request, response, { searchParams }) {
      const file = (await look()).media.find(({ id }) => id === searchParams.get("id"));
      if (file) await pipeline(createReadStream(file.path), begin(response, "application/octet-stream"));
      else response.writeHead(404).end();
    },
  };
}

/** As `folderRoutes`, and each page that asks is told of every change in the folder. */
export function watchedRoutes(folder: Folder, more: Partial<Listing> = {}): Record<string, Route> {
  return {
    ...folderRoutes(() => folder.look(), { ...more, changes: CHANGES }),
    async [`GET /${CHANGES}`](_request, response) {
      begin(response, "text/event-stream");
      for (let last = ""; !response.closed; await sleep(POLL_MS)) {
        const listing = JSON.stringify(listingOf(await folder.look()));
        if (listing !== last) response.write(`data: ${(last = listing)}\n\n`);
      }
    },
  };
}
