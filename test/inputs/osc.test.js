import { once } from "node:events";
import { tmpdir } from "node:os";
import fc from "fast-check";
import { toBuffer } from "osc-min";
import { expect, onTestFinished, test, vi } from "vitest";
import WebSocket from "ws";
import { readPacket } from "../../src/inputs/osc/node/packet.ts";
import { relayOsc } from "../../src/inputs/osc/node/relay.ts";
import { serve } from "../../src/server/server.ts";
import { settingsOf } from "../../src/inputs/osc/input.ts";
import { oscSender } from "../helpers/inputs.js";
import { withController } from "./board.js";

const bytesOf = (packet) => Buffer.from(toBuffer(packet).buffer);
const message = (address, ...args) => ({ address: `/somscape/${address}`, args });
const bundle = (...elements) => ({ timetag: [0, 1], elements });
const changesOf = (bytes) => [...readPacket(bytes).changes.values()].flat();

async function listening() {
  const served = await serve({ root: tmpdir() });
  const [complaints, heard] = [[], []];
  const relay = await relayOsc(served, { port: 0, complain: (text) => complaints.push(text) });
  const url = `${served.url.replace("http", "ws")}osc`;
  const page = new WebSocket(url, { origin: served.url.slice(0, -1) });
  page.on("message", (text) => heard.push(...JSON.parse(text).changes.map(({ values }) => values)));
  await once(page, "open");
  onTestFinished(() => (page.terminate(), served.close()));
  return { ...relay, ...oscSender(relay.port), url, complaints, heard };
}

test("a packet as liblo's oscsend writes it is read, with its float as it was typed", () => {
  const bytes = Buffer.from("/somscape/param/heat/level\0\0,f\0\0\x3d\xcc\xcc\xcd", "latin1");
  expect(changesOf(bytes)).toEqual([{ values: { "heat.level": 0.1 } }]);
});

test("a bundle's good messages go through in order, and those with a crossfade go as one", () => {
  const mixed = bundle(message("piece", "other"), message("nothing", 1), bundle(message("param/kick")));
  expect(changesOf(bytesOf(mixed))).toEqual([{ values: { piece: "other" } }, { values: { kick: true } }]);
  expect(readPacket(bytesOf(mixed)).problems).toEqual([expect.stringContaining('"/somscape/nothing"')]);
  expect(changesOf(bytesOf(bundle(message("param/speed", 4), message("crossfade", 2))))).toEqual([
    { values: { speed: 4, crossfade: 2 }, faders: {} },
  ]);
});

test("a bundle with a damaged message in it changes nothing, and is reported", () => {
  const bytes = bytesOf(bundle(message("param/speed", 4), message("param/speed", 5)));
  bytes[bytes.lastIndexOf(",f") + 1] = "?".charCodeAt(0);
  expect(readPacket(bytes)).toEqual({ changes: new Map(), problems: [expect.stringContaining("malformed")] });
});

test("however a packet is damaged, reading it never throws, and gives only finite values and printable words", () => {
  const arg = fc.oneof(fc.float(), fc.string(), fc.boolean(), fc.bigInt(0n, 99n), fc.constant(null));
  const address = fc.constantFrom("param/speed", "fader/speed", "piece", "param/\x1b[2J");
  const messages = fc
    .tuple(address, fc.array(arg, { maxLength: 2 }))
    .map(([to, args]) => message(to, ...args));
  const packets = fc.oneof(
    messages,
    fc.array(messages, { maxLength: 3 }).map((all) => bundle(...all)),
  );
  const damage = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 3 });
  const reads = fc.property(packets, damage, fc.option(fc.nat(80)), (packet, blows, cut) => {
    const bytes = bytesOf(packet);
    for (const [at, byte] of blows) bytes[at % bytes.length] = byte;
    const given = bytes.subarray(0, cut ?? undefined);
    for (const { values, faders } of changesOf(given))
      for (const value of Object.values({ ...values, ...faders }))
        expect(typeof value === "number" ? Number.isFinite(value) : /string|boolean/.test(typeof value)).toBe(
          true,
        );
    expect(readPacket(given).problems.join()).not.toMatch(/\p{C}/u);
  });
  fc.assert(reads, { seed: 6, numRuns: 3000 });
});

test("numbers stand for switches, choices and fader places, and are held to range", () => {
  const { composition, controller } = withController();
  const play = (change) => (
    composition.set(settingsOf(change, controller)),
    { ...composition.run.values, ...composition.globals }
  );
  expect(play({ values: { speed: 1e9, look: 7, blackout: 1 } })).toMatchObject({
    speed: 10,
    look: "lines",
    blackout: true,
  });
  expect(play({ faders: { speed: 0.25, tempo: -3 } })).toMatchObject({ speed: 2.5, tempo: 20 });
  play({ values: { kick: 1 } });
  expect(play({ values: { kick: 0 } }).kick).toBe(true);
  expect(() => play({ faders: { ink: 1 } })).toThrow('"ink"');
});

/** Plays messages on a composition, and gives its values. */
function playOsc({ composition, controller }, ...messages) {
  for (const each of messages) {
    expect(readPacket(bytesOf(each)).problems).toEqual([]);
    for (const change of changesOf(bytesOf(each))) controller.set(settingsOf(change, controller));
  }
  return { ...composition.run.values, ...composition.globals };
}

test("a tablet's buttons act as they are pressed, and their release is no error", () => {
  const board = withController();
  const cue = (speed) =>
    JSON.stringify({ name: "", seconds: 0, piece: "counter", seed: 1, values: { speed } });
  board.composition.set({ "cue.1": cue(4), "cue.2": cue(6) });
  const tap = (address, value = 1) => playOsc(board, message(address, value), message(address, 0));
  expect([tap("cue", 2).speed, tap("cue/1").speed, tap("preset/fast").speed]).toEqual([6, 4, 9]);
  expect([tap("blackout/toggle").blackout, tap("blackout/toggle").blackout]).toEqual([true, false]);
  expect(playOsc(board, message("bin", 0), message("preset", 0)).speed).toBe(9);
});

test("an XY pad moves a group's x and y, or any two parameters", () => {
  const board = withController();
  expect(playOsc(board, message("param/brush", 0.25, 0.75))).toMatchObject({
    "brush.x": 0.25,
    "brush.y": 0.75,
  });
  expect(playOsc(board, message("fader/fractal", 0, 0.75))).toMatchObject({
    "fractal.x": -2,
    "fractal.y": 1,
  });
  expect(playOsc(board, message("xy/speed/heat.level", 0.5, 1))).toMatchObject({ speed: 5, "heat.level": 1 });
  expect(readPacket(bytesOf(message("xy/speed/tempo", 1))).problems).toEqual([
    expect.stringContaining("two numbers"),
  ]);
});

test("it listens on loopback, and passes on thousands of packets in order past a bad one", async () => {
  const { send, raw, heard, complaints, description } = await listening();
  expect(description).toMatch(/127\.0\.0\.1:\d+, from this machine only/);
  await raw(Buffer.from("not OSC"));
  const counts = Array.from({ length: 3000 }, (_, i) => i);
  for (const count of counts) {
    await send("/somscape/param/speed", count);
    await new Promise(setImmediate);
  }
  await expect.poll(() => heard.map(({ speed }) => speed), { timeout: 20_000 }).toEqual(counts);
  expect(complaints).toEqual([expect.stringContaining("malformed OSC packet of 7 bytes")]);
});

test("a bundle waits for its time, unless that is far off", async () => {
  const { bundle: sendBundle, send, heard, complaints } = await listening();
  vi.useFakeTimers({ toFake: ["setTimeout", "Date"] });
  onTestFinished(() => void vi.useRealTimers());
  await sendBundle([["/somscape/cue", 3]], new Date(Date.now() + 3_600_000));
  await sendBundle([["/somscape/cue", 2]], new Date(Date.now() + 50_000));
  await send("/somscape/cue", 1);
  await expect.poll(() => heard, { timeout: 20_000 }).toEqual([{ cue: 1 }]);
  vi.advanceTimersByTime(50_000);
  await expect.poll(() => heard, { timeout: 20_000 }).toEqual([{ cue: 1 }, { cue: 2 }]);
  expect(complaints).toEqual([expect.stringContaining("sender's clock")]);
});

test.each([
  ["another site", { origin: "https://elsewhere.example" }],
  ["a page on another port", { origin: "http://127.0.0.1:1" }],
  [
    "a name pointed at this machine",
    { origin: "http://elsewhere.example", headers: { host: "elsewhere.example" } },
  ],
])("the socket refuses %s", async (_, options) => {
  const { url } = await listening();
  const [error] = await once(new WebSocket(url, options), "error");
  expect(error.message).toContain("403");
});

test("a port in use, or a host that is no address, is refused with what to do", async () => {
  const { port } = await listening();
  await expect(relayOsc(await serve({ root: tmpdir() }), { port })).rejects.toThrow(
    "Choose another with --osc",
  );
  await expect(relayOsc(await serve({ root: tmpdir() }), { port, host: "all" })).rejects.toThrow(
    "--osc-host must be",
  );
});
