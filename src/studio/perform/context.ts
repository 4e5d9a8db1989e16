import type { Sketches } from "../../sketch/sketch.ts";
import type { Actions } from "../controls/actions.ts";
import type { Messages } from "../messages.ts";
import type { OutputSettings } from "../../live/output/settings.ts";
import type { FieldContext } from "../panel/media-field.ts";

/** One of the machine's displays, as the Window Management API gives it. */
export interface Display {
  readonly label: string;
  readonly availLeft: number;
  readonly availTop: number;
  readonly availWidth: number;
  readonly availHeight: number;
}

/** The window that the audience sees. */
export interface OutputWindow {
  open(display?: Display): Promise<void>;
  close(): void;
  /** Calls `watcher` now, and as the window opens and closes. */
  watch(watcher: (open: boolean) => void): void;
}

/** What the folders of the Perform section work with. */
export interface PerformContext extends FieldContext {
  readonly sketches: Sketches;
  readonly actions: Actions;
  readonly messages: Messages;
  readonly outputSettings: OutputSettings;
  readonly output: OutputWindow;
}
