// Blur, along the lattice's rows. `blend` does the columns as it goes, which saves a trip through memory.

import { d, std, tgpu, type TgpuComputeFn } from "typegpu";
import { floats, Shape, SQUARE, Update, words } from "./layouts.ts";

const WORD = 0x1_0000_0000;

export const blurLayout = tgpu.bindGroupLayout({
  shape: { uniform: Shape },
  update: { uniform: Update },
  first: { uniform: d.u32 },
  across: { storage: floats },
  sums: { storage: words },
  lines: { storage: floats, access: "mutable" },
});

/** Spreads each row of cells over a line of the lattice's full width: the sums, then the count. */
export function blur(dimensions: number): TgpuComputeFn {
  const Row = d.arrayOf(d.f32, dimensions);
  const each = std.range(dimensions);
  return tgpu.computeFn({ in: { id: d.builtin.globalInvocationId }, workgroupSize: [SQUARE, SQUARE] })(
    ({ id }) => {
      "use gpu";
      const line = blurLayout.$.first + id.y;
      const width = blurLayout.$.shape.size.x;
      const update = blurLayout.$.update;
      if (id.x >= width || line >= update.cells.y) return;
      const band = id.x * (update.taps.x + 2) + 1;
      const sum = Row();
      let count = d.f32(0);
      let x = d.u32(blurLayout.$.across[band]);
      for (let tap = d.u32(1); tap <= update.taps.x; tap++) {
        const cell = (line * update.cells.x + x) * (2 * dimensions + 1);
        const rows = blurLayout.$.sums[cell + 2 * dimensions];
        if (rows > 0) {
          const h = blurLayout.$.across[band + tap];
          count += h * d.f32(rows);
          for (const k of tgpu.unroll(each)) {
            sum[k] +=
              h *
              (d.f32(blurLayout.$.sums[cell + 2 * k]) +
                d.f32(WORD) * d.f32(blurLayout.$.sums[cell + 2 * k + 1]));
          }
        }
        x++;
        if (x === update.cells.x) x = 0;
      }
      const at = (line * width + id.x) * (dimensions + 1);
      for (const k of tgpu.unroll(each)) blurLayout.$.lines[at + k] = sum[k];
      blurLayout.$.lines[at + dimensions] = count;
    },
  );
}
