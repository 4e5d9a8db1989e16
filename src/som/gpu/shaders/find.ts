// Find BMUs. A coarse look and a descent give a good node; the tree of boxes, walked outward from that node, then
// makes it the best, unless the budget runs out first.

import { d, std, tgpu, type TgpuComputeFn } from "typegpu";
import { floats, LEAF, LINE, Search, Shape, words } from "./layouts.ts";

/** The descent looks at the eight nodes a stride away, and halves the stride when none is better. */
const MOST_LOOKS = 24;

export const findLayout = tgpu.bindGroupLayout({
  shape: { uniform: Shape },
  search: { uniform: Search },
  weights: { storage: floats },
  boxes: { storage: floats },
  rows: { storage: floats },
  winners: { storage: words, access: "mutable" },
  /** Whether the budget ran out: for any row, and then for each. */
  unsure: { storage: words, access: "mutable" },
});

/** Every second bit of a number, closed up: one coordinate of a place in Morton order. */
function evenBits(code: number): number {
  "use gpu";
  let bits = code & 0x55555555;
  bits = (bits | (bits >>> 1)) & 0x33333333;
  bits = (bits | (bits >>> 2)) & 0x0f0f0f0f;
  bits = (bits | (bits >>> 4)) & 0x00ff00ff;
  return (bits | (bits >>> 8)) & 0xffff;
}

/** Writes each row's BMU. */
export function find(dimensions: number): TgpuComputeFn {
  const each = std.range(dimensions);
  const row = tgpu.privateVar(d.arrayOf(d.f32, dimensions));
  const least = tgpu.privateVar(d.f32, 3e38);
  const best = tgpu.privateVar(d.u32);

  const offer = tgpu.fn([d.u32, d.u32])((x, y) => {
    "use gpu";
    const node = y * findLayout.$.shape.size.x + x;
    let distance = d.f32(0);
    for (const k of tgpu.unroll(each)) {
      const gap = row.$[k] - findLayout.$.weights[node * dimensions + k];
      distance += gap * gap;
    }
    if (distance < least.$ || (distance === least.$ && node < best.$)) {
      least.$ = distance;
      best.$ = node;
    }
  });

  const mayHoldBetter = tgpu.fn(
    [d.u32],
    d.bool,
  )((box) => {
    "use gpu";
    let distance = d.f32(0);
    for (const k of tgpu.unroll(each)) {
      const low = findLayout.$.boxes[box * 2 * dimensions + k];
      const high = findLayout.$.boxes[box * 2 * dimensions + dimensions + k];
      const gap = row.$[k] - std.clamp(row.$[k], low, high);
      distance += gap * gap;
    }
    return distance <= least.$;
  });

  const placeOfBest = tgpu.fn(
    [],
    d.vec2u,
  )(() => {
    "use gpu";
    const width = findLayout.$.shape.size.x;
    return d.vec2u(best.$ % width, std.intdiv(best.$, width));
  });

  const descend = tgpu.fn([])(() => {
    "use gpu";
    const size = findLayout.$.shape.size;
    let stride = findLayout.$.search.stride;
    for (let y = std.min(stride, size.y) >>> 1; y < size.y; y += stride) {
      for (let x = std.min(stride, size.x) >>> 1; x < size.x; x += stride) offer(x, y);
    }
    stride >>>= 1;
    for (let looks = 0; stride > 0 && looks < MOST_LOOKS; looks++) {
      const before = best.$;
      const from = placeOfBest();
      for (let y = from.y - std.min(from.y, stride); y <= std.min(from.y + stride, size.y - 1); y += stride) {
        for (
          let x = from.x - std.min(from.x, stride);
          x <= std.min(from.x + stride, size.x - 1);
          x += stride
        ) {
          offer(x, y);
        }
      }
      if (best.$ === before) stride >>>= 1;
    }
  });

  /** It returns whether it got to the end. */
  const walk = tgpu.fn(
    [],
    d.bool,
  )(() => {
    "use gpu";
    const size = findLayout.$.shape.size;
    const from = placeOfBest();
    const home = d.vec2u(std.intdiv(from.x, LEAF), std.intdiv(from.y, LEAF));
    const end = d.u32(1) << (2 * findLayout.$.shape.top);
    // Leaves go by in Morton order, mirrored so that the starting leaf is first: no stack is needed.
    let code = d.u32(0);
    let level = d.u32(0);
    let left = findLayout.$.search.budget;
    while (code < end && left > 0) {
      const x = (evenBits(code) ^ home.x) >>> level;
      const y = (evenBits(code >>> 1) ^ home.y) >>> level;
      const boxes = findLayout.$.shape.levels[level];
      if (x < boxes.x && y < boxes.y) {
        left--;
        if (mayHoldBetter(boxes.z + y * boxes.x + x)) {
          if (level > 0) {
            level--;
            continue;
          }
          for (let v = y * LEAF; v < std.min(y * LEAF + LEAF, size.y); v++) {
            for (let u = x * LEAF; u < std.min(x * LEAF + LEAF, size.x); u++) offer(u, v);
          }
        }
      }
      code += d.u32(1) << (2 * level);
      level = std.countTrailingZeros(code) >>> 1;
    }
    return code >= end;
  });

  return tgpu.computeFn({ in: { id: d.builtin.globalInvocationId }, workgroupSize: [LINE] })(({ id }) => {
    "use gpu";
    if (id.x >= findLayout.$.search.count) return;
    const index = findLayout.$.search.first + id.x;
    if (findLayout.$.search.again === 1 && findLayout.$.unsure[index + 1] === 0) return;
    for (const k of tgpu.unroll(each)) row.$[k] = findLayout.$.rows[index * dimensions + k];
    descend();
    const sure = walk();
    if (findLayout.$.search.budget > 0) {
      findLayout.$.unsure[index + 1] = d.u32(!sure);
      if (!sure) findLayout.$.unsure[0] = 1;
    }
    findLayout.$.winners[index] = best.$;
  });
}
