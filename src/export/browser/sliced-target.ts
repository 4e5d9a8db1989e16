import type { Slice } from "../../render/shot.ts";
import { drawEdgeBlend, tileOf } from "../../render/slice.ts";
import type { DrawTarget } from "./frame-drawer.ts";

/** A target on which a whole frame is one slice of a wall, with its edges blended. */
export function slicedTarget(target: DrawTarget, slice?: Slice): DrawTarget {
  if (!slice) return target;
  const { canvas } = target;
  return {
    canvas,
    resize: (size) => target.resize(size),
    async draw(moment, { tile = { of: canvas, x: 0, y: 0 }, ...options }) {
      const { of, x, y } = tileOf(slice, tile.of);
      await target.draw(moment, { ...options, tile: { of, x: x + tile.x, y: y + tile.y } });
      const context = canvas.getContext("2d")!;
      context.save();
      context.setTransform(1, 0, 0, 1, -tile.x, -tile.y);
      Object.assign(context, { globalAlpha: 1, globalCompositeOperation: "source-atop" });
      drawEdgeBlend(context, slice, tile.of);
      context.restore();
    },
  };
}
