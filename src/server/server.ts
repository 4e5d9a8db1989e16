import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import { createRequire } from "node:module";
import type { AddressInfo } from "node:net";
import { dirname, join } from "node:path";
import type { Duplex } from "node:stream";
import sirv from "sirv";
import { messageOf } from "../math/message.ts";

/** The folder that somscape is installed or checked out in. */
export const PACKAGE_ROOT = dirname(createRequire(import.meta.url).resolve("somscape/package.json"));
/** The built pages. */
export const STUDIO_ROOT = join(PACKAGE_ROOT, "dist", "studio");

/** Answers a request. What it throws becomes a 500 that carries the message. */
export type Route = (request: IncomingMessage, response: ServerResponse, url: URL) => void | Promise<void>;

/** Takes a request for a WebSocket. */
export type Upgrade = (request: IncomingMessage, socket: Duplex, head: Buffer) => void;

export interface ServeOptions {
  /** Without one, any free port. */
  readonly port?: number;
  /** The folder of static files. */
  readonly root?: string;
  /** By method and path, such as `"POST /frame"` or, for a whole folder, `"GET /clips/*"`. They go before the static files. */
  readonly routes?: Readonly<Record<string, Route>>;
}

export interface Served {
  /** Ends in a slash. */
  readonly url: string;
  readonly server: Server;
  /** By path, or `*` for any other. Add to it to take this site's own WebSockets. */
  readonly upgrades: Record<string, Upgrade>;
  close(): Promise<void>;
}

/** False for a request that another site makes, directly or by pointing its own name at this machine. */
export function isOwnRequest({ headers: { host = "", origin } }: IncomingMessage): boolean {
  return (
    /^(127\.0\.0\.1|localhost)(:\d+)?$/.test(host) && (origin === undefined || origin === `http://${host}`)
  );
}

/** The headers for something of the artist's, which no cache may keep and no other site may show. */
export const privateHeaders = (type: string): Record<string, string> => ({
  "content-type": type,
  "cache-control": "no-store",
  "x-content-type-options": "nosniff",
  "cross-origin-resource-policy": "same-origin",
});

export const findRoute = (
  routes: Readonly<Record<string, Route>>,
  method = "",
  path: string,
): Route | undefined => routes[`${method} ${path}`] ?? routes[`${method} /${path.split("/")[1]}/*`];

/** Answers one of this site's own requests with its route, or else with `otherwise`. @public The development server imports it by its path. */
export async function respond(
  routes: Readonly<Record<string, Route>>,
  request: IncomingMessage,
  response: ServerResponse,
  otherwise: () => void,
): Promise<void> {
  try {
    if (!isOwnRequest(request)) return void response.writeHead(403).end("Only somscape's own pages may ask.");
    const url = new URL(request.url ?? "/", `http://${request.headers.host}`);
    const route = findRoute(routes, request.method, url.pathname);
    await (route ? route(request, response, url) : otherwise());
  } catch (error) {
    if (!response.headersSent) response.writeHead(500, { "content-type": "text/plain; charset=utf-8" });
    response.end(messageOf(error));
  }
}

/** Passes each request for a WebSocket to what `find` gives, or refuses it. It returns a function that closes them all. */
export function acceptUpgrades(
  server: Server,
  find: (request: IncomingMessage) => Upgrade | undefined,
): () => void {
  const sockets = new Set<Duplex>();
  server.on("upgrade", (request, socket, head) => {
    sockets.add(socket.on("error", () => {}).on("close", () => sockets.delete(socket)));
    const upgrade = find(request);
    if (upgrade) upgrade(request, socket, head);
    else socket.end("HTTP/1.1 403 Forbidden\r\n\r\n", () => socket.destroy());
  });
  return () => sockets.forEach((socket) => socket.destroy());
}

/** Serves the built pages to this machine only. */
export async function serve({
  port = 0,
  root = STUDIO_ROOT,
  routes = {},
}: ServeOptions = {}): Promise<Served> {
  if (!existsSync(root)) throw new Error(`${root} is missing. Build it with: npm run build`);
  const files = sirv(root, { dev: true, etag: true });
  const server = createServer((request, response) =>
    respond(routes, request, response, () => files(request, response)),
  );
  const upgrades: Record<string, Upgrade> = Object.create(null);
  const dropSockets = acceptUpgrades(server, (request) =>
    isOwnRequest(request) ? (upgrades[request.url!] ?? upgrades["*"]) : undefined,
  );

  await once(server.listen(port, "127.0.0.1"), "listening").catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "EADDRINUSE") throw error;
    throw new Error(`Port ${port} is in use. Choose another with --port.`, { cause: error });
  });
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    server,
    upgrades,
    async close() {
      const closed = once(server.close(), "close");
      server.closeAllConnections();
      dropSockets();
      await closed;
    },
  };
}
