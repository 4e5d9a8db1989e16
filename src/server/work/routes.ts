import type { IncomingMessage } from "node:http";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { WORK_HEADER } from "../../formats/listing.ts";
import { describeFailure } from "../failure.ts";
import { privateHeaders, type Route } from "../server.ts";
import type { WorkFolder } from "./work-folder.ts";

/** Gives a stream, something to send as JSON, or nothing. */
type RouteAnswer = (query: Record<string, string>, request: IncomingMessage) => Promise<unknown>;

/**
 * A route that answers only pages which name this work folder in a header. Another site cannot set the header, and
 * a page whose port has been taken by the studio of another folder names the wrong one.
 */
const guard =
  (work: WorkFolder, answer: RouteAnswer): Route =>
  async (request, response, { searchParams }) => {
    if (request.headers[WORK_HEADER] !== encodeURIComponent(work.root))
      return void response.writeHead(421).end("This studio has another work folder.");
    const result = await answer(Object.fromEntries(searchParams), request).catch((cause: unknown) => {
      request.resume();
      throw new Error(`${describeFailure(cause)}.`, { cause });
    });
    if (result === undefined) response.writeHead(204).end();
    else if (result instanceof Readable)
      await pipeline(result, response.writeHead(200, privateHeaders("application/octet-stream")));
    else response.writeHead(200, privateHeaders("application/json")).end(JSON.stringify(result));
  };

export const guardRoutes = (work: WorkFolder, answers: Record<string, RouteAnswer>): Record<string, Route> =>
  Object.fromEntries(Object.entries(answers).map(([key, answer]) => [key, guard(work, answer)]));

function readCount(text: string): number {
  if (!/^\d{1,15}$/.test(text)) throw new Error(`"${text}" is not a whole number.`);
  return Number(text);
}

/** Routes for `serve` that let the studio's pages read and write a work folder. */
export function workRoutes(work: WorkFolder): Record<string, Route> {
  return guardRoutes(work, {
    "GET /work/list": ({ path }) => work.list(path),
    "GET /work/file": ({ path }) => work.read(path),
    "PUT /work/file": async ({ path, time }, body) => work.write(path, body, readCount(time)),
    "PATCH /work/file": async ({ path, at }, body) => work.writeAt(path, await buffer(body), readCount(at)),
    "POST /work/join": async ({ path, id, parts }) => work.join(path, id, readCount(parts)),
    "DELETE /work/file": ({ path }) => work.remove(path),
    "POST /work/recording": async ({ id, stem, extension }) =>
      work.keepRecording(await work.temporary(id), stem, extension),
  });
}
