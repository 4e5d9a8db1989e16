import { availableParallelism, totalmem } from "node:os";
import { decode, encode } from "@msgpack/msgpack";
import type { Shot } from "../../render/shot.ts";
import { sha256 } from "../../server/checksum.ts";
import { KEY_SECONDS } from "../formats.ts";
import type { FrameRange } from "./options.ts";
import type { RenderPage } from "./page.ts";
import { PartStore } from "./part-store.ts";
import { withPartsFolder } from "./parts-folder.ts";
import type { PartPlan, RenderContext } from "./render-context.ts";
import { NO_CAMERA } from "./subject.ts";

/** Fewer frames than this are not worth starting another browser for. */
const MIN_FRAMES = 16;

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

/** The plan's shot, with the frames that the flash limiter holds back. A `store` keeps them for a resume. */
export async function limitFlashes(
  context: RenderContext,
  page: RenderPage,
  { shot, range }: PartPlan,
  store?: PartStore,
): Promise<Shot> {
  if (context.options.allowFlashes) return shot;
  const stored = await store?.read("held-frames");
  const held = stored
    ? (decode(stored) as number[])
    : await context.redrawing(page, () => page.call("findHeldFrames", shot, range.to));
  if (!stored) await store?.write("held-frames", encode(held));
  if (held.length > 0)
    context.progress.warn(
      `The flash limiter holds back ${held.length} frames. --allow-flashes turns it off.`,
    );
  return { ...shot, held };
}

async function recordMissing(
  context: RenderContext,
  first: RenderPage,
  plan: PartPlan,
  store: PartStore,
): Promise<void> {
  const { range } = plan;
  const finished = await store.goodParts();
  const kept = finished.reduce((sum, { from, to }) => sum + to - from, 0);
  const frames = range.to - range.from - kept;
  const jobs = context.options.jobs ?? Math.min(countJobs(plan.shot), Math.ceil(frames / MIN_FRAMES));
  // A part starts on a key frame, so none is longer than the time between two.
  const rounds = Math.ceil(frames / (jobs * Math.round(KEY_SECONDS * plan.shot.fps)));
  const queue = frames > 0 ? missingRanges(range, finished, Math.ceil(frames / (jobs * rounds))) : [];
  const unfinished = new Set(queue);
  context.progress.start(kept + frames, kept);
  const shot = await limitFlashes(context, first, plan, store);

  const work = async (opening: RenderPage | Promise<RenderPage>): Promise<void> => {
    const page = await opening;
    for (let part, reached = -1; (part = queue.shift()); reached = part.to) {
      const { from, to } = part;
      await context.redrawing(page, async (again) => {
        const checkpoint = await page.call(
          "reach",
          shot,
          from,
          await store.checkpoint(again ? -1 : reached, from),
        );
        if (checkpoint) await store.addCheckpoint(from, checkpoint, [...unfinished][0].from);
        await store.addPart({ from, to }, (path) => plan.record(page, { from, to }, path));
      });
      unfinished.delete(part);
      context.progress.recorded(from, to - from);
    }
  };
  const pages = Array.from({ length: Math.min(jobs, queue.length) }, (_, i) =>
    i === 0 ? first : context.openPage(),
  );
  await Promise.all(pages.map((page) => work(page).catch(context.fail)));
  context.signal.throwIfAborted();
  // They close while the parts are joined, and the render waits for that at its end.
  for (const page of [first, ...pages]) void Promise.resolve(page).then(({ close }) => close());
}

/** Renders the parts that an earlier try did not finish, in several browsers, and puts them together. */
export async function renderInParts(
  context: RenderContext,
  first: RenderPage,
  plan: PartPlan,
): Promise<void> {
  if (first.opened.live) throw new Error(NO_CAMERA);
  if (context.distributor) return context.distributor(context, first, plan);
  const id = sha256(JSON.stringify([plan.filmId, plan.range, first.graphics.kind])).toString("hex", 0, 4);
  const store = new PartStore(`${context.output}.parts-${id}`);
  const hasParts = async (): Promise<boolean> => (await store.parts()).length > 0;
  await withPartsFolder(store.folder, context, hasParts, async () => {
    await recordMissing(context, first, plan, store);
    context.progress.status("putting the parts together");
    await plan.finish(
      (await store.parts()).map((part) => store.path(part)),
      store.folder,
    );
  });
}
