import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { encode } from "fast-png";
import WebSocket from "ws";
import { PACKAGE_ROOT } from "../../src/server/server.ts";

/** A small PNG of colored waves, different for each number. */
export function wavesPng(number) {
  const [width, height] = [160, 120];
  const data = new Uint8Array(width * height * 3).map((_, i) => {
    const [channel, x, y] = [i % 3, Math.floor(i / 3) % width, Math.floor(i / 3 / width)];
    return 128 + 127 * Math.sin((x * (channel + 1) + y * (3 - channel)) / 30 + number * (channel + 1));
  });
  return encode({ width, height, data, channels: 3 });
}

/** The real `somscape show`, in a headless browser, with a way into its page. */
export class RunningShow {
  static async start(args, { cwd, size = "320,200", env, browserFlags = [] }) {
    const state = join(cwd, "state");
    const flags = ["--headless", "--remote-debugging-port=0", `--screen-info={${size.replace(",", "x")}}`];
    const options = [
      "--state",
      state,
      "--port",
      "0",
      ...[...flags, ...browserFlags].map((flag) => `--browser-flag=${flag}`),
    ];
    const child = spawn(process.execPath, [join(PACKAGE_ROOT, "dist/cli.js"), "show", ...args, ...options], {
      cwd,
      env: { ...process.env, ...env },
    });
    const show = Object.assign(new RunningShow(), { child, state, ended: once(child, "exit"), errors: "" });
    child.stderr.on("data", (text) => (show.errors += text));
    const [text] = await Promise.race([once(child.stdout, "data"), show.ended]);
    show.url = /http\S+/.exec(text)?.[0];
    if (!show.url) throw new Error(`The show did not start. ${show.errors}`);
    return show;
  }

  get log() {
    return readFileSync(join(this.state, "show.log"), "utf8");
  }

  async status() {
    return (await fetch(`${this.url}status.json`)).json();
  }

  /** Waits until `test` is true of the status, and gives that status. */
  async until(test, seconds = 200) {
    for (const end = Date.now() + 1000 * seconds; ; await sleep(100)) {
      const status = await this.status();
      if (await test(status)) return status;
      if (Date.now() > end)
        throw new Error(`It never came true: ${test}\n${JSON.stringify(status)}\n${this.log}`);
    }
  }

  /** Waits until new frames are being drawn. */
  async playing() {
    let last = Infinity;
    return this.until(({ state, frames }) => state === "playing" && last < (last = frames));
  }

  /** One DevTools call, to the page or the browser. Nothing stays attached, so nothing is recorded. */
  async call(method, params = {}, to = "page") {
    const [port, path] = readFileSync(
      join(this.state, "somscape-browser-profile/DevToolsActivePort"),
      "utf8",
    ).split("\n");
    const targets = await (await fetch(`http://127.0.0.1:${port}/json`)).json();
    const page = targets.find(({ type }) => type === "page").webSocketDebuggerUrl;
    const socket = new WebSocket(to === "page" ? page : `ws://127.0.0.1:${port}${path}`);
    await once(socket, "open");
    socket.send(JSON.stringify({ id: 1, method, params }));
    const answer = await new Promise((resolve) => {
      socket.on("message", (data) => JSON.parse(data).id === 1 && resolve(JSON.parse(data)));
      socket.on("error", () => {}).on("close", () => resolve({}));
    });
    socket.close();
    if (answer.error) throw new Error(answer.error.message);
    return answer.result;
  }

  /** Runs a function in the page, where `somscape` is the playlist player. */
  async evaluate(run, ...args) {
    const expression = `(${run})(...${JSON.stringify(args)})`;
    const { result, exceptionDetails } = await this.call("Runtime.evaluate", {
      expression,
      awaitPromise: true,
      returnByValue: true,
    });
    if (exceptionDetails) throw new Error(exceptionDetails.exception.description);
    return result.value;
  }

  /** The browser's processes, each with its `type`, `id` and `cpuTime`. */
  async processes() {
    return (await this.call("SystemInfo.getProcessInfo", {}, "browser")).processInfo;
  }

  async stop(signal = "SIGTERM") {
    this.child.kill(signal);
    return (await this.ended)[0];
  }
}
