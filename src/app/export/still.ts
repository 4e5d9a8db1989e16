import { toPng } from "../../capture/png.ts";
import { TICK_RATE } from "../../engine/clock.ts";
import { checkSize } from "../../engine/film/shot.ts";
import { download } from "../../control/dom.ts";
import { type Exporter, readPicture, withCamera } from "./task.ts";

/** The moment on screen as a PNG. */
export const exportStill: Exporter = async ({ run, form, stem, canceled, show }) => {
  const shot = { ...readPicture(form), fps: TICK_RATE, frames: 1, transparent: form.has("transparent") };
  checkSize(shot, "A still", { multiple: 1 });
  show(0, "Drawing");
  const png = await withCamera(run, shot, async (camera) => toPng(await camera(0)));
  if (canceled.aborted) return undefined;
  download(png, `${stem}.png`);
  return `Saved ${stem}.png.`;
};
