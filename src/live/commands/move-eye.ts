import { clamp } from "../../math/scalar.ts";
import { eyeOf, eyeParams, eyeUnits, pointAt } from "../../sketch/eye.ts";
import type { Values } from "../../sketch/params/param.ts";
import type { View } from "../../sketch/view.ts";
import type { Pan } from "../link.ts";

/** A tenth of a pixel at the closest zoom, and still short in a URL. */
const round = (place: number): number => Number(place.toFixed(6));

/** The eye's values after a pan, given those before it. */
export function moveEye(view: View, values: Values, { from, to, zoom: factor, turn = 0 }: Pan): Values {
  const { min, max } = eyeParams["frame.zoom"];
  // The view on screen may be several gestures old.
  const before = eyeOf(view, values);
  const zoom = Number(clamp(before.zoom * factor, min, max).toPrecision(5));
  const degrees = Number(((Number(values["frame.turn"]) + turn) % 360).toFixed(2));
  const held = pointAt({ ...view, eye: before }, from);
  const center = pointAt({ ...view, eye: before }, { x: 0.5, y: 0.5 });
  const landed = pointAt({ ...view, eye: { ...before, zoom, turn: (degrees * Math.PI) / 180 } }, to);
  const origin = eyeUnits(view, zoom);
  const place = (axis: "x" | "y", side: number): number => {
    const away = (center[axis] + held[axis] - landed[axis] - origin[axis]) / origin.unit;
    // Zooming out keeps to the whole picture, and so ends on it.
    const room = factor < 1 ? (side / origin.unit / 2) * (1 - 1 / zoom) : 1;
    return round(0.5 + clamp(away, -room, room));
  };
  return {
    "frame.zoom": zoom,
    "frame.x": place("x", Math.max(view.visible.width, view.stage.width)),
    "frame.y": place("y", Math.max(view.visible.height, view.stage.height)),
    ...(turn !== 0 && { "frame.turn": degrees }),
  };
}
