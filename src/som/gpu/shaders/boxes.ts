// A tree of bounding boxes over the weights, for `find` to skip most of the lattice by. A box is each dimension's
// least weight and then each one's greatest.

import { d, std, tgpu, type TgpuComputeFn } from "typegpu";
import { floats, LEAF, Shape, SQUARE } from "./layouts.ts";

const HUGE = 3e38;

export const boxesLayout = tgpu.bindGroupLayout({
  shape: { uniform: Shape },
  level: { uniform: d.u32 },
  weights: { storage: floats },
  boxes: { storage: floats, access: "mutable" },
});

/** Fits one level's boxes around the nodes or the boxes under them. */
export function fitBoxes(dimensions: number): TgpuComputeFn {
  const Row = d.arrayOf(d.f32, dimensions);
  const each = std.range(dimensions);
  return tgpu.computeFn({ in: { id: d.builtin.globalInvocationId }, workgroupSize: [SQUARE, SQUARE] })(
    ({ id }) => {
      "use gpu";
      const own = boxesLayout.$.shape.levels[boxesLayout.$.level];
      if (id.x >= own.x || id.y >= own.y) return;
      const low = Row();
      const high = Row();
      for (const k of tgpu.unroll(each)) {
        low[k] = HUGE;
        high[k] = -HUGE;
      }
      if (boxesLayout.$.level === 0) {
        const size = boxesLayout.$.shape.size;
        for (let y = id.y * LEAF; y < std.min(id.y * LEAF + LEAF, size.y); y++) {
          for (let x = id.x * LEAF; x < std.min(id.x * LEAF + LEAF, size.x); x++) {
            for (const k of tgpu.unroll(each)) {
              const weight = boxesLayout.$.weights[(y * size.x + x) * dimensions + k];
              low[k] = std.min(low[k], weight);
              high[k] = std.max(high[k], weight);
            }
          }
        }
      } else {
        const under = boxesLayout.$.shape.levels[boxesLayout.$.level - 1];
        for (let y = id.y * 2; y < std.min(id.y * 2 + 2, under.y); y++) {
          for (let x = id.x * 2; x < std.min(id.x * 2 + 2, under.x); x++) {
            const child = (under.z + y * under.x + x) * 2 * dimensions;
            for (const k of tgpu.unroll(each)) {
              low[k] = std.min(low[k], boxesLayout.$.boxes[child + k]);
              high[k] = std.max(high[k], boxesLayout.$.boxes[child + dimensions + k]);
            }
          }
        }
      }
      const box = (own.z + id.y * own.x + id.x) * 2 * dimensions;
      for (const k of tgpu.unroll(each)) {
        boxesLayout.$.boxes[box + k] = low[k];
        boxesLayout.$.boxes[box + dimensions + k] = high[k];
      }
    },
  );
}
