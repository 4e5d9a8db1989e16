import type { Subject } from "../../engine/film/renderer.ts";
import type { RenderOptions } from "./command.ts";
import type { Page } from "./page.ts";
import type { Progress } from "./progress.ts";

/** One run of `somscape render`, as an output format sees it. */
export interface Job {
  readonly options: RenderOptions;
  readonly subject: Subject;
  /** The output's absolute path. Its folder exists. */
  readonly output: string;
  readonly progress: Progress;
  /** Aborts when the artist interrupts, or when any part of the job fails. */
  readonly signal: AbortSignal;
  /** Stops all the rest of the job, for this reason. */
  fail(this: void, reason: unknown): void;
  /** Starts one more browser, which is closed with the job. */
  openPage(subject?: Subject): Promise<Page>;
}

/** One kind of output. */
export interface Format {
  /** The flags that mean something to it, beyond those that choose the piece. Others are refused. */
  readonly flags: readonly (keyof RenderOptions)[];
  /** Writes the output, which it replaces only once the new one is whole, and describes it. */
  render(job: Job): Promise<string>;
}
