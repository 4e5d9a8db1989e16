import { OSC, type OscChange, type OscUpdate } from "./protocol.ts";
import type { Value, Values } from "../../sketch/params/param.ts";
import { messageOf } from "../../math/message.ts";
import { type ControllerState, faderValue } from "../controller-state.ts";
import { type Input, onAbort } from "../input.ts";

const RETRY_MS = 1000;

/** The server's OSC address, if it has one. Just trying the socket would log an error on any other server. */
function oscAddress(): string | undefined {
  const [page] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return page.serverTiming.find(({ name }) => name === OSC)?.description;
}

/** What to set for a change. Many senders have only numbers, so one may stand for a switch or a place in a list. */
export function settingsOf(
  { values = {}, faders = {} }: OscChange,
  controller: Pick<ControllerState, "declared" | "value">,
): Values {
  const given = Object.entries(values).map(([key, value]): [string, Value] => {
    const declared = controller.declared(key);
    if (value === "toggle" && declared?.kind === "boolean") return [key, !controller.value(key)];
    if (typeof value !== "number" || !declared) return [key, value];
    if (declared.kind === "boolean" || declared.kind === "trigger") return [key, value >= 0.5];
    const counted = declared.kind === "choice" && !declared.options.includes(String(value));
    return [
      key,
      counted ? faderValue(declared, (Math.round(value) + 0.5) / declared.options.length)! : value,
    ];
  });
  const faded = Object.entries(faders).map(([key, place]): [string, Value] => {
    const declared = controller.declared(key);
    const value = declared && faderValue(declared, place);
    if (value === undefined)
      throw new Error(`OSC found nothing named "${key.slice(0, 60)}" that a fader can move.`);
    return [key, value];
  });
  // A button sends 0 as it is released, which must neither cancel its press nor choose a cue 0.
  const isRelease = (key: string, value: Value): boolean =>
    (value === false || value === 0) &&
    (["cue", "bin", "preset"].includes(key) || controller.declared(key)?.kind === "trigger");
  return Object.fromEntries([...given, ...faded].filter(([key, value]) => !isRelease(key, value)));
}

/** OSC, as the command's server passes it on. */
export const osc: Input = {
  title: "OSC",
  wanted: ({ controller }) => oscAddress() !== undefined && controller.state !== undefined && [],
  async open({ controller, signal, post, status }) {
    const receive = ({ changes, problem }: OscUpdate): void => {
      if (problem) post({ type: "problem", text: problem });
      for (const change of changes) {
        try {
          const values = settingsOf(change, controller);
          if (Object.keys(values).length > 0) controller.set(values);
        } catch (error) {
          post({ type: "problem", text: messageOf(error) });
        }
      }
    };
    let socket: WebSocket;
    const connect = (): void => {
      socket = new WebSocket(`ws://${location.host}/${OSC}`);
      socket.addEventListener("open", () => status(`Listening on ${oscAddress()}.`), { signal });
      socket.addEventListener("message", ({ data }) => receive(JSON.parse(data)), { signal });
      socket.addEventListener("close", retry, { signal });
    };
    const retry = (): void => {
      status("Waiting for the command to start again.");
      setTimeout(() => signal.aborted || connect(), RETRY_MS);
    };
    connect();
    onAbort(signal, () => socket.close());
  },
};
