import type { SoundFeatures } from "../composition/sound/analyzer.ts";
import type { InputStatus } from "./status.ts";

/** What passes between the Inputs folder and the inputs, which may be in another window. */
export type InputMessage =
  /** Maps the next MIDI control that moves to `target`. Without a target, it stops learning. */
  | { readonly type: "learn"; readonly target?: string }
  | { readonly type: "learned" | "ask" | "retry" }
  | { readonly type: "status"; readonly status: InputStatus }
  /** `peak` is the highest sample since the last message, where 1 clips. */
  | { readonly type: "meter"; readonly features: SoundFeatures; readonly peak: number }
  | { readonly type: "problem"; readonly text: string };

/** Listens to messages from every other user of the bus, and returns a function that posts to them. */
export function joinBus(
  listener: (message: InputMessage) => void,
  until?: AbortSignal,
): (message: InputMessage) => void {
  const channel = new BroadcastChannel("somscape-inputs");
  channel.addEventListener("message", ({ data }) => listener(data));
  until?.addEventListener("abort", () => channel.close());
  return (message) => channel.postMessage(message);
}
