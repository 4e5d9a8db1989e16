import { readFileSync } from "node:fs";
import type { ServerResponse } from "node:http";
import { join } from "node:path";
import { type BirpcReturn, createBirpc } from "birpc";
import { type WebSocket, WebSocketServer } from "ws";
import {
  PIECE_BYTES,
  type PlayerCalls,
  type Pong,
  type RelayCalls,
  RPC_FORMAT,
  VIEW_PATHS,
} from "../../formats/views.ts";
import { MAX_COLUMNS, MAX_ROWS } from "../../render/slice.ts";
import { sha256 } from "../checksum.ts";
import { privateHeaders, type Route, STUDIO_ROOT, type Upgrade } from "../server.ts";

type RemotePlayer = BirpcReturn<PlayerCalls, RelayCalls>;

const MAX_VIEWS = MAX_COLUMNS * MAX_ROWS + 8;
/** An update goes in parts of this many bytes, so that a view can tell a slow link from a dead one. */
const PART_BYTES = 16 * 1024;
/** A view that is this many bytes behind, or silent for this many milliseconds, is dropped. It connects again. */
const [MAX_BACKLOG, SILENCE_MS] = [64 << 20, 10_000];
const MAX_UPDATE = 1 << 30;

/** Each part starts with 1 if it is the last, and otherwise with 0. */
function sendInParts(view: WebSocket, update: Uint8Array): void {
  if (view.bufferedAmount > MAX_BACKLOG) return view.terminate();
  for (let at = 0; at < update.length; at += PART_BYTES) {
    const isLast = at + PART_BYTES >= update.length;
    view.send(Buffer.concat([Uint8Array.of(Number(isLast)), update.subarray(at, at + PART_BYTES)]));
  }
}

/** Connects views to the page that is playing. It keeps no part of the work. */
export class ViewRelay {
  readonly #views = new Map<number, WebSocket>();
  /** The pages that have asked for the views, latest last, and whether each is an output window. */
  readonly #claims = new Map<RemotePlayer, boolean>();
  readonly #viewSockets = new WebSocketServer({ noServer: true, maxPayload: 64 });
  readonly #playerSockets = new WebSocketServer({ noServer: true, maxPayload: MAX_UPDATE });
  #player?: RemotePlayer;
  #lastId = 0;
  #build?: string;

  /** All that a view may fetch, apart from the built pages. */
  readonly routes: Readonly<Record<string, Route>> = {
    [`GET /${VIEW_PATHS.ready}`]: (_request, response) =>
      void response.writeHead(204, privateHeaders("text/plain")).end(),
    [`GET /${VIEW_PATHS.file}`]: (_request, response, { searchParams }) => {
      const from = Math.max(0, Math.floor(Number(searchParams.get("from"))) || 0);
      return this.#sendFile(response, searchParams.get("key"), { from, to: from + PIECE_BYTES });
    },
    [`GET /${VIEW_PATHS.sketch}`]: (_request, response, { searchParams }) =>
      this.#sendFile(response, searchParams.get("key"), { type: "text/javascript" }),
    "GET /clips/*": (_request, response, { pathname }) => this.#sendFile(response, pathname.slice(1)),
  };

  readonly watch: Upgrade = (request, socket, head) => {
    if (this.#views.size >= MAX_VIEWS) return void socket.destroy();
    this.#viewSockets.handleUpgrade(request, socket, head, (view) => this.#addView(view));
  };

  /** The WebSockets for this machine's own pages. */
  readonly upgrades: Readonly<Record<string, Upgrade>> = {
    [`/${VIEW_PATHS.watch}`]: this.watch,
    [`/${VIEW_PATHS.play}`]: (request, socket, head) =>
      this.#playerSockets.handleUpgrade(request, socket, head, (page) => this.#addPlayer(page)),
  };

  async #sendFile(
    response: ServerResponse,
    key: string | null,
    { type = "application/octet-stream", from = 0, to = Infinity } = {},
  ): Promise<void> {
    const bytes = await this.#player?.read(key ?? "", from, to).catch(() => null);
    if (bytes) response.writeHead(200, privateHeaders(type)).end(bytes);
    else response.writeHead(404).end();
  }

  #addView(view: WebSocket): void {
    const id = ++this.#lastId;
    const build = (this.#build ??= sha256(readFileSync(join(STUDIO_ROOT, "manifest.json"))).toString(
      "hex",
      0,
      8,
    ));
    const silence = setTimeout(() => view.terminate(), SILENCE_MS);
    this.#views.set(id, view);
    void this.#player?.join(id);
    view.on("error", () => {});
    view.on("message", (time) => {
      silence.refresh();
      if (view.bufferedAmount > MAX_BACKLOG) view.terminate();
      else view.send(JSON.stringify([Number(time), Date.now(), build] satisfies Pong));
    });
    view.on("close", () => {
      clearTimeout(silence);
      this.#views.delete(id);
      void this.#player?.leave(id);
    });
  }

  #addPlayer(page: WebSocket): void {
    const player: RemotePlayer = createBirpc<PlayerCalls, RelayCalls>(
      {
        claim: (isOutput) => {
          this.#claims.delete(player);
          if (!player.$closed) this.#claims.set(player, isOutput);
          this.#choosePlayer();
        },
        send: (id, update) => {
          const view = this.#views.get(id);
          if (view && player === this.#player) sendInParts(view, update);
        },
      },
      {
        ...RPC_FORMAT,
        eventNames: ["join", "leave"],
        post: (bytes) => page.send(bytes),
        on: (listener) =>
          page.on("message", (bytes) => Promise.resolve(listener(bytes)).catch(() => page.terminate())),
      },
    );
    page.on("error", () => {});
    page.on("close", () => {
      this.#claims.delete(player);
      this.#choosePlayer();
      player.$close();
    });
  }

  #choosePlayer(): void {
    const claims = [...this.#claims];
    const [next] = claims.findLast(([, isOutput]) => isOutput) ?? claims.at(-1) ?? [];
    if (next === this.#player) return;
    for (const id of this.#views.keys()) {
      void this.#player?.leave(id);
      void next?.join(id);
    }
    this.#player = next;
  }
}
