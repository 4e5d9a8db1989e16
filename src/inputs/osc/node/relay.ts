import { createSocket, type Socket } from "node:dgram";
import { once } from "node:events";
import { isIP } from "node:net";
import { WebSocketServer } from "ws";
import { OSC, type OscUpdate } from "../protocol.ts";
import { isOwnRequest, type Served } from "../../../server/server.ts";
import { readPacket } from "./packet.ts";

export interface OscOptions {
  readonly port: number;
  /** The address to listen on. Without one, only this machine can send. */
  readonly host?: string;
  readonly complain?: (text: string) => void;
}

/** A bundle may ask for a time this far off, and this many may wait. */
export const [MAX_WAIT_MS, MAX_WAITING] = [60_000, 10_000];
/** The least time between two error messages, so that a stream of bad packets does not flood the log. */
const COMPLAINT_MS = 500;
/** A page that falls this many bytes behind has frozen. It is dropped, and connects again when it wakes. */
const MAX_BACKLOG = 32 << 20;

async function bind(port: number, host: string): Promise<Socket> {
  if (!isIP(host))
    throw new Error(
      `--osc-host must be one of this machine's IP addresses, or 0.0.0.0 for all, not "${host}".`,
    );
  // The large buffer holds a burst while the machine is busy.
  const socket = createSocket({ type: isIP(host) === 6 ? "udp6" : "udp4", recvBufferSize: 4 << 20 });
  await once(socket.bind(port, host), "listening").catch((cause: NodeJS.ErrnoException) => {
    socket.close();
    const reasons: Record<string, string> = {
      EADDRINUSE: "the port is in use. Choose another with --osc",
      EADDRNOTAVAIL: "this machine has no such address. Check --osc-host",
      EACCES: "the system keeps that port for itself. Choose one above 1023",
    };
    throw new Error(`Cannot take OSC on ${host}:${port}: ${reasons[cause.code!] ?? cause.message}.`, {
      cause,
    });
  });
  return socket;
}

/** Passes OSC from a UDP port on to a server's own pages, for as long as it serves. If it cannot, it closes the server. */
export async function relayOsc(
  { server, upgrades, close }: Served,
  { port, host = "127.0.0.1", complain = console.error }: OscOptions,
): Promise<{ port: number; description: string }> {
  const udp = await bind(port, host).catch(async (error: unknown) => {
    await close();
    throw error;
  });
  const bound = udp.address().port;
  // Pages only listen: nothing that they send is read.
  const pages = new WebSocketServer({ noServer: true, maxPayload: 1 });
  const broadcast = (update: OscUpdate): void => {
    const text = JSON.stringify(update);
    for (const page of pages.clients) {
      if (page.bufferedAmount > MAX_BACKLOG) page.terminate();
      else page.send(text);
    }
  };
  let complained = -Infinity;
  const report = (problem: string): void => {
    if (performance.now() - complained < COMPLAINT_MS) return;
    complained = performance.now();
    complain(problem);
    broadcast({ changes: [], problem });
  };

  let waiting = 0;
  udp.on("error", (error) => report(`OSC failed: ${error.message}.`));
  udp.on("message", (bytes) => {
    const { changes: timed, problems } = readPacket(bytes);
    problems.forEach(report);
    for (const [due, changes] of timed) {
      const wait = due - Date.now();
      if (wait <= 0) broadcast({ changes });
      else if (wait > MAX_WAIT_MS)
        report("An OSC bundle timed over a minute ahead was left out. Check the sender's clock.");
      else if (waiting >= MAX_WAITING)
        report(`An OSC bundle was left out: ${MAX_WAITING} are waiting for their time.`);
      else {
        waiting++;
        setTimeout(() => (waiting--, broadcast({ changes })), wait).unref();
      }
    }
  });

  server.prependListener("request", (request, response) => {
    if (isOwnRequest(request)) response.setHeader("Server-Timing", `${OSC};desc="${host}, port ${bound}"`);
  });
  upgrades[`/${OSC}`] = (request, socket, head) =>
    pages.handleUpgrade(request, socket, head, (page) => page.on("error", () => {}));
  server.once("close", () => udp.close());

  const reach = /^(127\.|::1$)/.test(host) ? "from this machine only" : "from anyone on the network";
  return { port: bound, description: `It takes OSC on ${host}:${bound}, ${reach}` };
}

/** The flags that take OSC. */
export interface OscFlags {
  readonly osc?: number;
  readonly oscHost?: string;
}
