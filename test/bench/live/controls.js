import { createSocket } from "node:dgram";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { toBuffer } from "osc-min";
import { sketches } from "../../../sketches/index.ts";
import { relayOsc } from "../../../src/inputs/osc/node/relay.ts";
import { serve } from "../../../src/server/server.ts";
import { eventsIn, openTake, replay } from "../../helpers/takes.js";
import { holdFrames, quantile, withRig } from "./rig.js";

const TRIES = 30;
const clock = () => performance.timeOrigin + performance.now();

/** The rig, with a sender of real OSC packets. */
async function withOsc(options, use) {
  const served = await serve();
  const { port } = await relayOsc(served, { port: 0 });
  const socket = createSocket("udp4");
  const osc = (address, ...args) => socket.send(toBuffer({ address, args }), port, "127.0.0.1");
  try {
    await withRig(options, (rig) => use({ ...rig, osc }), served);
  } finally {
    socket.close();
    await served.close();
  }
}

/** Counts the frames that begin after a control is moved, up to and including the first that shows it. */
export const latency = (options) =>
  withOsc(options, async ({ studio, output, osc }) => {
    await output.evaluate(() => {
      const screen = document.querySelector("canvas").getContext("2d");
      window.look = () =>
        screen
          .getImageData(0, 0, 1, 1)
          .data.slice(0, 3)
          .every((level) => level === 0);
    });
    const routes = {
      "A key in the controls": () =>
        studio.evaluate(() => {
          const now = window.clock();
          document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "x", bubbles: true }));
          return now;
        }),
      "An OSC packet": (dark) => [clock(), osc("/somscape/param/master", dark ? 0 : 1)][0],
    };
    for (const [route, move] of Object.entries(routes)) {
      const [counts, times] = [[], []];
      for (let i = 0; i < TRIES; i++) {
        // Longer than the flash limiter would hold a change for.
        await sleep(700 + 17 * Math.random());
        const dark = i % 2 === 0;
        const moved = await move(dark);
        await output.waitForFunction((dark) => window.frameLog.at(-1)?.seen === dark, dark, { polling: 100 });
        const frames = (await output.evaluate(() => window.frameLog.splice(0))).filter(
          ({ began }) => began > moved,
        );
        const first = frames.findIndex(({ seen }) => seen === dark);
        counts.push(first + 1);
        times.push(frames[first].began + frames[first].took - moved);
      }
      const tally = [...new Set(counts)]
        .sort()
        .map((count) => `${counts.filter((each) => each === count).length} in frame ${count}`);
      console.log(`${route}: ${tally.join(", ")}; median ${quantile(times, 0.5).toFixed(0)} ms`);
    }
  });

/** Sends 1,000 OSC messages a second into a take. Events on `beat` never merge, so the take must hold every one. */
export const flood = (options) =>
  withOsc(options, async ({ studio, output, osc, metrics }) => {
    const SECONDS = 10;
    const button = (name) => studio.getByRole("button", { name, exact: true });
    await button("Takes").click();
    await button("Record a take").click();
    await button("Stop the take").waitFor();

    async function threadShare(send) {
      const [before, began] = [(await metrics()).ThreadTime, clock()];
      await output.evaluate(() => window.frameLog.splice(0));
      for (let sent = 0; sent < 1000 * SECONDS; await sleep(1))
        while (sent < Math.min(1000 * SECONDS, clock() - began)) send(++sent);
      await sleep(500);
      const frames = await output.evaluate(() => window.frameLog.length);
      return `${frames} frames, and ${((1000 * ((await metrics()).ThreadTime - before)) / SECONDS).toFixed(0)} ms a second of the output's thread`;
    }
    console.log(`With no messages: ${await threadShare(() => {})}`);
    console.log(
      `With 1,000 a second to one fader: ${await threadShare((n) => osc("/somscape/param/yarn", n / 1000 / SECONDS))}`,
    );
    console.log(`With 1,000 numbered beats a second: ${await threadShare((n) => osc("/somscape/beat", n))}`);
    await sleep(1000);
    await button("Stop the take").click();
    const [download] = await Promise.all([
      studio.waitForEvent("download"),
      studio.getByTitle(/^Save the take/).click(),
    ]);

    const take = await openTake(readFileSync(await download.path()));
    const events = [];
    await replay(take, sketches);
    events.push(...(await eventsIn(take)));
    const beats = events.flatMap(({ value }) => value.beat ?? []);
    const fader = events.filter(({ key }) => key === "yarn");
    console.log(
      `${beats.filter((beat, i) => beat === i + 1).length} of ${1000 * SECONDS} beats are in the take, in order.`,
    );
    console.log(`The fader logged ${fader.length} events, and ended at ${fader.at(-1).value} of 1.`);
  });

/** Compares the thread's time in the frame that takes a new picture, with and without the bin, to that in others. */
export const swap = (options) =>
  withRig(options, async ({ output, metrics, send }) => {
    const pictures = ["kingfisher", "terrace", "astronaut", "camera"];
    const turn = await holdFrames({ output, metrics });
    async function frames(count, change) {
      // This frame takes in whatever the page did while it was held.
      await turn();
      const times = change ? [await turn(() => send({ type: "set", values: change, live: true }))] : [];
      while (times.length < count) times.push(await turn());
      return times.map(({ ms }) => ms);
    }
    const describe = (times) =>
      `median ${quantile(times, 0.5).toFixed(1)} ms, worst ${quantile(times, 1).toFixed(1)} ms`;
    const swaps = async (changes) => {
      const worst = [];
      for (const change of changes) worst.push(Math.max(...(await frames(20, change))));
      return describe(worst);
    };

    await frames(30);
    console.log(`An ordinary frame: ${describe(await frames(30))}`);
    console.log(`A fader's move: ${await swaps([0.3, 0.4, 0.5, 0.6].map((yarn) => ({ yarn })))}`);
    for (const id of pictures) await send({ type: "set", values: { "source.second": id, "source.mix": 0 } });
    await send({ type: "set", values: { "source.second": "none" } });
    await sleep(8000);
    console.log(
      `A decoded picture that is not in the bin: ${await swaps(pictures.slice(0, 2).map((source) => ({ source })))}`,
    );
    await send({ type: "set", values: { "bin.pictures": pictures.join(" ") } });
    const readying = await frames(400);
    console.log(`While the bin is made ready: ${describe(readying)}`);
    console.log(`A picture from the bin: ${await swaps([3, 4, 1, 2].map((bin) => ({ bin })))}`);
  });
