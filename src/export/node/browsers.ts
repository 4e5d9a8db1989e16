import { describeGraphics, type GraphicsKind } from "../../server/graphics.ts";
import type { RenderSubject } from "../protocol.ts";
import { withWebGpuSearch } from "./find-gpu.ts";
import { openPage, type PageFiles, RedrawNeeded, type RenderPage } from "./page.ts";
import type { ProgressBar } from "./progress.ts";

/** How often one part or still is tried, while the graphics context keeps being lost. */
const TRIES = 3;

/** The browsers of one render. All use one kind of graphics, since each kind smooths edges a little differently. */
export class Browsers {
  readonly #pages: Promise<RenderPage>[] = [];
  readonly #subjects = new WeakMap<RenderPage, RenderSubject>();
  readonly #start: (subject: RenderSubject) => Promise<RenderPage>;

  /** Without a `kind`, the first browser takes the best that there is. */
  constructor(
    private readonly progress: ProgressBar,
    signal: AbortSignal,
    files: PageFiles,
    flags: readonly string[] = [],
    private kind?: GraphicsKind,
  ) {
    this.#start = withWebGpuSearch(
      (subject, args) =>
        openPage(subject, progress, signal, files, { kind: this.kind, args: [...args, ...flags] }),
      (text) => progress.warn(text),
    );
  }

  async open(subject: RenderSubject): Promise<RenderPage> {
    const first = this.#pages.push(this.#start(subject)) === 1;
    const page = await this.#pages.at(-1)!;
    this.#subjects.set(page, subject);
    if (!first) return page;
    this.kind = page.graphics.kind;
    this.progress.note(describeGraphics(page.graphics));
    for (const warning of page.opened.warnings) this.progress.warn(warning);
    return page;
  }

  /** A crashed graphics process may come back as another kind, so the whole browser is replaced. */
  async redrawing<Result>(page: RenderPage, draw: (again: boolean) => Promise<Result>): Promise<Result> {
    for (let tries = 1; ; tries++) {
      try {
        return await draw(tries > 1);
      } catch (error) {
        if (!(error instanceof RedrawNeeded) || tries === TRIES) throw error;
      }
      this.progress.warn("The graphics device stopped, so the last frames are drawn again.");
      await page.close();
      Object.assign(page, await this.open(this.#subjects.get(page)!));
    }
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.#pages.map(async (page) => (await page).close()));
  }
}
