import { readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { version } from "../../../package.json";
import type { RenderSubject } from "../protocol.ts";
import { describeSeconds } from "../../math/duration.ts";
import { messageOf } from "../../math/message.ts";
import { sha256 } from "../../server/checksum.ts";
import { cannotWrite, describeFailure } from "../../server/failure.ts";
import { contentsFor, withSourceSketches } from "../../server/folder/folder.ts";
import type { GraphicsKind } from "../../server/graphics.ts";
import { checkOutputs, clearTemporaries, makeFolder } from "../../server/output.ts";
import { STUDIO_ROOT } from "../../server/server.ts";
import { standInFor } from "./clip-source.ts";
import { Browsers } from "./browsers.ts";
import { fitToClip, mayShowClip } from "./clip-length.ts";
import { farm } from "./farm/farm.ts";
import { split } from "./farm/split.ts";
import { chooseWriter } from "./outputs/index.ts";
import { frameLike } from "./outputs/png-frames.ts";
import { withSoundFeatures } from "./sound-features.ts";
import type { Distributor, OutputWriter } from "./render-context.ts";
import type { RenderOptions } from "./options.ts";
import { type PageFiles, type RenderPage } from "./page.ts";
import { ProgressBar } from "./progress.ts";
import { eachSlice } from "./slices.ts";
import { checkPiece, readSubject } from "./subject.ts";
import { findTake, fitToTake } from "./take.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** When this process last finished a file, in seconds from its start. Each slice of a wall is timed from then. */
let lastEnded = 0;

/** What a render reads. A job may also fix its film's id and its kind of graphics. */
interface RenderInputs extends PageFiles {
  readonly filmId?: string;
  readonly graphics?: GraphicsKind;
}

/** The manifest names each built file by a hash of its content, so any change to the code changes the id. */
function filmIdOf(page: RenderPage, settings: unknown[]): string {
  const build = readFileSync(join(STUDIO_ROOT, "manifest.json"), "utf8");
  return sha256(JSON.stringify([version, build, page.opened.identity, settings])).toString("hex", 0, 8);
}

/** `somscape render`. */
export async function render(input: string, flags: RenderOptions): Promise<void> {
  const format = chooseWriter(flags);
  for (const each of eachSlice(flags)) await renderWith(format, input, each);
}

/** Reads a command's input, and renders it with a writer that may also write some `others` beside its output. */
export async function renderWith(
  format: OutputWriter,
  input: string,
  flags: RenderOptions,
  others: readonly string[] = [],
): Promise<void> {
  const take = await findTake(input);
  const fitted = take ? await fitToTake(take, flags) : flags;
  const { contents: offered, place, piece } = await contentsFor(input, fitted.folder, { beside: true });
  const [subject, options] = await withSoundFeatures(await readSubject(input, fitted, take, piece), fitted);
  checkPiece(subject, offered);
  const named = Object.values(subject.settings).map(String);
  const contents = await withSourceSketches(offered, named, [".", place?.root ?? "."]);
  const paths = named.map((name) => contents.media.find(({ id }) => id === name)?.path ?? name);
  const inputs = [input, options.audio ?? "", ...paths];
  await makeFolder(dirname(options.output)).catch(cannotWrite(options.output));
  await checkOutputs(inputs, [
    options.output,
    ...others,
    ...new Set(inputs.flatMap((path) => frameLike(options.output, path) ?? [])),
  ]);
  await clearTemporaries(options.output);
  if (options.farmCommand && options.farm === undefined) throw new Error("--farm-command needs --farm.");
  const distributor = options.farm === undefined ? options.split && split : farm(options.farm);
  const importFolder = (folder: string, asCollection: boolean) =>
    standInFor(folder, { quiet: options.quiet, asCollection });
  await runRender(format, subject, options, distributor || undefined, { take, contents, importFolder });
}

/** Renders a subject, with progress shown, interruptions handled and every browser closed afterward. */
export async function runRender(
  format: OutputWriter,
  subject: RenderSubject,
  options: RenderOptions,
  distributor: Distributor | undefined,
  inputs: RenderInputs,
): Promise<void> {
  let wrote = options.output;
  const output = resolve(options.output);
  const progress = new ProgressBar(options.quiet ?? false);
  const stop = new AbortController();
  const interrupt = (): void => stop.abort(new Error("Interrupted."));
  const browsers = new Browsers(progress, stop.signal, inputs, options.browserFlag, inputs.graphics);
  const open = async (chosen = subject): Promise<RenderPage> => {
    const page = await browsers.open(chosen);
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
    // Only a page can tell how long a scene's clip is. The format gets that page as its first.
    const asks = format.flags.includes("seconds") && options.seconds === undefined;
    const early = asks && mayShowClip(subject, inputs.contents) ? [await open()] : [];
    const length = early[0]?.opened.clipSeconds;
    const made = await format.render({
      options: length ? fitToClip(length, options) : options,
      subject,
      contents: inputs.contents,
      output,
      progress,
      signal: stop.signal,
      fail: (reason) => stop.abort(reason),
      openPage: async (chosen) => (!chosen && early.pop()) || open(chosen),
      redrawing: (page, draw) => browsers.redrawing(page, draw),
      filmIdOf: (page, ...settings) => inputs.filmId ?? filmIdOf(page, [...settings, !!options.allowFlashes]),
      distributor: distributor && (async (...given) => void (wrote = await distributor(...given))),
    });
    progress.stop(`Wrote ${wrote}: ${made}, in ${describeSeconds(process.uptime() - lastEnded)}.`);
    lastEnded = process.uptime();
  } catch (error) {
    progress.stop();
    const { syscall, advice = "" } = error as NodeJS.ErrnoException & { advice?: string };
    const cause = syscall ? `Cannot write "${options.output}": ${describeFailure(error)}.` : messageOf(error);
    throw new Error(cause + advice, { cause: error });
  } finally {
    stop.abort();
    await browsers.close();
    for (const name of SIGNALS) process.off(name, interrupt);
  }
}
