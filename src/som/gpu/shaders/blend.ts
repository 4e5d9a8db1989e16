// Blend. A node that is pulled by n rows, each counted by its h, goes 1 − exp(−rate · n) of the way to their mean. That
// is where n small online steps would take it, and at an infinite rate it is a batch epoch.

import { d, std, tgpu, type TgpuComputeFn } from "typegpu";
import { floats, Shape, SQUARE, Update } from "./layouts.ts";

export const blendLayout = tgpu.bindGroupLayout({
  shape: { uniform: Shape },
  update: { uniform: Update },
  first: { uniform: d.u32 },
  down: { storage: floats },
  lines: { storage: floats },
  weights: { storage: floats, access: "mutable" },
});

/** Gathers the blurred lines down each column, and moves the nodes. */
export function blend(dimensions: number): TgpuComputeFn {
  const Row = d.arrayOf(d.f32, dimensions);
  const each = std.range(dimensions);
  return tgpu.computeFn({ in: { id: d.builtin.globalInvocationId }, workgroupSize: [SQUARE, SQUARE] })(
    ({ id }) => {
      "use gpu";
      const line = blendLayout.$.first + id.y;
      const size = blendLayout.$.shape.size;
      const update = blendLayout.$.update;
      if (id.x >= size.x || line >= size.y) return;
      const band = line * (update.taps.y + 2) + 1;
      const sum = Row();
      let count = d.f32(0);
      let y = d.u32(blendLayout.$.down[band]);
      for (let tap = d.u32(1); tap <= update.taps.y; tap++) {
        const at = (y * size.x + id.x) * (dimensions + 1);
        const h = blendLayout.$.down[band + tap];
        count += h * blendLayout.$.lines[at + dimensions];
        for (const k of tgpu.unroll(each)) sum[k] += h * blendLayout.$.lines[at + k];
        y++;
        if (y === update.cells.y) y = 0;
      }
      if (count === 0) return;
      const share = 1 - std.exp(-std.min(update.rate * count, 80));
      const node = (line * size.x + id.x) * dimensions;
      for (const k of tgpu.unroll(each)) {
        const mean = update.low + sum[k] / count / update.scale;
        blendLayout.$.weights[node + k] += share * (mean - blendLayout.$.weights[node + k]);
      }
    },
  );
}
