import { execFileSync } from "node:child_process";
import { createSocket } from "node:dgram";
import { join } from "node:path";
import { toBuffer } from "osc-min";
import { onTestFinished } from "vitest";
import { FFMPEG, needProgram } from "../../src/server/programs.ts";
import { setSettings } from "./perform.js";

/** Stands in for Web MIDI, which does not start without a sound system. Give it to `addInitScript`. */
export function fakeMidi() {
  const access = Object.assign(new EventTarget(), { inputs: new Map() });
  const find = (name) => [...access.inputs.values()].find((port) => port.name === name);
  let ids = 0;
  navigator.requestMIDIAccess = async () => access;
  window.midi = {
    plug(name) {
      // As on a real system, a port comes back under another id.
      const id = `port-${++ids}`;
      access.inputs.set(id, { id, name, state: "connected", onmidimessage: null });
      access.dispatchEvent(new Event("statechange"));
    },
    unplug(name) {
      access.inputs.delete(Object.assign(find(name), { state: "disconnected" }).id);
      access.dispatchEvent(new Event("statechange"));
    },
    isHeard: (name = "Knobs") => Boolean(find(name)?.onmidimessage),
    send: (bytes, name = "Knobs", timeStamp = performance.now()) =>
      find(name).onmidimessage({ data: Uint8Array.from(bytes), timeStamp }),
  };
  window.midi.plug("Knobs");
}

/** Plays MIDI messages on the device "Knobs", in the window that has the inputs: the output window, if it is open. */
export async function sendMidi(page, ...messages) {
  await page.waitForFunction(() => window.midi.isHeard());
  await page.evaluate((all) => all.forEach((bytes) => window.midi.send(bytes)), messages);
}

/** A mapping of one of the device's knobs on channel 1. With `{ kind: "note" }`, of one of its pads. */
export const mapping = (number, target, more) => ({
  device: "Knobs",
  kind: "control",
  channel: 1,
  number,
  target,
  mode: "jump",
  ...more,
});

/** Sets up devices as the Inputs folder would, such as `{ midi: true, mappings, sound: "default" }`. */
export const setInputs = (page, changes) => setSettings(page, "inputs", changes);

/** Waits until an input says how it is: `"osc"` matches `/Listening/` once packets would arrive. Any window may ask. */
export const inputSays = (page, name, pattern) =>
  page.evaluate(
    ([name, pattern]) =>
      new Promise((resolve) => {
        const bus = new BroadcastChannel("somscape-inputs");
        bus.onmessage = ({ data }) => pattern.test(data.status?.[name] ?? "") && resolve(bus.close());
        bus.postMessage({ type: "ask" });
      }),
    [name, pattern],
  );

/** Sends real OSC packets to a port on this machine, such as the one that `relayOsc(studio.served, { port: 0 })` gives. */
export function oscSender(port) {
  const socket = createSocket("udp4");
  onTestFinished(() => void socket.close());
  const raw = (bytes) => new Promise((resolve) => socket.send(bytes, port, "127.0.0.1", resolve));
  return {
    raw,
    send: (address, ...args) => raw(toBuffer({ address, args })),
    /** Each message is `[address, ...args]`. */
    bundle: (messages, timetag = [0, 1]) =>
      raw(toBuffer({ timetag, elements: messages.map(([address, ...args]) => ({ address, args })) })),
  };
}

const synthesize = (graph, ...output) =>
  execFileSync(needProgram(FFMPEG, "Testing"), ["-v", "error", "-y", "-f", "lavfi", "-i", graph, ...output]);

/** Writes `lead` seconds of silence, then a 60 Hz drum twice a second, and gives the path. */
export function writeDrums(path, seconds = 4, lead = 0) {
  synthesize(`aevalsrc='gte(t,${lead})*0.8*sin(2*PI*60*t)*exp(-14*mod(t,0.5))':s=48000:d=${seconds}`, path);
  return path;
}

/** Writes two seconds of a pale square that goes up and down the left third of a dark ground, and gives the path. */
export function writeVisitor(path) {
  const ground = "color=0x203048:320x180:r=15:d=2[a];color=0xffd090:48x48:r=15:d=2[b]";
  synthesize(`${ground};[a][b]overlay=30:'66+60*sin(PI*t)',format=yuv420p`, path);
  return path;
}

/** Browser flags for a microphone that hears the drums and a camera that sees the visitor. The files go in `folder`. */
export const fakeDevices = (folder) => [
  "--use-fake-device-for-media-stream",
  "--use-fake-ui-for-media-stream",
  "--autoplay-policy=no-user-gesture-required",
  `--use-file-for-fake-audio-capture=${writeDrums(join(folder, "drums.wav"))}`,
  `--use-file-for-fake-video-capture=${writeVisitor(join(folder, "visitor.y4m"))}`,
];
