import { joinBus } from "../bus.ts";
import { type Input, type InputContext, onAbort } from "../input.ts";
import type { Mapping } from "../../formats/mappings.ts";
import { Clock } from "./clock.ts";
import { controlOf, guessMode, Mapper } from "./mapper.ts";
import { type Move, readMidi } from "./message.ts";

/** How many of a newly learned knob's values are watched for the signs of an endless encoder. */
const WATCHED = 48;
/** Another device's clock is followed once the first's has been silent for this many milliseconds. */
const CLOCK_SILENCE = 1000;

/** A port's id changes when it is plugged in again. Its name does not, but for a number that Windows puts first. */
const nameOf = (port: MIDIPort): string => (port.name ?? "MIDI").replace(/^\d+- /, "");

/** Learns mappings and plays them. */
function mapMoves(
  { controller, inputs, signal }: InputContext,
  mapper: Mapper,
): (device: string, move: Move) => void {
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

  return (device, move) => {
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
    let mapping = inputs.values.mappings.find((each) => controlOf(each) === control);
    if (!mapping) return;
    if (fresh?.control === control && fresh.values.push(value) <= WATCHED) {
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
    const access = await navigator.requestMIDIAccess().catch((cause: Error) => {
      if (cause.name !== "InvalidStateError") throw cause;
      throw new Error("the system's MIDI did not start. Plug a device in, and start the browser again", {
        cause,
      });
    });
    signal.throwIfAborted();
    const mapper = new Mapper(controller);
    const hearMove = mapMoves(context, mapper);
    let leader = { port: "", at: -Infinity, clock: new Clock() };

    function hear(port: MIDIInput, { data, timeStamp }: MIDIMessageEvent): void {
      const message = readMidi(data!);
      if (!message || !controller.state) return;
      if ("value" in message) return hearMove(nameOf(port), message);
      if (port.id !== leader.port && timeStamp - leader.at > CLOCK_SILENCE)
        leader = { ...leader, port: port.id, clock: new Clock() };
      if (port.id !== leader.port || !inputs.values.followClock) return;
      leader.at = timeStamp;
      const values = leader.clock.receive(message, timeStamp, Number(controller.value("tempo")));
      if (Object.keys(values).length > 0) controller.set(values);
    }

    let plugged: string[] = [];
    function attach(): void {
      const ports = [...access.inputs.values()].filter(({ state }) => state === "connected");
      // One handler a port, however often it comes and goes, so that a move is never heard twice.
      for (const port of ports) port.onmidimessage = (event) => hear(port, event);
      const names = ports.map(nameOf);
      for (const name of plugged.filter((each) => !names.includes(each))) {
        mapper.forget();
        post({ type: "problem", text: `${name} was unplugged. Its mappings wait for it.` });
      }
      plugged = names;
      status(names.length > 0 ? `Hearing ${names.join(", ")}.` : "No device is plugged in.");
    }
    access.addEventListener("statechange", attach, { signal });
    onAbort(signal, () => access.inputs.forEach((port) => (port.onmidimessage = null)));
    attach();
  },
};
