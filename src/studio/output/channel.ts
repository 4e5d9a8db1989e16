import type { Command, Report } from "../../live/link.ts";
import type { SavedScene } from "../../formats/scene/scene-file.ts";
import type { Handover } from "../../live/commands/command-handler.ts";

/** Held by the output window, of which a browser has one. */
export const OUTPUT_LOCK = "somscape-output";
/** Shared by the studios that would hand their show to an output window. */
export const CONTROLS_LOCK = "somscape-controls";

export type ToOutput =
  | { readonly type: "command"; readonly command: Command }
  | { readonly type: "handover"; readonly handover: Handover }
  | { readonly type: "close" | "preview" | "copy" };

export type ToControls =
  | { readonly type: "report"; readonly report: Report }
  | { readonly type: "hello" }
  | { readonly type: "handover"; readonly handover: Handover }
  | { readonly type: "preview"; readonly picture: ImageBitmap }
  | { readonly type: "copy"; readonly copy: SavedScene }
  | { readonly type: "key"; readonly key: KeyboardEventInit };

/** Listens on one channel, and gives the way to post on another. Only pages of this origin can reach either. */
function connect<Heard, Said>(
  from: string,
  to: string,
  hear: (message: Heard) => void,
): (message: Said) => void {
  new BroadcastChannel(from).addEventListener("message", ({ data }) => hear(data));
  const channel = new BroadcastChannel(to);
  return (message) => channel.postMessage(message);
}

const [DOWN, UP] = ["somscape-to-output", "somscape-to-controls"];

export const connectAsOutput = (hear: (message: ToOutput) => void): ((message: ToControls) => void) =>
  connect(DOWN, UP, hear);

export const connectAsControls = (hear: (message: ToControls) => void): ((message: ToOutput) => void) =>
  connect(UP, DOWN, hear);
