import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { writeWhole } from "../../server/output.ts";
import { pixelSize } from "../../sources/bounds.ts";
import { readPrint } from "../paper.ts";
import type { RenderOptions } from "./options.ts";
import { saveStill } from "./outputs/still.ts";
import type { RenderContext } from "./render-context.ts";
import { renderWith } from "./render.ts";
import { NO_CAMERA } from "./subject.ts";

/** The flags of `somscape vary`. Its output is a folder. */
interface VaryOptions extends RenderOptions {
  readonly count: number;
  readonly stray: number;
  readonly lock?: readonly string[];
}

/** The long side of a tile on the contact sheet. */
const TILE_SIDE = 480;

async function writeSeries(context: RenderContext, options: VaryOptions, paths: string[]): Promise<string> {
  const {
    count,
    stray,
    lock: locks = [],
    at,
    size = "1920x1080",
    dpi,
    bleed,
    supersample,
    embedSource,
  } = options;
  const { subject, progress, output } = context;
  if (subject.take)
    throw new Error("A take has no variations. Save a scene of it in the studio, and vary that.");
  const print = readPrint({ size, dpi, bleed });
  // A scene that was saved part way is varied around that moment.
  const page = await context.openPage({ ...subject, carryOn: at === undefined });
  if (page.opened.live) throw new Error(NO_CAMERA);
  progress.start(1);
  const request = { count, stray, locks, at, size: pixelSize(print, TILE_SIDE) };
  const { scenes, sheet } = await context.redrawing(page, () => page.call("vary", request));
  await writeWhole(output, (temporary) => writeFile(temporary, sheet));
  let made = "";
  for (const [i, scene] of scenes.entries()) {
    progress.counted("printing", i, scenes.length);
    made = await saveStill(
      context,
      page,
      paths[i],
      { print, embedSource, shot: { at: 0, fps: 30, supersample } },
      scene,
    );
  }
  if (scenes.length < count)
    progress.warn(
      `Only ${scenes.length} of ${count} are neither blank nor near copies. Raise --stray, or lock less.`,
    );
  return `a contact sheet of the ${scenes.length} prints beside it, each ${made}`;
}

/** `somscape vary`. */
export async function vary(input: string, options: VaryOptions): Promise<void> {
  const paths = Array.from({ length: options.count }, (_, i) => join(options.output, `${i + 1}.png`));
  const writer = { flags: [], render: (context: RenderContext) => writeSeries(context, options, paths) };
  await renderWith(writer, input, { ...options, output: join(options.output, "sheet.png") }, paths);
}
