import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { onTestFinished } from "vitest";

/** The size of each of the two displays, which stand side by side. */
export const DISPLAY = { width: 900, height: 640 };

/** A graphics card that is only memory. The machine's own cards, keyboards and mice are left alone. */
const XORG_CONF = `
Section "ServerFlags"
  Option "AutoAddDevices" "false"
  Option "AutoAddGPU" "false"
EndSection
Section "Device"
  Identifier "card"
  Driver "dummy"
  VideoRam 32000
EndSection
Section "Screen"
  Identifier "screen"
  Device "card"
  DefaultDepth 24
EndSection
`;

/** How long anything may take on a busy machine. */
export const PATIENCE_MS = 120_000;

/** Waits until `read` gives something true, and gives that. An error counts as not yet. */
export async function until(read, what = read) {
  for (const end = Date.now() + PATIENCE_MS; ; await sleep(100)) {
    let failure;
    const value = await (async () => read())().catch((error) => void (failure = error));
    if (value) return value;
    if (Date.now() > end) throw new Error(`It never came true: ${what}`, { cause: failure });
  }
}

/** An X server with two displays, a window manager and a sound server, all of the test's own and ended with it. */
export async function startDesktop() {
  const home = mkdtempSync(join(tmpdir(), "somscape-desktop-"));
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    LANG: "C.UTF-8",
    XDG_RUNTIME_DIR: home,
    DBUS_SESSION_BUS_ADDRESS: "disabled:",
    DBUS_SYSTEM_BUS_ADDRESS: "disabled:",
    PULSE_SERVER: `unix:${join(home, "sound")}`,
    NO_AT_BRIDGE: "1",
  };
  const children = [];
  /** Starts a program, which is ended with all its children, even if the test run is killed. */
  function start(program, args, options) {
    const child = spawn("setpriv", ["--pdeathsig", "TERM", program, ...args], {
      env,
      cwd: home,
      stdio: "ignore",
      detached: true,
      ...options,
    });
    children.unshift(child);
    return child;
  }
  const run = async (program, ...args) =>
    (await promisify(execFile)(program, args.map(String), { env })).stdout.trim();
  onTestFinished(async ({ task }) => {
    if (task.result.state === "fail") {
      const picture = join(tmpdir(), `somscape-desktop-${task.id}.png`);
      await run("ffmpeg", "-y", "-f", "x11grab", "-i", env.DISPLAY, "-frames:v", 1, picture).catch(() => {});
      console.error(`${picture} shows the desktop as the test failed.`);
    }
    for (const child of children.filter(
      ({ pid, exitCode, signalCode }) => pid && exitCode === null && !signalCode,
    )) {
      // The X server removes its socket only if it is asked to end.
      process.kill(-child.pid, child === server ? "SIGTERM" : "SIGKILL");
      await once(child, "exit");
    }
    // A browser that is ending may still write there, and only this form lists the folder again when it retries.
    await rm(home, { recursive: true, force: true, maxRetries: 5 });
  });

  const { width, height } = DISPLAY;
  // Xvfb has one output, and Chromium counts outputs. Xorg's dummy driver has sixteen.
  writeFileSync(join(home, "xorg.conf"), XORG_CONF);
  const files = ["-config", "xorg.conf", "-logfile", "xorg.log"];
  const flags = ["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-novtswitch", "-sharevts", ...files];
  const server = start("/usr/lib/xorg/Xorg", flags, { stdio: ["ignore", "pipe", "ignore"] });
  env.DISPLAY = `:${parseInt(await once(server.stdout, "data"))}`;
  const timing = [width, height].flatMap((side) => [side, side + 8, side + 16, side + 24]);
  await run("xrandr", "--newmode", "mode", ((width + 24) * (height + 24) * 60) / 1e6, ...timing);
  async function plugDisplay(i) {
    await run("xrandr", "--output", `DUMMY${i}`, "--mode", "mode", "--pos", `${i * width}x0`);
    // The driver calls an output connected only once it has been probed.
    await run("xrandr", "--query");
  }
  for (const i of [0, 1]) {
    await run("xrandr", "--addmode", `DUMMY${i}`, "mode");
    await plugDisplay(i);
  }
  await run("xdotool", "mousemove", 5, 5);
  start("openbox", []);
  const socket = `module-native-protocol-unix auth-anonymous=1 socket=${join(home, "sound")}`;
  start("pulseaudio", ["-n", "--exit-idle-time=-1", "-L", socket]);
  await until(() => run("wmctrl", "-m"));
  await until(() => run("pactl", "info"));

  /** The windows that the window manager knows, each with its `id`, `title` and place. */
  async function windows() {
    const lines = (await run("wmctrl", "-lG")).split("\n").filter(Boolean);
    return lines.map((line) => {
      const [id, , x, y, width, height, , ...title] = line.split(/\s+/);
      return { id, x: +x, y: +y, width: +width, height: +height, title: title.join(" ") };
    });
  }
  return {
    home,
    env,
    start,
    run,
    windows,
    plugDisplay,
    window: (pattern) =>
      until(async () => (await windows()).find(({ title }) => pattern.test(title)), pattern),
    /** Presses keys in the window that has the focus. */
    press: (...keys) => run("xdotool", "key", ...keys),
    /** Plugs in a microphone that hears a tone, and gives the way to unplug it. */
    async plugMicrophone() {
      const module = await run("pactl", "load-module", "module-sine-source", "source_name=microphone");
      await run("pactl", "set-default-source", "microphone");
      return () => run("pactl", "unload-module", module);
    },
  };
}
