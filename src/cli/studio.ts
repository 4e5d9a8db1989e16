import open from "open";
import { serve, type Served } from "./server.ts";

/** A browser keeps its autosave for each port apart, so the studio returns to the same one whenever it can. */
const FIRST_PORT = 5757;
const LAST_PORT = FIRST_PORT + 20;

function readPort(typed: string, flag = "--port"): number {
  if (/^\d+$/.test(typed) && Number(typed) <= 65_535) return Number(typed);
  throw new Error(`${flag} must be a whole number from 0 to 65535, not "${typed}".`);
}

async function serveFrom(port: number): Promise<Served> {
  try {
    return await serve({ port });
  } catch (error) {
    const taken = ((error as Error).cause as NodeJS.ErrnoException | undefined)?.code === "EADDRINUSE";
    if (!taken || port === LAST_PORT) throw error;
    return serveFrom(port + 1);
  }
}

/** Serves the studio until the process is ended. */
export async function studio(options: {
  port?: string;
  open: boolean;
  osc?: string;
  oscHost?: string;
}): Promise<void> {
  if (options.oscHost !== undefined && options.osc === undefined)
    throw new Error("--osc-host needs --osc PORT.");
  const oscPort = options.osc === undefined ? undefined : readPort(options.osc, "--osc");
  const served = await (options.port === undefined
    ? serveFrom(FIRST_PORT)
    : serve({ port: readPort(options.port) }));
  const { url } = served;
  const osc =
    oscPort !== undefined &&
    (await (await import("./osc/relay.ts")).relayOsc(served, { port: oscPort, host: options.oscHost }));
  console.log(`The studio is at ${url} (Ctrl+C stops it)`);
  if (osc) console.log(osc.description);
  if (options.open)
    await open(url).catch(() => console.error("Could not start a browser: open that address in one."));
}
