import type { RenderSubject } from "../protocol.ts";
import type { Shot } from "../../render/shot.ts";
import type { FolderContents } from "../../server/folder/folder.ts";
import type { GraphicsKind } from "../../server/graphics.ts";
import type { RenderPage } from "./page.ts";
import type { ProgressBar } from "./progress.ts";
import type { FrameRange, RenderOptions } from "./options.ts";

/** A render that is made in parts, which outlast an interruption and are then put together. */
export interface PartPlan {
  readonly shot: Shot;
  readonly range: FrameRange;
  /** From `filmIdOf`. */
  readonly filmId: string;
  /** Makes one part, a file or a folder, on a page that has reached its first frame. */
  record(page: RenderPage, range: FrameRange, path: string): Promise<void>;
  /** Throws if a part that came from another machine is damaged. Gives its kind of graphics, if it says. */
  inspect?(path: string, range: FrameRange): Promise<GraphicsKind | void>;
  /** Makes the output from all the parts, in order. It may use their folder for scratch. */
  finish(parts: string[], folder: string): Promise<void>;
}

/** Renders a plan's parts as jobs instead of in this machine's browsers, and names what it wrote. */
export type Distributor = (context: RenderContext, first: RenderPage, plan: PartPlan) => Promise<string>;

/** One run of `somscape render`, as an output format sees it. */
export interface RenderContext {
  readonly options: RenderOptions;
  readonly subject: RenderSubject;
  readonly contents: FolderContents;
  /** The output's absolute path. Its folder exists. */
  readonly output: string;
  readonly progress: ProgressBar;
  /** Aborts when the artist interrupts, or when any part of the render fails. */
  readonly signal: AbortSignal;
  /** Stops all the rest of the render, for this reason. */
  fail(this: void, reason: unknown): void;
  /** Starts one more browser, which is closed with the render. */
  openPage(subject?: RenderSubject): Promise<RenderPage>;
  /** Runs `draw`. If the page loses its graphics context, it gets a new browser and `draw` runs again. */
  redrawing<Result>(page: RenderPage, draw: (again: boolean) => Promise<Result>): Promise<Result>;
  /** An id that two renders share only if their parts can be joined. `settings` are all else that decides the parts. */
  filmIdOf(page: RenderPage, ...settings: unknown[]): string;
  readonly distributor?: (...given: Parameters<Distributor>) => Promise<void>;
}

/** One kind of output. */
export interface OutputWriter {
  /** The flags that mean something to it, beyond those that choose the piece. Others are refused. */
  readonly flags: readonly (keyof RenderOptions)[];
  /** Writes the output, which it replaces only once the new one is whole, and describes it. */
  render(context: RenderContext): Promise<string>;
}
