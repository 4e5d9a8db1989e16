import { buffer } from "node:stream/consumers";
import { readPage, readPrint } from "../../paper.ts";
import type { PageApi, PngStill } from "../../protocol.ts";
import { readFps } from "../../../render/shot.ts";
import type { Plot } from "../../../render/svg/drawing.ts";
import { withFile, writeWhole } from "../../../server/output.ts";
import type { OutputWriter, RenderContext } from "../render-context.ts";
import type { RenderPage } from "../page.ts";
import { readSlice, SLICE_FLAGS } from "../slices.ts";
import { NO_CAMERA } from "../subject.ts";

/** Writes the moment at `--at`, or else a scene's saved moment, or else the piece once it has formed. */
async function renderStill(context: RenderContext, format: PngStill | Plot): Promise<string> {
  const { at, fps: rate = "30", supersample, blur, transparent } = context.options;
  const [fps, slice] = [readFps(rate), readSlice(context.options)];
  const page = await context.openPage({
    ...context.subject,
    carryOn: context.subject.carryOn || at === undefined,
  });
  const shot = { at: at ?? page.opened.stillAt, fps, supersample, blur, transparent, slice };
  // A scene's saved moment holds a map that the camera has already trained.
  if (page.opened.live && !(shot.at === 0 && at === undefined)) throw new Error(NO_CAMERA);
  context.progress.start(1);
  return saveStill(context, page, context.output, { ...format, shot });
}

/** Writes a page's still to a file, and describes it. */
export async function saveStill(
  context: RenderContext,
  page: RenderPage,
  output: string,
  ...still: Parameters<PageApi["still"]>
): Promise<string> {
  let made = "";
  const draw = (path: string): Promise<void> =>
    withFile(path, async (write) => {
      page.onWrite(async (body, position) => write(await buffer(body), position));
      made = await page.call("still", ...still);
    });
  await context.redrawing(page, () => writeWhole(output, draw));
  return made;
}

/** One moment as a PNG of any size, which carries its scene. */
export const pngStill: OutputWriter = {
  flags: [
    "size",
    "dpi",
    "bleed",
    "at",
    "fps",
    "supersample",
    "blur",
    "transparent",
    "embedSource",
    ...SLICE_FLAGS,
  ],
  render(context) {
    const { size = "1920x1080", dpi, bleed, embedSource } = context.options;
    return renderStill(context, { print: readPrint({ size, dpi, bleed }), embedSource });
  },
};

/** One moment as an SVG, for a plotter or a vector editor. */
export const svgStill: OutputWriter = {
  flags: ["size", "dpi", "at", "pens", "nib", "transparent"],
  render(context) {
    const { size = "A3-landscape", dpi, pens, nib } = context.options;
    return renderStill(context, { page: readPage({ size, dpi }), pens, nib });
  },
};
