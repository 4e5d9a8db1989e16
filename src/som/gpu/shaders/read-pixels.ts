import { d, std, tgpu, type TgpuComputeFn } from "typegpu";
import { LINEAR, TO_CONES, TO_LAB } from "../../../math/color.ts";
import { NUDGE } from "../../pixels.ts";
import { floats, SQUARE } from "./layouts.ts";

/** A `Pixels` without its picture. */
export const PixelGrid = d.struct({ size: d.vec2u, crop: d.vec4f, place: d.vec4f });

export const pixelsLayout = tgpu.bindGroupLayout({
  grid: { uniform: PixelGrid },
  picture: { texture: d.texture2d(d.f32) },
  rows: { storage: floats, access: "mutable" },
});

const light = tgpu.const(d.arrayOf(d.f32, 256), [...LINEAR]);
const [toCones, toLab] = [TO_CONES, TO_LAB].map((rows) =>
  tgpu.const(d.mat3x3f, d.mat3x3f(...(rows as unknown as Parameters<typeof d.mat3x3f>))),
);

/** Turns a grid of pixels into rows on the GPU, since the CPU could not convert a frame in time. */
export function readPixels(dimensions: number): TgpuComputeFn {
  return tgpu.computeFn({ in: { id: d.builtin.globalInvocationId }, workgroupSize: [SQUARE, SQUARE] })(
    ({ id }) => {
      "use gpu";
      const grid = pixelsLayout.$.grid;
      if (id.x >= grid.size.x || id.y >= grid.size.y) return;
      const uv = d.vec2f(id.xy).add(0.5).div(d.vec2f(grid.size));
      const size = std.textureDimensions(pixelsLayout.$.picture);
      const within = grid.crop.xy.add(uv.mul(grid.crop.zw)).mul(d.vec2f(size));
      const at = std.min(d.vec2u(within.add(NUDGE)), size.sub(1));
      const levels = d.vec3u(std.round(std.textureLoad(pixelsLayout.$.picture, at, 0).xyz.mul(255)));
      const rgb = d.vec3f(light.$[levels.x], light.$[levels.y], light.$[levels.z]);
      const cones = std.pow(std.max(std.mul(rgb, toCones.$), d.vec3f(1e-30)), d.vec3f(1 / 3));
      const lab = std.mul(cones, toLab.$);
      const end = (id.y * grid.size.x + id.x + 1) * dimensions;
      if (dimensions === 5) {
        pixelsLayout.$.rows[end - 5] = grid.place.x + uv.x * grid.place.z;
        pixelsLayout.$.rows[end - 4] = grid.place.y + uv.y * grid.place.w;
      }
      pixelsLayout.$.rows[end - 3] = lab.x;
      pixelsLayout.$.rows[end - 2] = lab.y;
      pixelsLayout.$.rows[end - 1] = lab.z;
    },
  );
}
