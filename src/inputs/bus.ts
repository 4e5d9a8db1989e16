import type { InputStatus } from "../kiosk/status.ts";
import type { Features } from "../composition/sound/analyzer.ts";

/** What passes between the Inputs folder and the inputs, which may be in another window. */
export type Note =
  /** Gives the next control that moves to a target or, with none, stops waiting for one. */
  | { readonly type: "learn"; readonly target?: string }
  | { readonly type: "learned" | "ask" | "retry" }
  | { readonly type: "status"; readonly status: InputStatus }
  /** `peak` is the highest sample since the last note, where 1 clips. */
  | { readonly type: "meter"; readonly features: Features; readonly peak: number }
  | { readonly type: "problem"; readonly text: string };

/** Listens to every other end of the bus, and gives the way to post to them. */
export function joinBus(hear: (note: Note) => void, until?: AbortSignal): (note: Note) => void {
  const channel = new BroadcastChannel("somscape-inputs");
  channel.addEventListener("message", ({ data }) => hear(data));
  until?.addEventListener("abort", () => channel.close());
  return (note) => channel.postMessage(note);
}
