import { mkdir } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import type { RenderSubject } from "../protocol.ts";
import { describeSeconds } from "../../math/duration.ts";
import { messageOf } from "../../math/message.ts";
import { cannotWrite, describeFailure } from "../../server/failure.ts";
import { stockFor, withSourceSketches } from "../../server/folder/folder.ts";
import { describeGraphics, type GraphicsKind } from "../../server/graphics.ts";
import { checkOutputs } from "../../server/output.ts";
import { farm } from "./farm/farm.ts";
import { split } from "./farm/split.ts";
import { withWebGpuSearch } from "./find-gpu.ts";
import { chooseWriter } from "./outputs/index.ts";
import { frameLike } from "./outputs/png-frames.ts";
import { withSoundFeatures } from "./sound-features.ts";
import type { Distributor, OutputWriter } from "./render-context.ts";
import type { RenderOptions } from "./options.ts";
import { type PageFiles, openPage, type RenderPage } from "./page.ts";
import { ProgressBar } from "./progress.ts";
import { readSubject } from "./subject.ts";
import { findTake, fitToTake } from "./take.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** `somscape render`. */
export async function render(input: string, flags: RenderOptions): Promise<void> {
  const format = chooseWriter(flags);
  const take = await findTake(input);
  const fitted = take ? await fitToTake(take, flags) : flags;
  const { stock: offered, place, piece } = await stockFor(input, fitted.folder, { beside: true });
  const [subject, options] = await withSoundFeatures(await readSubject(input, fitted, take, piece), fitted);
  const named = Object.values(subject.settings).map(String);
  const stock = await withSourceSketches(offered, named, [".", place?.root ?? "."]);
  const paths = named.map((name) => stock.media.find(({ id }) => id === name)?.path ?? name);
  const inputs = [input, options.audio ?? "", ...paths];
  await mkdir(dirname(options.output), { recursive: true }).catch(cannotWrite(options.output));
  await checkOutputs(inputs, [
    options.output,
    ...new Set(inputs.flatMap((path) => frameLike(options.output, path) ?? [])),
  ]);
  if (options.farmCommand && options.farm === undefined) throw new Error("--farm-command needs --farm.");
  const distributor = options.farm === undefined ? options.split && split : farm(options.farm);
  await runRender(format, subject, options, distributor || undefined, { take, stock });
}

/** Renders a subject, with progress shown, interruptions handled and every browser closed afterward. */
export async function runRender(
  format: OutputWriter,
  subject: RenderSubject,
  options: RenderOptions,
  distributor: Distributor | undefined,
  inputs: PageFiles,
): Promise<void> {
  let wrote = options.output;
  const output = resolve(options.output);
  const progress = new ProgressBar(options.quiet ?? false);
  const stop = new AbortController();
  const interrupt = (): void => stop.abort(new Error("Interrupted."));
  const pages: Promise<RenderPage>[] = [];
  // The first browser's kind of graphics draws the whole film: the others round and smooth edges differently.
  let kind: GraphicsKind | undefined;
  const start = withWebGpuSearch(
    (chosen, args) =>
      openPage(chosen, progress, stop.signal, inputs, {
        kind,
        args: [...args, ...(options.browserFlag ?? [])],
      }),
    (text) => progress.warn(text),
  );
  const open = async (chosen = subject): Promise<RenderPage> => {
    const first = pages.push(start(chosen)) === 1;
    const page = await pages.at(-1)!;
    kind = page.graphics.kind;
    if (first) progress.note(describeGraphics(page.graphics));
    if (first) for (const warning of page.opened.warnings) progress.warn(warning);
    if (page.opened.inexact && options.frames && !distributor) {
      throw new Error(
        "No two GPUs train alike, so ranges of frames from different machines would not join. " +
          "Use --split or --farm, whose jobs carry the weights.",
      );
    }
    return page;
  };

  for (const name of SIGNALS) process.once(name, interrupt);
  try {
    const made = await format.render({
      options,
      subject,
      stock: inputs.stock,
      output,
      progress,
      signal: stop.signal,
      fail: (reason) => stop.abort(reason),
      openPage: open,
      distributor: distributor && (async (...given) => void (wrote = await distributor(...given))),
    });
    progress.stop(`Wrote ${wrote}: ${made}, in ${describeSeconds(process.uptime())}.`);
  } catch (error) {
    progress.stop();
    const { syscall, advice = "" } = error as NodeJS.ErrnoException & { advice?: string };
    const cause = syscall ? `Cannot write "${options.output}": ${describeFailure(error)}.` : messageOf(error);
    throw new Error(cause + advice, { cause: error });
  } finally {
    stop.abort();
    await Promise.allSettled(pages.map(async (page) => (await page).close()));
    for (const name of SIGNALS) process.off(name, interrupt);
  }
}
