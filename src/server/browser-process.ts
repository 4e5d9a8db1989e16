import { type ChildProcess, spawn } from "node:child_process";
import { readlink, rm, rmdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Readable, Writable } from "node:stream";

/** With these the browser can reach nothing but this machine. */
export const OFFLINE = [
  "--disable-background-networking",
  "--disable-quic",
  "--no-proxy-server",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
];

/** With these it asks nothing, does nothing of its own, and never slows a page down. */
export const UNATTENDED = [
  ...OFFLINE,
  "--no-first-run",
  "--no-default-browser-check",
  "--disable-search-engine-choice-screen",
  "--disable-component-update",
  "--disable-default-apps",
  "--disable-extensions",
  "--disable-sync",
  "--disable-breakpad",
  "--disable-hang-monitor",
  // The system's key ring asks for a password after an automatic login.
  "--password-store=basic",
  "--use-mock-keychain",
  "--disable-background-timer-throttling",
  "--disable-backgrounding-occluded-windows",
  "--disable-renderer-backgrounding",
  // Only where there is no working GPU: a slow picture is better than none.
  "--enable-unsafe-swiftshader",
  // On Windows, Edge may otherwise start a second copy of itself and end, which closes the pipe below.
  "--edge-skip-compat-layer-relaunch",
  // The browser ends when this pipe closes, so it never outlives the command.
  "--remote-debugging-pipe",
];

/** Deletes the profile of a browser that has ended, and the socket that a killed one leaves in the temporary folder. */
export async function removeProfile(profile: string): Promise<void> {
  await readlink(join(profile, "SingletonSocket"))
    .then(async (socket) => {
      const folder = dirname(socket);
      for (const name of ["SingletonSocket", "SingletonCookie"])
        await rm(join(folder, name), { force: true });
      await rmdir(folder);
    })
    .catch(() => {});
  await rm(profile, { recursive: true, force: true, maxRetries: 5 }).catch(() => {});
}

interface CdpMessage {
  readonly id?: number;
  readonly method?: string;
  readonly params?: { readonly targetId?: string };
  readonly result?: unknown;
}

/**
 * A browser that was started with the `UNATTENDED` flags, and its DevTools pipe. Unlike Playwright, this takes no time
 * to load and does not attach to pages, which makes the browser keep a record of their every request.
 */
export class BrowserProcess {
  /** Resolves to the last lines of its standard error. */
  readonly exited: Promise<string>;
  alive = true;
  onEvent?: (message: CdpMessage) => void;
  readonly #child: ChildProcess;
  readonly #asked = new Map<number, (result: unknown) => void>();
  #count = 0;

  constructor(executable: string, args: readonly string[], env?: NodeJS.ProcessEnv) {
    const child = (this.#child = spawn(executable, args, {
      stdio: ["ignore", "ignore", "pipe", "pipe", "pipe"],
      detached: process.platform !== "win32",
      env,
    }));
    let [complaints, unread] = ["", ""];
    child.stderr!.on("data", (text) => (complaints = (complaints + text).slice(-2000)));
    for (const pipe of child.stdio) pipe?.on("error", () => {});
    (child.stdio[4] as Readable).setEncoding("utf8").on("data", (text: string) => {
      const messages = (unread + text).split("\0");
      unread = messages.pop()!;
      for (const message of messages) this.#handle(JSON.parse(message) as CdpMessage);
    });
    this.exited = new Promise<string>((resolve) => {
      child.on("error", ({ message }) => resolve(message));
      child.on("exit", () => resolve(complaints.trim().split("\n").slice(-3).join("\n")));
    }).finally(() => {
      this.alive = false;
      this.#killAll();
      for (const answer of this.#asked.values()) answer(undefined);
    });
  }

  get pid(): number | undefined {
    return this.#child.pid;
  }

  /** Calls a DevTools method. It gives nothing if the browser refuses or has ended. */
  ask<Result>(method: string, params: object = {}, sessionId?: string): Promise<Result | undefined> {
    if (!this.alive) return Promise.resolve(undefined);
    const id = (this.#count = (this.#count % 1e9) + 1);
    (this.#child.stdio[3] as Writable).write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    return new Promise((resolve) => this.#asked.set(id, resolve as (result: unknown) => void));
  }

  /** Ends it at once. */
  async kill(): Promise<void> {
    if (this.alive) this.#killAll();
    await this.exited;
  }

  #killAll(): void {
    const { pid } = this.#child;
    try {
      if (pid) process.kill(process.platform === "win32" ? pid : -pid, "SIGKILL");
    } catch {
      // They have all gone.
    }
  }

  #handle(message: CdpMessage): void {
    if (message.id === undefined) return this.onEvent?.(message);
    this.#asked.get(message.id)?.(message.result);
    this.#asked.delete(message.id);
  }
}
