import type { NumberParam, Values } from "../../sketch/params/param.ts";
import type { Point } from "../../sketch/sketch.ts";
import { mixColors } from "../../math/color.ts";
import { clamp, lerp } from "../../math/scalar.ts";
import type { Bounds } from "../../sources/source.ts";
import type { Board } from "./board.ts";

/** A control drawn in the picture. The same list is given to `drawWidgets` and `pressWidgets`. */
export type Widget = { readonly bounds: Bounds; readonly label: string } & (
  | { readonly kind: "button" | "check"; readonly sets: Values; readonly on?: boolean }
  | { readonly kind: "swatch"; readonly sets: Values; readonly on?: boolean; readonly color: string }
  | { readonly kind: "slider"; readonly key: string; readonly range: NumberParam; readonly value: number }
);

const KNOB = 11;

/** Whether a point lies in a rectangle, or within `reach` of it to the left or right. */
export function within({ left, top, width, height }: Bounds, point?: Point, reach = 0): boolean {
  return (
    !!point &&
    point.x >= left - reach &&
    point.x <= left + width + reach &&
    point.y >= top &&
    point.y <= top + height
  );
}

/** What a click or a drag changes, if it is on a widget. */
export function pressWidgets(
  widgets: readonly Widget[],
  pointer: Point,
  dragging: boolean,
): Values | undefined {
  // A drag that overshoots a slider's end still sets it to that end.
  const widget = widgets.find(({ kind, bounds }) =>
    within(bounds, pointer, kind === "slider" && dragging ? 70 : 0),
  );
  if (widget?.kind !== "slider") return dragging ? undefined : widget?.sets;
  const { bounds, key, range } = widget;
  const value = lerp(
    range.min,
    range.max,
    clamp((pointer.x - bounds.left - KNOB) / (bounds.width - 2 * KNOB)),
  );
  return { [key]: range.kind === "int" ? Math.round(value) : Number(value.toPrecision(2)) };
}

/** Draws widgets, and lights the one under the pointer. */
export function drawWidgets(board: Board, widgets: readonly Widget[], pointer?: Point): void {
  const { ground, faint, muted, ink } = board.theme;
  for (const widget of widgets) {
    const { bounds, label } = widget;
    const { left, top, width, height } = bounds;
    const middle = { x: left + width / 2, y: top + height / 2 };
    const hovered = within(bounds, pointer);
    const plate = hovered ? mixColors(faint, ink, 0.16) : faint;

    if (widget.kind === "slider") {
      const { range, value } = widget;
      const knob = {
        x: left + KNOB + ((width - 2 * KNOB) * (value - range.min)) / (range.max - range.min),
        y: top + height - 20,
      };
      board.text(label, left, top + 22, { color: muted });
      board.text(String(Number(value.toPrecision(2))), left + width, top + 22, { align: "right" });
      board.box({ left, top: knob.y - 3, width, height: 6 }, { color: plate });
      board.box({ left, top: knob.y - 3, width: knob.x - left, height: 6 });
      board.circle(knob, hovered ? KNOB + 2 : KNOB);
    } else if (widget.kind === "swatch") {
      board.circle(middle, width / 2 - (hovered || widget.on ? 5 : 3), { color: widget.color });
      if (widget.on || hovered) board.circle(middle, width / 2, { line: 2, color: widget.on ? ink : muted });
    } else if (widget.kind === "check") {
      board.box({ left, top: middle.y - 12, width: 24, height: 24 }, { color: widget.on ? ink : plate }, 6);
      const tick = [
        [6, 0],
        [10.5, 5],
        [18, -5],
      ].map(([x, y]) => ({ x: left + x, y: middle.y + y }));
      if (widget.on) board.path(tick, { color: ground, line: 2.6 });
      board.text(label, left + 34, middle.y + 7, { size: 20, color: widget.on || hovered ? ink : muted });
    } else {
      board.box(bounds, { color: widget.on ? ink : plate });
      board.text(label, middle.x, middle.y + 7.5, {
        size: 21,
        color: widget.on ? ground : ink,
        align: "center",
      });
    }
  }
}
