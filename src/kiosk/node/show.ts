import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { relayOsc } from "../../inputs/osc/node/relay.ts";
import { BROWSER, needProgram } from "../../server/programs.ts";
import { PACKAGE_ROOT, serve } from "../../server/server.ts";
import { ViewRelay } from "../../server/views/relay.ts";
import { serveViews } from "../../server/views/serve.ts";
import { autostartFile, SYSTEMS } from "./autostart.ts";
import { Blackout } from "./blackout.ts";
import { Checkpoints } from "./checkpoints.ts";
import { openingTest } from "./playlist/hours.ts";
import { describeInputs } from "./playlist/inputs.ts";
import { ShowLog } from "./log.ts";
import { Monitor } from "./monitor.ts";
import { controlRoutes, PLAYER, showRoutes } from "./routes.ts";
import { gatherSite, type Site, type SiteOptions } from "./site/gather.ts";
import { claimStateFolder, defaultStateFolder, markRunning } from "./state-folder.ts";
import { Supervisor } from "./supervisor.ts";
import { FolderPoller } from "./folder-poller.ts";

/** The flags of `somscape show`. */
interface ShowOptions extends SiteOptions {
  readonly state?: string;
  readonly port?: number;
  readonly views?: string;
  readonly window?: boolean;
  readonly patience: number;
  readonly browserFlag?: readonly string[];
  readonly check?: boolean;
  readonly autostart?: "systemd" | "launchd" | "windows";
}

const DEFAULT_PORT = 5858;
/** The milliseconds between polls of the watched folder. */
const POLL_MS = 1500;

function printAutostart(system: keyof typeof SYSTEMS): void {
  const args = process.argv
    .slice(2)
    .filter((arg, i, all) => !/^--autostart(=|$)/.test(arg) && all[i - 1] !== "--autostart");
  const browser = process.env[BROWSER.setting];
  const job = {
    command: [process.execPath, join(PACKAGE_ROOT, "dist", "cli.js"), ...args],
    folder: resolve(),
    environment: browser ? { [BROWSER.setting]: needProgram(BROWSER, "A show") } : {},
  };
  process.stdout.write(autostartFile(system, job));
  console.error(SYSTEMS[system].advice);
}

async function keepPolling(folder: FolderPoller): Promise<never> {
  for (;;) await sleep(POLL_MS, null, { ref: false }).then(() => folder.poll());
}

async function run(site: Site, state: string, options: ShowOptions): Promise<void> {
  const executable = needProgram(BROWSER, "A show");
  const interrupted = await claimStateFolder(state);
  // The terminal may be gone long before the show is.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
  const log = new ShowLog(state, (text) => console.error(`somscape: ${text}`));
  log.note(`Started ${site.lineup.title}.`);
  if (interrupted) log.fault("The last run was cut off, as by a power cut.");
  const folder = site.watch === undefined ? undefined : new FolderPoller(site.watch, log);
  const [checkpoints] = await Promise.all([Checkpoints.open(state, log), folder?.poll()]);
  const isOpenAt = site.hours ? openingTest(site.hours) : () => true;
  const profile = join(state, "somscape-browser-profile");
  const supervisor = new Supervisor({
    lineup: site.lineup,
    browser: {
      executable,
      profile,
      windowed: options.window,
      flags: options.browserFlag,
      inputs: site.lineup.inputs,
    },
    log,
    checkpoints,
    blackout: new Blackout(state, log),
    folder,
    patience: options.patience,
    isOpen: () => isOpenAt(Date.now()),
  });
  const relay = new ViewRelay();
  const routes = {
    ...relay.routes,
    ...showRoutes(site, new Monitor(supervisor, state), folder),
    ...controlRoutes(supervisor, state),
  };
  const served = await serve({ routes, port: options.port ?? DEFAULT_PORT }).catch((error: unknown) => {
    if (options.port !== undefined) throw error;
    return serve({ routes });
  });
  served.upgrades["*"] = (request, socket, head) => supervisor.upgrade(request, socket, head);
  const views = await serveViews(served, relay, options.views, state);
  const osc =
    options.osc !== undefined &&
    // The page logs what is wrong with a packet.
    (await relayOsc(served, { port: options.osc, host: options.oscHost, complain() {} }));
  const unmark = await markRunning(state, served.url);
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, () => supervisor.stop());
  const lines = [
    `Status: ${served.url}`,
    `Logs:   ${state}`,
    ...views,
    describeInputs(site.lineup.inputs),
    osc && `${osc.description}.`,
    "To stop, hold Q in the show for five seconds, or press Ctrl+C here.",
  ];
  console.log(lines.filter(Boolean).join("\n"));
  if (folder) void keepPolling(folder);
  try {
    await supervisor.run(served.url + PLAYER);
  } finally {
    await Promise.all([checkpoints.flush(), served.close(), unmark()]);
    log.note("Stopped.");
  }
}

/** Opens every file and folder that the show needs, names all that fail, and otherwise lists what it will play. */
async function check(site: Site): Promise<void> {
  const { problems } = await (await import("./site/import.ts")).importFiles(site.originals);
  if (site.watch !== undefined)
    await new FolderPoller(site.watch, { fault: (text) => problems.push(text) }).poll();
  if (problems.length > 0) throw new Error(problems.join("\n"));
  for (const { name, detail, seconds, transition, watched, guests } of site.lineup.entries)
    console.log(
      `${name}${detail && ` (${detail})`}: ${seconds} s, in by ${transition}${watched || guests ? ", with the watched pictures" : ""}`,
    );
  const inputs = describeInputs(site.lineup.inputs);
  if (inputs) console.log(inputs);
  if (site.hours) console.log(openingTest(site.hours)(Date.now()) ? "It is open now." : "It is closed now.");
}

/** Plays a piece, a scene or a playlist until it is told to stop. */
export async function show(input: string, options: ShowOptions): Promise<void> {
  const site = await gatherSite(input, options);
  if (options.autostart) return printAutostart(options.autostart);
  if (options.check) return check(site);
  return run(site, resolve(options.state ?? defaultStateFolder(input)), options);
}
