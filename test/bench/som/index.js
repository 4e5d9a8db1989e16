// The SOM library beside its peers, in samples per second of processor time:
//
//   npm run bench -- som                all workloads
//   npm run bench -- som A G photo.png  those of these letters, with another photo

import { createRequire } from "node:module";
import { BROWSER, findProgram } from "../../../src/server/programs.ts";
import { measureInChromium } from "./chromium.js";
import { bestSeconds } from "./clock.js";
import { peers } from "./peers.js";
import { readPhoto } from "./photo.js";
import { prepare, workloads } from "./workloads.js";

// Loaded by Node itself, so that what is timed is the build as it ships.
const { Som } = createRequire(import.meta.url)("../../../dist/som.js");
const RUNS = 7;
const BRUTE = "F by brute force";

const letters = process.argv.slice(2).filter((word) => /^[A-Z]$/.test(word));
const chosen = (makers) =>
  Object.entries(makers).filter(([name]) => letters.length === 0 || letters.includes(name[0]));
const photo = readPhoto(process.argv.slice(2).find((word) => !letters.includes(word)) ?? "media/panda.png");
const { main, others } = workloads(
  Som,
  Float32Array.from(photo, (byte) => byte / 255),
);
const present = peers.filter((peer) => peer.found());

const figure = (value) => value?.toLocaleString("en-US", { maximumSignificantDigits: 3 }) ?? "";
const printRow = (...cells) =>
  console.log(`| ${cells.map((cell, i) => cell.padEnd(i ? 16 : 26)).join(" | ")} |`);
const printHead = (...cells) => [cells, cells.map(() => "---")].forEach((row) => printRow(...row));
const rateOf = (job) => job.samples / bestSeconds(() => prepare(Som, job), RUNS);

const inNode = {};
printHead("Work", "somscape", ...present.map(({ name }) => name));
for (const [name, make] of chosen(main)) {
  const job = make();
  inNode[name] = rateOf(job);
  const cells = present.map(({ rows, measure }) => {
    if (!rows[name]) return "";
    const rate = measure({ ...job, data: job.data.subarray(0, rows[name] * job.map.dimensions) });
    return `${figure(rate)} (${figure(inNode[name] / rate)}×)`;
  });
  printRow(name, figure(inNode[name]), ...cells);
}
for (const [name, make] of chosen(others)) inNode[name] = rateOf(make());
if (inNode.F) console.log(`\nF runs at ${figure(inNode.F / inNode[BRUTE])}× its rate by brute force.`);
console.log();

const browser = findProgram(BROWSER);
const inChromium = browser ? await measureInChromium(Object.keys(inNode), photo, RUNS) : {};
printHead("Work", "Node", "Chromium");
for (const name of Object.keys(inNode)) printRow(name, figure(inNode[name]), figure(inChromium[name]));

console.log();
for (const { name, advice } of peers.filter((peer) => !present.includes(peer)))
  console.log(`Skipped ${name}: ${advice}.`);
if (!browser) console.log(`Skipped Chromium: install it, or set ${BROWSER.setting}.`);
