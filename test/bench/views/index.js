// Three views, each with a browser and a network namespace of its own, follow a studio in a fourth over links with
// 20 ms of delay and 1% loss each way. It needs Linux, root, iproute2 and python3.
//
//   npm run bench -- views [piece=weave side=32, or any other settings]
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { launchBrowser } from "../../../src/server/browser.ts";
import { BROWSER, needProgram } from "../../../src/server/programs.ts";
import { PACKAGE_ROOT } from "../../../src/server/server.ts";

const [DELAY_MS, LOSS] = [20, 0.01];
/** In milliseconds: how long it measures, how long each link is cut, and how long a view is given after that. */
const [STEADY, CUTS, AFTER] = [20_000, [12_000, 2000, 500], 3000];
/** Small, so that one machine can draw all four at the full rate. */
const SIZE = { width: 96, height: 54 };

const typed = process.argv.slice(2).filter((word) => word.includes("="));
/** By default a light piece, since one machine plays it four times over. */
const settings = new URLSearchParams(typed.join("&") || "piece=thread&nodes=500");
const [hub, ...others] = ["hub", "1", "2", "3"].map((name) => `somscape-${process.pid}-${name}`);
const cleanups = [];

async function cleanUp() {
  for (let cleanup; (cleanup = cleanups.pop());) await Promise.resolve().then(cleanup).catch(console.error);
}

function start(command, args, env) {
  const child = spawn(command, args, { stdio: ["pipe", "pipe", "inherit"], env: { ...process.env, ...env } });
  const ended = once(child, "exit");
  cleanups.push(() => (child.kill(), ended));
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  async function nextLine() {
    const { value, done } = await lines.next();
    if (done) throw new Error(`${command} has stopped.`);
    return value;
  }
  return { child, nextLine };
}

async function openIn(namespace, folder, url) {
  const executablePath = join(folder, namespace);
  const script = `#!/bin/sh\nexec ip netns exec ${namespace} "${needProgram(BROWSER, "This benchmark")}" "$@"\n`;
  writeFileSync(executablePath, script, { mode: 0o755 });
  const args = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE 10.77.*"];
  const browser = await launchBrowser({ executablePath, args, handleSIGINT: false, handleSIGTERM: false });
  cleanups.push(() => browser.close());
  const page = await browser.newPage({ viewport: SIZE });
  page.setDefaultTimeout(180_000);
  await page.goto(url);
  return page;
}

/** For each millisecond of a span, how many ticks lie between the views' frames. */
function spreads(logs, from, to) {
  const places = logs.map(() => 0);
  return Array.from({ length: to - from }, (_, ms) => {
    const ticks = logs.map((log, i) => {
      while (log[places[i] + 1]?.[0] <= from + ms) places[i]++;
      return log[places[i]][1];
    });
    return Math.max(...ticks) - Math.min(...ticks);
  });
}

async function measure() {
  const folder = mkdtempSync(join(tmpdir(), "somscape-bench-"));
  cleanups.push(() => rmSync(folder, { recursive: true, force: true }));
  for (const name of [hub, ...others]) {
    execFileSync("ip", ["netns", "add", name]);
    cleanups.push(() => execFileSync("ip", ["netns", "delete", name]));
  }
  const links = start("python3", [
    join(PACKAGE_ROOT, "test/bench/views/links.py"),
    DELAY_MS,
    LOSS,
    hub,
    ...others,
  ]);
  const tell = async (line) => (links.child.stdin.write(`${line}\n`), JSON.parse(await links.nextLine()));
  await tell("count");

  const command = [
    process.execPath,
    join(PACKAGE_ROOT, "dist/cli.js"),
    "studio",
    "--no-open",
    "--views",
    "0.0.0.0",
  ];
  const server = start("ip", ["netns", "exec", hub, ...command], { SOMSCAPE_WORK: join(folder, "work") });
  const urls = [];
  while (urls.length < 4) urls.push(...(/http:\S+/.exec(await server.nextLine()) ?? []));
  const addressOf = (i) => `${urls.find((url) => url.includes(`10.77.${i}.1:`))}?slice=${i + 1}/3`;
  const opening = [
    openIn(hub, folder, `${urls[0]}?${settings}`),
    ...others.map((name, i) => openIn(name, folder, addressOf(i))),
  ];
  await Promise.allSettled(opening);
  const [studio, ...views] = await Promise.all(opening);
  await Promise.all(
    views.map((view) => view.waitForFunction(() => window.somscape?.checked > 1, null, { polling: 200 })),
  );
  for (const view of views)
    await view.evaluate(() => {
      window.shown = [[Date.now(), somscape.player.composition.tick]];
      somscape.player.onFrame = () => shown.push([Date.now(), somscape.player.composition.tick]);
    });

  const [began, joined] = [Date.now(), await tell("count")];
  // E scatters the nodes, so the map never stops training.
  for (let i = 0; i < 4; i++) await Promise.all([studio.keyboard.press("e"), sleep(STEADY / 4)]);
  const [ended, carried] = [Date.now(), await tell("count")];
  async function cut(link) {
    await tell(`cut ${link}`);
    await sleep(CUTS[link]);
    await tell(`mend ${link}`);
    const mended = Date.now();
    return sleep(AFTER, mended);
  }
  // One link is whole at any time, and its view is the one to compare with.
  const mended = (
    await Promise.all([cut(0), sleep(250).then(async () => [await cut(1), await cut(2)])])
  ).flat();

  const logs = await Promise.all(views.map((view) => view.evaluate(() => shown)));
  const steady = spreads(logs, began, ended);
  const seconds = (ended - began) / 1000;
  const frames = logs.map((log) => log.filter(([time]) => time > began && time <= ended));
  const each = (values, digits) => values.map((value) => value.toFixed(digits)).join(", ");
  const back = mended.map((time, link) =>
    spreads([logs[link], logs[link === 1 ? 2 : 1]], time, time + AFTER).findIndex((ticks) => ticks <= 1),
  );
  console.log(
    `${settings}, ${DELAY_MS} ms and ${100 * LOSS}% loss each way, ${SIZE.width}x${SIZE.height} a view`,
  );
  console.table({
    "Within one frame, % of the time": each(
      [(100 * steady.filter((ticks) => ticks <= 1).length) / steady.length],
      2,
    ),
    "Widest gap, ticks": each([Math.max(...steady)], 0),
    "Frames a second": each(
      frames.map(({ length }) => length / seconds),
      1,
    ),
    "Ticks a second": each(
      frames.map((log) => (log.at(-1)[1] - log[0][1]) / seconds),
      1,
    ),
    "kB a second, both ways": each(
      carried.map((bytes, i) => (bytes - joined[i]) / 1000 / seconds),
      1,
    ),
    "MB to load the page and join": each(
      joined.map((bytes) => bytes / 1e6),
      1,
    ),
    [`Seconds to be back after cuts of ${CUTS.map((ms) => ms / 1000).join(", ")} s`]: back
      .map((ms) => (ms < 0 ? `over ${AFTER / 1000}` : (ms / 1000).toFixed(2)))
      .join(", "),
    "Hashes that matched": each(
      await Promise.all(views.map((view) => view.evaluate(() => somscape.checked))),
      0,
    ),
  });
}

if (process.platform !== "linux" || process.getuid() !== 0)
  console.log("Skipped: network namespaces need Linux and root.");
else {
  const interrupt = () => cleanUp().then(() => process.exit(1));
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, interrupt);
  await measure().finally(cleanUp);
  for (const signal of ["SIGINT", "SIGTERM"]) process.off(signal, interrupt);
}
