import { randomUUID } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { createReadStream } from "node:fs";
import type { ServerResponse } from "node:http";
import type { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { decode, encode } from "@msgpack/msgpack";
import type { CallResult, SubjectInfo, PageApi, RenderSubject } from "../protocol.ts";
import type { TakeFile } from "../../formats/take/reader.ts";
import { openHeadless, type PageCall } from "../../server/browser.ts";
import { importRoutes, segmentRoutes } from "../../server/clips/routes.ts";
import { type Graphics, type GraphicsKind, withBestGraphics } from "../../server/graphics.ts";
import type { FolderContents } from "../../server/folder/folder.ts";
import { folderRoutes } from "../../server/folder/routes.ts";
import { readInput } from "../../server/input.ts";
import { type Route, serve } from "../../server/server.ts";
import { originalRoutes } from "../../server/work/originals.ts";
import type { ProgressBar } from "./progress.ts";

/** Takes what a page records: a file's bytes at a position, or a frame by its number. */
type ChunkWriter = (body: Readable, at: number) => Promise<void>;

/** A browser of its own with the subject open in it. */
export interface RenderPage {
  readonly opened: SubjectInfo;
  readonly graphics: Graphics;
  call: PageCall<PageApi>;
  /** Says where its output goes from now on. */
  onWrite(write: ChunkWriter): void;
  close(this: void): Promise<void>;
}

/** What a page may fetch, beyond the files that its settings name. */
export interface PageFiles {
  readonly take?: TakeFile;
  readonly contents: FolderContents;
  /** The file for a folder of numbered pictures, once the page has said whether its piece shows a `whole` folder. */
  readonly importFolder?: (folder: string, whole: boolean) => Promise<string | undefined>;
  /** The paths of a folder of pictures. */
  readonly listed?: readonly string[];
  /** The paths of the files that a clip is to be made from, by key. */
  readonly footage?: ReadonlyMap<string, string>;
  /** The segments of clips that a job carries, by address. */
  readonly segments?: ReadonlyMap<string, Uint8Array>;
}

/** The subject needs WebGPU, and the browser has none. */
export class NoGpu extends Error {}

/** The browser lost its graphics context, so the call must be made again in a new one. */
export class RedrawNeeded extends Error {}

/** Starts a browser on the headless page, and opens the subject. Calls fail as soon as the page dies or `signal` aborts. */
export async function openPage(
  subject: RenderSubject,
  progress: ProgressBar,
  signal: AbortSignal,
  files: PageFiles,
  graphics: { args?: readonly string[]; kind?: GraphicsKind } = {},
): Promise<RenderPage> {
  const page = await withBestGraphics(
    graphics,
    (args, env) => connect(subject, progress, signal, files, args, env),
    async ({ loaded, call }) => loaded.then(() => call("probeGraphics")),
  ).catch((error: unknown) => {
    throw signal.aborted ? signal.reason : error;
  });
  try {
    return { ...page, opened: await page.call("open", subject) };
  } catch (error) {
    await page.close();
    throw error;
  }
}

/** Serves the page to a browser of its own. It takes calls once it has `loaded`. */
async function connect(
  subject: RenderSubject,
  progress: ProgressBar,
  signal: AbortSignal,
  { take, contents, listed = [], footage, segments, importFolder }: PageFiles,
  args: readonly string[],
  env: NodeJS.ProcessEnv,
): Promise<Omit<RenderPage, "opened" | "graphics"> & { loaded: Promise<unknown> }> {
  signal.throwIfAborted();
  const failed = new AbortController();
  const die = (): void =>
    failed.abort(
      new Error("The browser died. It may have run out of memory: try fewer --jobs or a smaller size."),
    );
  const ended = AbortSignal.any([signal, failed.signal]);
  const requests = new EventEmitter();
  let waiting: ServerResponse;

  const answered = async (): Promise<unknown> => {
    const [answer] = (await once(requests, "answer", { signal: ended }).catch(() =>
      ended.throwIfAborted(),
    )) as [CallResult];
    if ("error" in answer)
      throw new (answer.contextLost ? RedrawNeeded : answer.noGpu ? NoGpu : Error)(answer.error);
    return answer.value;
  };
  const call = ((method, ...args) => {
    const value = answered();
    waiting.end(encode({ method, args }, { ignoreUndefined: true }));
    return value;
  }) as RenderPage["call"];

  let write: ChunkWriter;
  const number = (url: URL, key: string): number => Number(url.searchParams.get(key));
  const routes: Record<string, Route> = {
    alive: (_request, response) => void response.on("close", die),
    async next(request, response) {
      const answer = decode(await buffer(request));
      waiting = response;
      requests.emit("answer", answer);
    },
    // Only what the artist typed as a setting can be asked for.
    async file(_request, response, url) {
      const key = url.searchParams.get("key")!;
      const [typed, standIn] = [String(subject.settings[key]), subject.standIns?.[key]];
      const path = standIn === typed ? await importFolder!(typed, number(url, "whole") === 1) : standIn;
      // A collection may be 100 MB.
      if (path) await pipeline(createReadStream(path, { highWaterMark: 1 << 20 }), response);
      else response.end(await readInput(typed));
    },
    imported: (_request, response, url) =>
      void response.end(progress.imported(url.searchParams.get("status")!, number(url, "share"))),
    listed: async (_request, response, url) =>
      void response.end(await readInput(listed[number(url, "index")])),
    collected: (_request, response, url) =>
      void response.end(progress.counted("making thumbnails", number(url, "done"), number(url, "total"))),
    varied: (_request, response, url) =>
      void response.end(progress.counted("finding variations", number(url, "done"), number(url, "total"))),
    take: async (_request, response, url) =>
      void response.end(await take!.read(number(url, "from"), number(url, "to"))),
    write: (request, response, url) =>
      write(request, number(url, "at")).then(
        () => void response.end(),
        (error) => failed.abort(error),
      ),
    seeking: (_request, response, url) => void response.end(progress.seeking(number(url, "share"))),
    scanned: (_request, response, url) => void response.end(progress.scanned(number(url, "share"))),
    drawn: (_request, response, url) => void response.end(progress.drawn(number(url, "share"))),
    recorded: (_request, response, url) =>
      void response.end(progress.recorded(number(url, "from"), number(url, "frames"))),
  };

  const secret = randomUUID();
  const served = await serve({
    routes: {
      ...folderRoutes(() => contents),
      // Only a job brings segments. It must draw alike on every machine, so it reads no folder's own files.
      ...(!segments && originalRoutes()),
      ...segmentRoutes(segments),
      ...importRoutes(async (key) => footage?.get(key) ?? contents.media.find(({ id }) => id === key)?.path),
      ...Object.fromEntries(
        Object.entries(routes).map(([name, route]) => [`POST /${secret}/${name}`, route]),
      ),
    },
  });
  const loaded = answered();
  loaded.catch(() => {});
  try {
    const browser = await openHeadless(
      `${served.url}render.html#${secret}`,
      ["--js-flags=--expose-gc", ...args],
      env,
    );
    void browser.exited.then(die);
    const close = async (): Promise<void> =>
      void (await Promise.allSettled([browser.close(), served.close()]));
    return { loaded, call, onWrite: (next) => (write = next), close };
  } catch (error) {
    await served.close();
    throw error;
  }
}
