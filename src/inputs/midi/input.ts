import { joinBus } from "../bus.ts";
import { awaitDevice, type Input, type InputContext, onAbort } from "../input.ts";
import type { Mapping } from "../../formats/mappings.ts";
import { Clock } from "./clock.ts";
import { FineControls } from "./fine-controls.ts";
import { controlOf, guessMode, Mapper } from "./mapper.ts";
import { type Move, readMidi } from "./message.ts";
import { namePorts } from "./port-names.ts";

/** How many of a newly learned knob's values are watched for the signs of an endless encoder. */
const WATCHED = 48;
/** Another device's clock is followed once the first's has been silent for this many milliseconds. */
const CLOCK_SILENCE = 1000;

/** Chromium opens every port, used or not (midi_manager_win.cc), and Windows gives each to one program. */
const WINDOWS_NOTE =
  " On Windows the browser holds every device, so another program such as a DAW cannot open them. Start that one first.";

/** Learns mappings and plays them. */
function mapMoves(
  { controller, inputs, signal }: InputContext,
  mapper: Mapper,
): (device: string, move: Move, time: number) => void {
  let target: string | undefined;
  let fresh: { control: string; values: number[] } | undefined;
  const post = joinBus((message) => message.type === "learn" && (target = message.target), signal);
  const keep = (mapping: Mapping): void =>
    inputs.set({
      mappings: [
        ...inputs.values.mappings.filter((other) => controlOf(other) !== controlOf(mapping)),
        mapping,
      ],
    });

  const find = (control: string): Mapping | undefined =>
    inputs.values.mappings.find((each) => controlOf(each) === control);
  const fineControls = new Map<string, FineControls>();

  return (device, message, time) => {
    if (!fineControls.has(device)) fineControls.set(device, new FineControls());
    const move = fineControls.get(device)!.join(message, time, !!find(controlOf({ device, ...message })));
    if (!move) return;
    const { kind, channel, number, value } = move;
    const control = controlOf({ device, ...move });
    if (target !== undefined) {
      if (kind === "note" && value === 0) return;
      keep({ device, kind, channel, number, target, mode: "pickup" });
      const declared = controller.declared(target);
      const turns = kind === "control" && declared && ("min" in declared || declared.kind === "choice");
      fresh = turns ? { control, values: [value] } : undefined;
      target = undefined;
      return post({ type: "learned" });
    }
    let mapping = find(control);
    if (!mapping) return;
    if (fresh?.control === control && move.top === 127 && fresh.values.push(value) <= WATCHED) {
      const mode = guessMode(fresh.values);
      if (mode && mode !== mapping.mode) keep((mapping = { ...mapping, mode }));
    }
    const values = mapper.receive(mapping, move);
    if (values) controller.set(values);
  };
}

/** Every MIDI device that is plugged in, now or later. */
export const midi: Input = {
  title: "MIDI",
  wanted: ({ inputs }) => inputs.values.midi && [],
  async open(context) {
    const { controller, inputs, signal, post, status } = context;
    if (!navigator.requestMIDIAccess) throw new Error("this browser has none. Use Chrome, Edge or Firefox");
    const access = await awaitDevice(navigator.requestMIDIAccess(), "MIDI", context).catch((cause: Error) => {
      if (cause.name !== "InvalidStateError") throw cause;
      throw new Error("the system's MIDI did not start. Plug a device in, and start the browser again", {
        cause,
      });
    });
    signal.throwIfAborted();
    const mapper = new Mapper(controller);
    const receiveMove = mapMoves(context, mapper);
    let names = new Map<string, string>();
    let leader = { port: "", at: -Infinity, clock: new Clock() };

    function receive(port: MIDIInput, { data, timeStamp }: MIDIMessageEvent): void {
      const message = readMidi(data!);
      if (!message || !controller.state || !names.has(port.id)) return;
      if ("value" in message) return receiveMove(names.get(port.id)!, message, timeStamp);
      if (port.id !== leader.port && timeStamp - leader.at > CLOCK_SILENCE)
        leader = { ...leader, port: port.id, clock: new Clock() };
      if (port.id !== leader.port || !inputs.values.followClock) return;
      leader.at = timeStamp;
      const values = leader.clock.receive(message, timeStamp, Number(controller.value("tempo")));
      if (Object.keys(values).length > 0) controller.set(values);
    }

    function attach(): void {
      const ports = [...access.inputs.values()].filter(({ state }) => state === "connected");
      // Assigning the handler, rather than adding a listener, leaves one on a port however often it is plugged in.
      for (const port of ports) port.onmidimessage = (event) => receive(port, event);
      const before = [...names.values()];
      names = namePorts(ports, names);
      const plugged = [...names.values()];
      for (const name of before.filter((each) => !plugged.includes(each))) {
        mapper.forget();
        post({ type: "problem", text: `${name} was unplugged. Its mappings wait for it.` });
      }
      const note = navigator.platform.startsWith("Win") ? WINDOWS_NOTE : "";
      status(ports.length > 0 ? `Listening to ${plugged.join(", ")}.${note}` : "No device is plugged in.");
    }
    access.addEventListener("statechange", attach, { signal });
    onAbort(signal, () => access.inputs.forEach((port) => (port.onmidimessage = null)));
    attach();
  },
};
