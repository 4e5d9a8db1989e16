import open from "open";
import type { OscFlags } from "../../inputs/osc/node/relay.ts";
import { findFolder } from "../../server/folder/find.ts";
import { pointAtTypes } from "../../server/folder/types.ts";
import { serve, type Served, type ServeOptions } from "../../server/server.ts";
import { ViewRelay } from "../../server/views/relay.ts";
import { serveViews } from "../../server/views/serve.ts";
import { prune } from "../../server/work/prune.ts";
import { WorkFolder, workRoot } from "../../server/work/work-folder.ts";
import { studioRoutes } from "./routes.ts";
import { sha256 } from "../../server/checksum.ts";

/** The studio returns to the same port whenever it can, so that open pages and bookmarks find it again. */
const FIRST_PORT = 5757;
const TRIES = 20;

/** Each folder has a port of its own. Browsers refuse no port in this range. */
const portOf = (root: string): number => 17_000 + (sha256(root).readUInt16BE() % 4000);

async function serveFrom(port: number, routes: ServeOptions["routes"], tries = TRIES): Promise<Served> {
  try {
    return await serve({ port, routes });
  } catch (error) {
    const taken = ((error as Error).cause as NodeJS.ErrnoException | undefined)?.code === "EADDRINUSE";
    if (!taken || tries === 0) throw error;
    return serveFrom(port + 1, routes, tries - 1);
  }
}

/** Serves the studio until the process is ended. */
export async function studio(
  named: string | undefined,
  options: OscFlags & { port?: number; open: boolean; views?: string },
): Promise<void> {
  const place = findFolder(named);
  if (place) await pointAtTypes(place.root);
  const work = new WorkFolder(workRoot(place?.root));
  await prune(work).catch(() => {});
  const relay = new ViewRelay();
  const routes = studioRoutes(work, place, relay);
  const served = await (options.port === undefined
    ? serveFrom(place ? portOf(place.root) : FIRST_PORT, routes)
    : serve({ port: options.port, routes }));
  const { url } = served;
  const views = await serveViews(served, relay, options.views, work.root);
  const osc =
    options.osc !== undefined &&
    (await (
      await import("../../inputs/osc/node/relay.ts")
    ).relayOsc(served, { port: options.osc, host: options.oscHost }));
  console.log(`The studio is at ${url} (Ctrl+C stops it)\nYour work is kept in ${work.root}`);
  for (const line of views) console.log(line);
  if (osc) console.log(osc.description);
  if (options.open)
    await open(url).catch(() => console.error("Could not start a browser: open that address in one."));
}
