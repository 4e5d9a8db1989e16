import { createHash } from "node:crypto";
import { readdir, readFile, rm, writeFile } from "node:fs/promises";
import { availableParallelism, totalmem } from "node:os";
import { join } from "node:path";
import { version } from "../../../package.json";
import type { Shot } from "../../render/shot.ts";
import { KEY_SECONDS } from "../formats.ts";
import { writeWhole } from "../../server/output.ts";
import type { RenderContext, PartPlan } from "./render-context.ts";
import type { RenderPage } from "./page.ts";
import { withPartsFolder } from "./resumable.ts";
import type { FrameRange } from "./options.ts";

/** Fewer frames than this are not worth starting another browser for. */
const MIN_FRAMES = 16;

const digest = (facts: unknown): string => createHash("sha256").update(JSON.stringify(facts)).digest("hex");

/** A name that two renders share only if their parts can be joined. */
export const filmIdOf = (page: RenderPage, ...settings: unknown[]): string =>
  digest([version, page.opened.identity, settings]).slice(0, 16);

/** One browser keeps about two cores busy, between drawing and encoding. */
function countJobs({ width, height }: Shot): number {
  const bytesEach = 1e9 + width * height * 150;
  return Math.max(
    1,
    Math.min(Math.floor(availableParallelism() / 2), Math.floor(totalmem() / 2 / bytesEach)),
  );
}

/** Cuts what the finished ranges leave open into even parts. */
export function missingRanges(
  whole: FrameRange,
  finished: readonly FrameRange[],
  longest: number,
): FrameRange[] {
  const starts = [whole.from, ...finished.map(({ to }) => to)];
  return [...finished.map(({ from }) => from), whole.to].flatMap((end, i) => {
    const count = Math.ceil((end - starts[i]) / longest);
    const cut = (n: number): number => starts[i] + Math.round(((end - starts[i]) * n) / count);
    return Array.from({ length: count }, (_, n) => ({ from: cut(n), to: cut(n + 1) }));
  });
}

/** The folder that holds a render's finished parts, named `A-B`, and checkpoints, named by their frame. */
class PartStore {
  constructor(readonly folder: string) {}

  path({ from, to }: FrameRange): string {
    return join(this.folder, `${from}-${to}`);
  }

  async parts(): Promise<FrameRange[]> {
    const names = (await readdir(this.folder)).filter((name) => /^\d+-\d+$/.test(name));
    return names
      .map((name) => name.split("-").map(Number))
      .map(([from, to]) => ({ from, to }))
      .sort((a, b) => a.from - b.from);
  }

  /** The latest checkpoint after one frame and up to another. */
  async checkpoint(after: number, upTo: number): Promise<Uint8Array | undefined> {
    const frame = (await this.#checkpoints()).findLast((each) => each > after && each <= upTo);
    // Another browser may have just cleared it away, which only costs time.
    return frame === undefined
      ? undefined
      : readFile(join(this.folder, `${frame}.checkpoint`)).catch(() => undefined);
  }

  /** Keeps a checkpoint, and drops those before the earliest frame that is still needed. */
  async keep(frame: number, checkpoint: Uint8Array, needed: number): Promise<void> {
    await writeWhole(join(this.folder, `${frame}.checkpoint`), (path) => writeFile(path, checkpoint));
    const old = (await this.#checkpoints()).filter((each) => each <= needed).slice(0, -1);
    await Promise.all(old.map((each) => rm(join(this.folder, `${each}.checkpoint`), { force: true })));
  }

  async #checkpoints(): Promise<number[]> {
    const names = (await readdir(this.folder)).filter((name) => name.endsWith(".checkpoint"));
    return names.map((name) => parseInt(name)).sort((a, b) => a - b);
  }
}

async function recordMissing(
  context: RenderContext,
  first: RenderPage,
  plan: PartPlan,
  store: PartStore,
): Promise<void> {
  const { shot, range } = plan;
  const finished = await store.parts();
  const kept = finished.reduce((sum, { from, to }) => sum + to - from, 0);
  const frames = range.to - range.from - kept;
  const jobs = context.options.jobs ?? Math.min(countJobs(shot), Math.ceil(frames / MIN_FRAMES));
  // A part starts on a key frame, so none is longer than the time between two.
  const rounds = Math.ceil(frames / (jobs * Math.round(KEY_SECONDS * shot.fps)));
  const queue = frames > 0 ? missingRanges(range, finished, Math.ceil(frames / (jobs * rounds))) : [];
  const unfinished = new Set(queue);
  context.progress.start(kept + frames, kept);

  const work = async (opening: RenderPage | Promise<RenderPage>): Promise<void> => {
    const page = await opening;
    for (let part, reached = -1; (part = queue.shift()); reached = part.to) {
      const { from, to } = part;
      const checkpoint = await page.call("reach", shot, from, await store.checkpoint(reached, from));
      if (checkpoint) await store.keep(from, checkpoint, [...unfinished][0].from);
      await writeWhole(store.path(part), (path) => plan.record(page, { from, to }, path));
      unfinished.delete(part);
      context.progress.recorded(from, to - from);
    }
  };
  const pages = Array.from({ length: Math.min(jobs, queue.length) }, (_, i) =>
    i === 0 ? first : context.openPage(),
  );
  await Promise.all(pages.map((page) => work(page).catch(context.fail)));
  context.signal.throwIfAborted();
  await Promise.all([first, ...pages].map(async (page) => (await page).close()));
}

/** Renders the parts that an earlier try did not finish, in several browsers, and puts them together. */
export async function renderInParts(
  context: RenderContext,
  first: RenderPage,
  plan: PartPlan,
): Promise<void> {
  if (context.distributor) return context.distributor(context, first, plan);
  const store = new PartStore(`${context.output}.parts-${digest([plan.work, plan.range]).slice(0, 8)}`);
  const hasParts = async (): Promise<boolean> => (await store.parts().catch(() => [])).length > 0;
  await withPartsFolder(store.folder, hasParts, async () => {
    await recordMissing(context, first, plan, store);
    context.progress.status("putting the parts together");
    await plan.finish(
      (await store.parts()).map((part) => store.path(part)),
      store.folder,
    );
  });
}
