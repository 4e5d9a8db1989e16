import { mkdir } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import type { Subject } from "../renderer.ts";
import { describeSeconds } from "../../math/duration.ts";
import { messageOf } from "../../math/message.ts";
import { describeFailure } from "../../server/failure.ts";
import { stockFor } from "../../server/folder/folder.ts";
import { describeGraphics, type GraphicsKind } from "../../server/graphics.ts";
import { checkOutput } from "../../server/output.ts";
import type { RenderOptions } from "../../cli/render.ts";
import { farm } from "./farm/farm.ts";
import { split } from "./farm/split.ts";
import { findingGpu } from "./find-gpu.ts";
import { chooseFormat } from "./outputs/index.ts";
import { frameLike } from "./outputs/png-frames.ts";
import { hear } from "./hear.ts";
import type { Delegate, Format } from "./job.ts";
import { type Inputs, openPage, type Page } from "./page.ts";
import { Progress } from "./progress.ts";
import { readSubject } from "./subject.ts";
import { findTake, fitToTake } from "./take.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** `somscape render`. */
export async function render(input: string, flags: RenderOptions): Promise<void> {
  const format = chooseFormat(flags);
  const take = await findTake(input);
  const fitted = take ? await fitToTake(take, flags) : flags;
  const { stock, piece } = await stockFor(input, fitted.folder, { beside: true });
  const [subject, options] = await hear(await readSubject(input, fitted, take, piece), fitted);
  const named = Object.values(subject.settings).map(String);
  const paths = named.map((name) => stock.media.find(({ id }) => id === name)?.path ?? name);
  const inputs = [input, options.audio ?? "", ...paths];
  for (const output of [options.output, ...inputs.flatMap((path) => frameLike(options.output, path) ?? [])])
    await checkOutput(output, inputs);
  if (options.farmCommand && options.farm === undefined) throw new Error("--farm-command needs --farm.");
  const delegate = options.farm === undefined ? options.split && split : farm(options.farm);
  await runJob(format, subject, options, delegate || undefined, { take, stock });
}

/** Renders a subject, with progress shown, interruptions handled and every browser closed afterward. */
export async function runJob(
  format: Format,
  subject: Subject,
  options: RenderOptions,
  delegate: Delegate | undefined,
  inputs: Inputs,
): Promise<void> {
  let wrote = options.output;
  const output = resolve(options.output);
  const progress = new Progress(options.quiet ?? false);
  const stop = new AbortController();
  const interrupt = (): void => stop.abort(new Error("Interrupted."));
  const pages: Promise<Page>[] = [];
  // The first browser's kind of graphics draws the whole film: the others round and smooth edges differently.
  let kind: GraphicsKind | undefined;
  const start = findingGpu(
    (chosen, args) =>
      openPage(chosen, progress, stop.signal, inputs, {
        kind,
        args: [...args, ...(options.browserFlag ?? [])],
      }),
    (text) => progress.warn(text),
  );
  const open = async (chosen = subject): Promise<Page> => {
    const first = pages.push(start(chosen)) === 1;
    const page = await pages.at(-1)!;
    kind = page.graphics.kind;
    if (first) progress.note(describeGraphics(page.graphics));
    if (first) for (const warning of page.opened.warnings) progress.warn(warning);
    if (page.opened.inexact && options.frames && !delegate) {
      throw new Error(
        "No two GPUs train alike, so ranges of frames from different machines would not join. " +
          "Use --split or --farm, whose jobs carry the weights.",
      );
    }
    return page;
  };

  for (const name of SIGNALS) process.once(name, interrupt);
  try {
    await mkdir(dirname(output), { recursive: true });
    const made = await format.render({
      options,
      subject,
      stock: inputs.stock,
      output,
      progress,
      signal: stop.signal,
      fail: (reason) => stop.abort(reason),
      openPage: open,
      delegate: delegate && (async (...given) => void (wrote = await delegate(...given))),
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
