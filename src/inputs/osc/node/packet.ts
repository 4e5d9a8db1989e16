import { fromBuffer, type OscArgOutputOrArray, timetagToDate } from "osc-min";
import type { OscChange } from "../protocol.ts";
import type { Value } from "../../../sketch/params/param.ts";
import { messageOf } from "../../../math/message.ts";

/** A message, and the Unix time in milliseconds that its bundle asks for. */
interface OscMessage {
  readonly address: string;
  readonly args: readonly OscArgOutputOrArray[];
  readonly due: number;
}

export interface Packet {
  /** The changes for each time. */
  readonly changes: Map<number, OscChange[]>;
  readonly problems: string[];
}

const BUNDLE = Buffer.from("#bundle\0");
export const MAX_DEPTH = 8;
const ADDRESS =
  /^\/somscape\/(?:(param|fader)\/(\w+(?:[./]\w+)*)|(piece|preset|seed|cue|bin|crossfade|tempo|beat|blackout|freeze))$/;
/** For a button that sends only 1 and 0, such as /somscape/cue/3 or /somscape/blackout/toggle. */
const BUTTON = /^\/somscape\/(?:(piece|preset|cue|bin)\/([^/]+)|(blackout|freeze)\/(toggle))$/;
/** An XY pad for any two parameters. */
const PAD = /^\/somscape\/xy\/([\w.]+)\/([\w.]+)$/;

/** osc-min silently skips a bundle's damaged elements, so bundles are unpacked here. */
function messagesIn(bytes: Buffer, due = 0, depth = 0): OscMessage[] {
  if (!bytes.subarray(0, BUNDLE.length).equals(BUNDLE))
    return [{ ...(fromBuffer(bytes) as Omit<OscMessage, "due">), due }];
  if (depth === MAX_DEPTH) throw new Error("bundles lie too deep in one another");
  const time = Math.max(due, timetagToDate([bytes.readUInt32BE(8), bytes.readUInt32BE(12)]).getTime());
  const messages: OscMessage[] = [];
  for (let at = 16, end; at < bytes.length; at = end) {
    end = at + 4 + bytes.readUInt32BE(at);
    if (end > bytes.length) throw new RangeError();
    messages.push(...messagesIn(bytes.subarray(at + 4, end), time, depth + 1));
  }
  return messages;
}

/** Text from the network, made safe for a terminal. */
const quoted = (text: string): string => `"${text.slice(0, 80).replace(/\p{C}/gu, "?")}"`;

function valueOf({ address, args }: OscMessage): Value {
  const refuse = (): never => {
    throw new Error(`OSC ${quoted(address)} takes one finite number, string, color or boolean.`);
  };
  if (args.length === 0) return true;
  const [arg] = args.length === 1 ? args : refuse();
  switch (arg.type) {
    case "float":
      // The nearest short decimal, since 0.1 arrives as 0.10000000149.
      return Number.isFinite(arg.value) ? Number(arg.value.toPrecision(7)) : refuse();
    case "integer":
    case "bigint":
    case "double":
      return Number.isFinite(Number(arg.value)) ? Number(arg.value) : refuse();
    case "string":
    case "symbol":
    case "character":
    case "true":
    case "false":
      return arg.value;
    case "bang":
      return true;
    case "color":
      return `#${Buffer.of(arg.value.red, arg.value.green, arg.value.blue).toString("hex")}`;
    default:
      return refuse();
  }
}

/** A key and its value for each argument. Two arguments for a group, such as `brush`, are its x and y. */
function entriesOf(message: OscMessage, key: string, secondKey?: string): [string, Value][] {
  const { address, args } = message;
  if (secondKey && args.length !== 2)
    throw new Error(`OSC ${quoted(address)} takes two numbers from 0 to 1.`);
  if (args.length !== 2) return [[key, valueOf(message)]];
  const keys = secondKey ? [key, secondKey] : [`${key}.x`, `${key}.y`];
  return args.map((arg, i) => [keys[i], valueOf({ ...message, args: [arg] })]);
}

function changeOf(message: OscMessage): OscChange {
  const { address } = message;
  const [target, chosen] = BUTTON.exec(address)?.slice(1).filter(Boolean) ?? [];
  if (target) return { values: valueOf(message) ? { [target]: chosen } : {} };
  const [, x, y] = PAD.exec(address) ?? [];
  const [, kind, path, word] = ADDRESS.exec(address) ?? [];
  if (!x && !path && !word)
    throw new Error(
      `There is no OSC address ${quoted(address)}. Try /somscape/param/KEY or /somscape/piece.`,
    );
  const entries = entriesOf(message, x ?? word ?? path.replaceAll("/", "."), y);
  if (!x && kind !== "fader") return { values: Object.fromEntries(entries) };
  if (entries.some(([, value]) => typeof value === "string"))
    throw new Error(`OSC ${quoted(address)} takes a number from 0 to 1.`);
  return { faders: Object.fromEntries(entries.map(([key, value]) => [key, Number(value)])) };
}

/** Changes that come with a crossfade are merged into one, so that they all fade together. */
function joinFaded(changes: OscChange[]): OscChange[] {
  if (!changes.some(({ values }) => values?.crossfade !== undefined)) return changes;
  const all = <Part extends keyof OscChange>(part: Part) =>
    Object.fromEntries(changes.flatMap((change) => Object.entries(change[part] ?? {}))) as OscChange[Part];
  return [{ values: all("values"), faders: all("faders") }];
}

/** What a UDP packet asks for. It never throws: a malformed packet asks for nothing, and neither does a bad message. */
export function readPacket(bytes: Buffer): Packet {
  const packet: Packet = { changes: new Map(), problems: [] };
  let messages: OscMessage[] = [];
  try {
    messages = messagesIn(bytes);
  } catch (error) {
    const cause = error instanceof RangeError ? "it is cut short" : quoted(messageOf(error));
    packet.problems.push(`A malformed OSC packet of ${bytes.length} bytes was left out: ${cause}.`);
  }
  for (const message of messages) {
    try {
      const change = changeOf(message);
      if (!packet.changes.has(message.due)) packet.changes.set(message.due, []);
      packet.changes.get(message.due)!.push(change);
    } catch (error) {
      packet.problems.push(messageOf(error));
    }
  }
  for (const [due, changes] of packet.changes) packet.changes.set(due, joinFaded(changes));
  return packet;
}
