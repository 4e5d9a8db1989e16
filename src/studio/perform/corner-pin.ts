import { cornersOf, isPinned, withCorners } from "../../live/output/params.ts";
import { clamp } from "../../math/scalar.ts";
import { button, element } from "../dom.ts";
import { drawing } from "../icons.ts";
import type { Spot } from "../../live/link.ts";
import type { OutputSettings } from "../../live/output/settings.ts";

const NAMES = ["Top left", "Top right", "Bottom right", "Bottom left"];
const ARROWS: Readonly<Record<string, Spot>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/**
 * The four-corner pin: drag a corner, or move it a pixel at a time with the arrows. `chosen` gives the slice that it
 * pins, or 0 for the output window. Call `show` when that changes.
 */
export function createCornerPin(
  settings: OutputSettings,
  chosen = (): number => 0,
): { pad: HTMLElement; show(): void } {
  const cornersNow = (): Spot[] => cornersOf(settings.values, chosen());
  function move(corner: number, { x, y }: Spot): void {
    try {
      settings.set(
        withCorners(settings.values, chosen(), cornersNow().with(corner, { x: clamp(x), y: clamp(y) })),
      );
    } catch {
      // The corner stops short of folding the picture over.
    }
  }

  const outline = drawing("0 0 1 1", "outline");
  outline.setAttribute("preserveAspectRatio", "none");
  const handles = NAMES.map((name, corner) => {
    const label = `${name} corner`;
    const handle = element("div", {
      class: "handle",
      tabindex: "0",
      role: "button",
      "aria-label": label,
      title: `${label}: drag it, or use the arrows`,
    });
    handle.addEventListener("pointerdown", ({ pointerId }) => handle.setPointerCapture(pointerId));
    handle.addEventListener("pointermove", ({ pointerId, x, y }) => {
      const { left, top, width, height } = pad.getBoundingClientRect();
      if (handle.hasPointerCapture(pointerId)) move(corner, { x: (x - left) / width, y: (y - top) / height });
    });
    handle.addEventListener("keydown", (event) => {
      const way = ARROWS[event.key];
      if (!way) return;
      event.preventDefault();
      const [{ x, y }, { width, height }, pixels] = [
        cornersNow()[corner],
        settings.size,
        event.shiftKey ? 10 : 1,
      ];
      move(corner, { x: x + (pixels * way.x) / width, y: y + (pixels * way.y) / height });
    });
    return handle;
  });
  const reset = button(() => settings.set(withCorners(settings.values, chosen())), {}, "Unpin");
  const pad = element("div", { class: "pad" }, outline, element("span", {}, "Corner pin"), reset, ...handles);
  function show(): void {
    const [{ size, values }, corners] = [settings, cornersNow()];
    pad.style.aspectRatio = String(clamp(size.width / size.height, 1, 3));
    outline.firstElementChild!.setAttribute("d", `M${corners.map(({ x, y }) => `${x} ${y}`).join("L")}z`);
    corners.forEach(({ x, y }, i) =>
      Object.assign(handles[i].style, { left: `${100 * x}%`, top: `${100 * y}%` }),
    );
    reset.hidden = !isPinned(values, chosen());
  }
  settings.watch(show);
  return { pad, show };
}
