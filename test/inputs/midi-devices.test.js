import { expect, onTestFinished, test, vi } from "vitest";
import { joinBus } from "../../src/inputs/bus.ts";
import { midi } from "../../src/inputs/midi/input.ts";
import { withController } from "./board.js";

/** Opens the MIDI input on stand-in ports with these names. */
async function openMidi(names, platform = "Linux") {
  const access = Object.assign(new EventTarget(), { inputs: new Map() });
  const plug = (id, name) => {
    access.inputs.set(id, { id, name, state: name ? "connected" : "disconnected" });
    access.dispatchEvent(new Event("statechange"));
  };
  names.forEach((name, id) => plug(id, name));
  vi.stubGlobal("navigator", { platform, requestMIDIAccess: async () => access });
  const end = new AbortController();
  onTestFinished(() => (end.abort(), void vi.unstubAllGlobals()));
  const { composition, controller } = withController();
  const inputs = { values: { mappings: [] }, set: (changes) => Object.assign(inputs.values, changes) };
  const status = vi.fn();
  await midi.open({ controller, inputs, signal: end.signal, post() {}, status });

  let timeStamp = 0;
  /** Sends some messages at once, a second after the last. */
  const send = (id, ...messages) => {
    timeStamp += 1000;
    for (const bytes of messages)
      access.inputs.get(id).onmidimessage({ data: Uint8Array.from(bytes), timeStamp });
  };
  async function learn(target, id, ...messages) {
    // Channels get a message in the order in which they were opened, so the input has had it by then.
    await new Promise((resolve) => {
      joinBus(({ type }) => type === "learn" && resolve(), end.signal);
      joinBus(() => {}, end.signal)({ type: "learn", target });
    });
    await new Promise(setImmediate);
    send(id, ...messages);
  }
  return { composition, inputs, status, plug, send, learn };
}

const fine = (value) => [
  [0xb0, 7, value >> 7],
  [0xb0, 39, value & 127],
];

test("a 14-bit knob that is turned slowly is learned as one knob, and moves in fine steps", async () => {
  const { composition, inputs, send, learn } = await openMidi(["Knobs"]);
  await learn("speed", 0, ...fine(130));
  for (let value = 140; value < 8192; value += 30) send(0, ...fine(value));
  expect(inputs.values.mappings).toMatchObject([{ number: 7, mode: "pickup" }]);
  // 8192 to 8319 share one coarse byte, and are 5.00 to 5.08 of 10.
  const speeds = [8192, 8241, 8290, 8400, 8290].map(
    (value) => (send(0, ...fine(value)), composition.run.values.speed),
  );
  expect(speeds).toEqual([5, 5.03, 5.06, 5.13, 5.06]);
});

test("a fader and a button whose numbers are 32 apart stay two controls", async () => {
  const { composition, send, learn } = await openMidi(["Knobs"]);
  await learn("speed", 0, [0xb0, 0, 12]);
  await learn("blackout", 0, [0xb0, 32, 127], [0xb0, 32, 0]);
  send(0, [0xb0, 0, 13], [0xb0, 0, 127], [0xb0, 32, 127], [0xb0, 32, 0]);
  expect([composition.run.values.speed, composition.globals.blackout]).toEqual([10, true]);
});

test("a foot switch's Program Change is learned, and acts on every press", async () => {
  const { composition, send, learn } = await openMidi(["Pedal"]);
  await learn("freeze", 0, [0xc0, 0]);
  await learn("piece=other", 0, [0xc0, 5]);
  const frozen = [0, 0, 0, 1].map((program) => (send(0, [0xc0, program]), composition.globals.freeze));
  expect([frozen, composition.run.piece]).toEqual([[true, false, true, true], "counter"]);
  send(0, [0xc0, 5]);
  expect(composition.run.piece).toBe("other");
});

test.each([[["2- Knobs", "Knobs"]], [["Knobs", "Knobs"]]])(
  "two controllers named %j have their own mappings, also while the other is unplugged",
  async (names) => {
    const { composition, plug, send, learn } = await openMidi(names);
    await learn("blackout", 0, [0x90, 36, 90]);
    await learn("freeze", 1, [0x90, 36, 90]);
    plug(0, undefined);
    send(1, [0x90, 36, 90]);
    expect(composition.globals).toMatchObject({ blackout: false, freeze: true });
    plug(2, "3- Knobs");
    send(2, [0x90, 36, 90]);
    expect(composition.globals).toMatchObject({ blackout: true, freeze: true });
  },
);

test.each([
  ["Win32", true],
  ["MacIntel", false],
])("on %s, whether the status says that other programs are locked out is %s", async (platform, says) => {
  const { status } = await openMidi(["Knobs"], platform);
  expect(status.mock.lastCall[0].includes("DAW")).toBe(says);
});
