import { mkdir, stat } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { describeSeconds } from "../../engine/film/speed.ts";
import type { RenderOptions } from "./command.ts";
import { describeFailure } from "./failure.ts";
import { chooseFormat } from "./formats/index.ts";
import { openPage, type Page } from "./page.ts";
import { Progress } from "./progress.ts";
import { readSubject } from "./subject.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Refuses an output that is a folder, or one of the render's own inputs. */
async function checkOutput(output: string, inputs: readonly string[]): Promise<void> {
  const identify = (path: string) => stat(path, { bigint: true }).catch(() => undefined);
  const [target, ...others] = await Promise.all([output, ...inputs].map(identify));
  if (!target) return;
  if (!target.isFile()) throw new Error(`"${output}" is not a file. Name a file to write.`);
  if (others.some((other) => other?.ino === target.ino && other.dev === target.dev)) {
    throw new Error(`"${output}" is also an input, and would be lost. Choose another name.`);
  }
}

/** `somscape render`. */
export async function render(input: string, options: RenderOptions): Promise<void> {
  const format = chooseFormat(options);
  const subject = await readSubject(input, options);
  await checkOutput(options.output, [
    input,
    options.audio ?? "",
    ...Object.values(subject.settings).map(String),
  ]);

  const output = resolve(options.output);
  const progress = new Progress(options.quiet ?? false);
  const stop = new AbortController();
  const interrupt = (): void => stop.abort(new Error("Interrupted."));
  const pages: Promise<Page>[] = [];
  const open = async (chosen = subject): Promise<Page> => {
    const first = pages.push(openPage(chosen, progress, stop.signal)) === 1;
    const page = await pages.at(-1)!;
    if (first) for (const warning of page.opened.warnings) progress.warn(warning);
    return page;
  };

  for (const name of SIGNALS) process.once(name, interrupt);
  try {
    await mkdir(dirname(output), { recursive: true });
    const made = await format.render({
      options,
      subject,
      output,
      progress,
      signal: stop.signal,
      fail: (reason) => stop.abort(reason),
      openPage: open,
    });
    progress.stop(`Wrote ${options.output}: ${made}, in ${describeSeconds(process.uptime())}.`);
  } catch (error) {
    progress.stop();
    const { syscall, advice = "" } = error as NodeJS.ErrnoException & { advice?: string };
    const cause = syscall
      ? `Cannot write "${options.output}": ${describeFailure(error)}.`
      : (error as Error).message;
    throw new Error(cause + advice, { cause: error });
  } finally {
    stop.abort();
    await Promise.allSettled(pages.map(async (page) => (await page).close()));
    for (const name of SIGNALS) process.off(name, interrupt);
  }
}
