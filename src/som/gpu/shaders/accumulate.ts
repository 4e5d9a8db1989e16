// Accumulate. WebGPU can only add whole numbers atomically, and their sum does not depend on the order of the rows,
// so one device always gives the same result. A cell holds two words for each dimension's sum, then the rows' count.

import { d, std, tgpu, type TgpuComputeFn } from "typegpu";
import { floats, LINE, Shape, Update, words } from "./layouts.ts";

export const accumulateLayout = tgpu.bindGroupLayout({
  shape: { uniform: Shape },
  first: { uniform: d.u32 },
  update: { uniform: Update },
  across: { storage: floats },
  down: { storage: floats },
  rows: { storage: floats },
  winners: { storage: words },
  sums: { storage: d.arrayOf(d.atomic(d.u32)), access: "mutable" },
});

/** Adds each row to the cell that its BMU stands in. */
export function accumulate(dimensions: number): TgpuComputeFn {
  const each = std.range(dimensions);
  return tgpu.computeFn({ in: { id: d.builtin.globalInvocationId }, workgroupSize: [LINE] })(({ id }) => {
    "use gpu";
    const index = accumulateLayout.$.first + id.x;
    if (index >= accumulateLayout.$.update.count) return;
    const size = accumulateLayout.$.shape.size;
    const update = accumulateLayout.$.update;
    const node = accumulateLayout.$.winners[index];
    const x = d.u32(accumulateLayout.$.across[(node % size.x) * (update.taps.x + 2)]);
    const y = d.u32(accumulateLayout.$.down[std.intdiv(node, size.x) * (update.taps.y + 2)]);
    const cell = (y * update.cells.x + x) * (2 * dimensions + 1);
    for (const k of tgpu.unroll(each)) {
      const whole = d.u32(
        std.round((accumulateLayout.$.rows[index * dimensions + k] - update.low) * update.scale),
      );
      const before = std.atomicAdd(accumulateLayout.$.sums[cell + 2 * k], whole);
      if (before + whole < before) std.atomicAdd(accumulateLayout.$.sums[cell + 2 * k + 1], 1);
    }
    std.atomicAdd(accumulateLayout.$.sums[cell + 2 * dimensions], 1);
  });
}
