import open from "open";
import { serve, type Served } from "./server.ts";

/** A browser keeps its autosave for each port apart, so the studio returns to the same one whenever it can. */
const FIRST_PORT = 5757;
const LAST_PORT = FIRST_PORT + 20;

function readPort(typed: string): number {
  if (/^\d+$/.test(typed) && Number(typed) <= 65_535) return Number(typed);
  throw new Error(`--port must be a whole number from 0 to 65535, not "${typed}".`);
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
export async function studio(options: { port?: string; open: boolean }): Promise<void> {
  const { url } = await (options.port === undefined
    ? serveFrom(FIRST_PORT)
    : serve({ port: readPort(options.port) }));
  console.log(`The studio is at ${url} (Ctrl+C stops it)`);
  if (options.open)
    await open(url).catch(() => console.error("Could not start a browser: open that address in one."));
}
