import { randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { readFile, writeFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { type AddressInfo, isIPv4 } from "node:net";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import sirv from "sirv";
import { VIEW_PATHS } from "../../formats/views.ts";
import { sha256 } from "../checksum.ts";
import { describeFailure } from "../failure.ts";
import { makeFolder } from "../output.ts";
import { acceptUpgrades, findRoute, type Served, STUDIO_ROOT } from "../server.ts";
import type { ViewRelay } from "./relay.ts";

const DEFAULT_PORT = 5959;
const SECRET_FILE = "view-secret.txt";
/** The built files that a view loads. */
const PUBLIC = /^\/(view\.html|somscape\.js|LICENSES[\w-]*\.md|assets\/[\w.-]+)$/;

/** Reads `ADDRESS` or `ADDRESS:PORT`. */
function readAddress(typed: string): { host: string; port: number } {
  const [, host = "", port = DEFAULT_PORT] = /^([^:]+)(?::(\d+))?$/.exec(typed) ?? [];
  if (isIPv4(host) && Number(port) < 65_536) return { host, port: Number(port) };
  throw new Error(
    `--views takes one of this machine's IPv4 addresses, or 0.0.0.0 for all, with :PORT if you wish, not "${typed}".`,
  );
}

/** The secret stays in a file, so that the views find their way back after a restart. */
async function keepSecret(folder: string): Promise<string> {
  const path = join(folder, SECRET_FILE);
  const kept = (await readFile(path, "utf8").catch(() => "")).trim();
  if (/^[\w-]{16,}$/.test(kept)) return kept;
  const secret = randomBytes(12).toString("hex");
  try {
    await makeFolder(folder);
    await writeFile(path, `${secret}\n`, { mode: 0o600 });
  } catch (cause) {
    throw new Error(`Cannot keep the views' secret in "${path}": ${describeFailure(cause)}.`, { cause });
  }
  return secret;
}

/** The addresses at which other machines can reach a host. */
function reachable(host: string): string[] {
  const outward = Object.values(networkInterfaces())
    .flatMap((addresses) => addresses ?? [])
    .filter(({ family, internal }) => family === "IPv4" && !internal);
  return host === "0.0.0.0" && outward.length > 0 ? outward.map(({ address }) => address) : [host];
}

/** Serves views, and nothing else, to other machines that have the secret. It gives the page's addresses. */
async function serveRemote(
  served: Served,
  relay: ViewRelay,
  typed: string,
  folder: string,
): Promise<string[]> {
  const { host, port } = readAddress(typed);
  const secret = await keepSecret(folder);
  /** What a request asks for after the secret, or "" if it lacks that. */
  const pathOf = ({ url = "" }: IncomingMessage): string => {
    const [, given = "", path = ""] = /^\/([^/]*)(\/[^?]*)/.exec(url) ?? [];
    return timingSafeEqual(sha256(given), sha256(secret)) ? path : "";
  };
  const files = sirv(STUDIO_ROOT, { dev: true, etag: true });
  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const path = pathOf(request);
    const route = findRoute(relay.routes, request.method, path);
    response.setHeader("referrer-policy", "no-referrer");
    if (route) await route(request, response, new URL(`http://view${request.url!.slice(secret.length + 1)}`));
    else if (request.method === "GET" && PUBLIC.test(path))
      files(Object.assign(request, { url: path }), response);
    else
      response.writeHead(path ? 404 : 403).end("Open the whole address that somscape printed as it started.");
  }
  const server = createServer(
    (request, response) => void answer(request, response).catch(() => response.destroy()),
  );
  const dropSockets = acceptUpgrades(server, (request) =>
    pathOf(request) === `/${VIEW_PATHS.watch}` ? relay.watch : undefined,
  );
  await once(server.listen(port, host), "listening").catch((cause: NodeJS.ErrnoException) => {
    const reasons: Record<string, string> = {
      EADDRINUSE: `the port is in use. Choose another, such as --views ${host}:${port + 1}`,
      EADDRNOTAVAIL: "this machine has no such address. Use 0.0.0.0 for all that it has",
      EACCES: "the system keeps that port for itself. Choose one above 1023",
    };
    throw new Error(`Cannot serve views on ${host}:${port}: ${reasons[cause.code!] ?? cause.message}.`, {
      cause,
    });
  });
  served.server.once("close", () => {
    server.close().closeAllConnections();
    dropSockets();
  });
  const bound = (server.address() as AddressInfo).port;
  return reachable(host).map((address) => `http://${address}:${bound}/${secret}/view.html`);
}

/**
 * Takes the sockets of this machine's views and, given the address of `--views`, serves other machines for as long as
 * `served` lasts. If it cannot, it closes that. `folder` keeps the secret. It gives lines for the terminal.
 */
export async function serveViews(
  served: Served,
  relay: ViewRelay,
  address: string | undefined,
  folder: string,
): Promise<string[]> {
  Object.assign(served.upgrades, relay.upgrades);
  if (address === undefined) return [];
  const urls = await serveRemote(served, relay, address, folder).catch(async (error: unknown) => {
    await served.close();
    throw error;
  });
  return urls.map((url) => `Other machines can watch at ${url}`);
}
