import type { Moment } from "../../sketch/run/moment.ts";
import { Surface } from "../../render/surface.ts";
import { pixelSize } from "../../sources/bounds.ts";
import { field } from "./fields.ts";

/** Twice the size at which it shows, so that fine lines keep their tone. */
const LONG_SIDE = 640;

/** Shows a moment as the form would frame it, until the signal aborts. */
export async function keepPreview(form: HTMLFormElement, moment: Moment, signal: AbortSignal): Promise<void> {
  const surface = await Surface.create({ width: 1, height: 1 });
  let drawing = Promise.resolve();
  let drawn = "";

  async function draw(): Promise<void> {
    const [width, height] = ["width", "height"].map((name) => field(form, name).valueAsNumber);
    if (signal.aborted || !(width > 0 && height > 0)) return;
    const size = pixelSize({ width, height }, LONG_SIDE);
    const { checked, disabled } = field(form, "transparent");
    const transparent = checked && !disabled;
    if (drawn === (drawn = JSON.stringify([size, transparent]))) return;
    surface.resize(size);
    // A plain sketch is run through its past a little at a time, so that closing the dialog stops it.
    await surface.draw(moment, { transparent, live: true });
    surface.canvas.removeAttribute("style");
    form.querySelector("figure")!.replaceChildren(surface.canvas);
    if (surface.plain.pace.ticks > 0) return;
    drawn = "";
    requestAnimationFrame(redraw);
  }
  // What stops a piece from being drawn is reported by the export itself.
  const redraw = (): void => void (drawing = drawing.then(draw).catch(() => {}));

  if (signal.aborted) return surface.dispose();
  for (const type of ["input", "change"]) form.addEventListener(type, redraw, { signal });
  signal.addEventListener("abort", () => void drawing.then(() => surface.dispose()));
  redraw();
}
