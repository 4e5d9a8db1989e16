import type { RenderSubject } from "../protocol.ts";
import type { Shot } from "../../render/shot.ts";
import type { Stock } from "../../server/folder/folder.ts";
import type { RenderPage } from "./page.ts";
import type { ProgressBar } from "./progress.ts";
import type { FrameRange, RenderOptions } from "./options.ts";

/** A render that is made in parts, which outlast an interruption and are then put together. */
export interface PartPlan {
  readonly shot: Shot;
  readonly range: FrameRange;
  /** From `filmIdOf`. */
  readonly work: string;
  /** Makes one part, a file or a folder, on a page that has reached its first frame. */
  record(page: RenderPage, range: FrameRange, path: string): Promise<void>;
  /** Makes the output from all the parts, in order. It may use their folder for scratch. */
  finish(parts: string[], folder: string): Promise<void>;
}

/** Renders a plan's parts as jobs instead of in this machine's browsers, and names what it wrote. */
export type Distributor = (context: RenderContext, first: RenderPage, plan: PartPlan) => Promise<string>;

/** One run of `somscape render`, as an output format sees it. */
export interface RenderContext {
  readonly options: RenderOptions;
  readonly subject: RenderSubject;
  readonly stock: Stock;
  /** The output's absolute path. Its folder exists. */
  readonly output: string;
  readonly progress: ProgressBar;
  /** Aborts when the artist interrupts, or when any part of the render fails. */
  readonly signal: AbortSignal;
  /** Stops all the rest of the render, for this reason. */
  fail(this: void, reason: unknown): void;
  /** Starts one more browser, which is closed with the render. */
  openPage(subject?: RenderSubject): Promise<RenderPage>;
  readonly distributor?: (...given: Parameters<Distributor>) => Promise<void>;
}

/** One kind of output. */
export interface OutputWriter {
  /** The flags that mean something to it, beyond those that choose the piece. Others are refused. */
  readonly flags: readonly (keyof RenderOptions)[];
  /** Writes the output, which it replaces only once the new one is whole, and describes it. */
  render(context: RenderContext): Promise<string>;
}
