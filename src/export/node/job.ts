import type { Subject } from "../renderer.ts";
import type { Shot } from "../../render/shot.ts";
import type { Stock } from "../../server/folder/folder.ts";
import type { RenderOptions } from "../../cli/render.ts";
import type { Page } from "./page.ts";
import type { Progress } from "./progress.ts";
import type { Range } from "./shot-options.ts";

/** A render that is made in parts, which outlast an interruption and are then put together. */
export interface Plan {
  readonly shot: Shot;
  readonly range: Range;
  /** From `nameWork`. */
  readonly work: string;
  /** Makes one part, a file or a folder, on a page that has reached its first frame. */
  record(page: Page, range: Range, path: string): Promise<void>;
  /** Makes the output from all the parts, in order. It may use their folder for scratch. */
  finish(parts: string[], folder: string): Promise<void>;
}

/** Carries out a plan some other way than in this machine's browsers, and names what it wrote. */
export type Delegate = (job: Job, first: Page, plan: Plan) => Promise<string>;

/** One run of `somscape render`, as an output format sees it. */
export interface Job {
  readonly options: RenderOptions;
  readonly subject: Subject;
  readonly stock: Stock;
  /** The output's absolute path. Its folder exists. */
  readonly output: string;
  readonly progress: Progress;
  /** Aborts when the artist interrupts, or when any part of the job fails. */
  readonly signal: AbortSignal;
  /** Stops all the rest of the job, for this reason. */
  fail(this: void, reason: unknown): void;
  /** Starts one more browser, which is closed with the job. */
  openPage(subject?: Subject): Promise<Page>;
  readonly delegate?: (...given: Parameters<Delegate>) => Promise<void>;
}

/** One kind of output. */
export interface Format {
  /** The flags that mean something to it, beyond those that choose the piece. Others are refused. */
  readonly flags: readonly (keyof RenderOptions)[];
  /** Writes the output, which it replaces only once the new one is whole, and describes it. */
  render(job: Job): Promise<string>;
}
