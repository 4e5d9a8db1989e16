import type { Field } from "../sketch/painter.ts";
import type { Cells } from "./geometry/cells.ts";

const SHADER = `
vec4 shade(vec2 p) {
  vec2 at = (p - origin) / pitch;
  float gap = mix(1.0, 0.8660254, hex);
  // The nearest center is in one of the two rows that the point lies between.
  vec2 rows = floor(at.y / gap) + vec2(0, 1);
  vec2 across = at.x - hex * 0.5 * mod(rows, 2.0), columns = round(across);
  vec2 a = vec2(across.x - columns.x, at.y - rows.x * gap), b = vec2(across.y - columns.y, at.y - rows.y * gap);
  bool first = dot(a, a) < dot(b, b);
  ivec2 node = first ? ivec2(columns.x, rows.x) : ivec2(columns.y, rows.y);
  if (any(lessThan(node, ivec2(0))) || any(greaterThanEqual(node, textureSize(tiles, 0)))) return vec4(0);
  vec4 tile = texelFetch(tiles, node, 0);

  // The distance to a square or a hexagon with rounded corners (Quilez).
  float size = tile.w * (0.5 - joint), corner = 0.2 * size, core = size - corner;
  vec2 q = abs(first ? a : b);
  vec2 k = vec2(0.5, -0.8660254), h = q - 2.0 * min(dot(k, q), 0.0) * k;
  h -= vec2(core, clamp(h.y, -0.57735 * core, 0.57735 * core));
  float square = length(max(q - core, 0.0)) + min(max(q.x, q.y) - core, 0.0);
  float outside = mix(square, length(h) * sign(h.x), hex) - corner;
  float edge = pixel / pitch;
  return vec4(tile.xyz, opacity * clamp(0.5 - outside / edge, 0.0, 1.0) * min(size / edge, 1.0));
}`;

/** A lattice of rounded tiles, for `paint.field`. Each is four numbers: an OKLab color and a size from 0 to 1. */
export function tileField(
  { width, height, topology, pitch, origin, bounds }: Cells,
  data: Float32Array,
  opacity = 1,
): Field {
  const hex = Number(topology === "hex");
  const joint = pitch < 8 ? 0 : 0.035;
  return {
    shader: SHADER,
    bounds,
    inputs: { tiles: { width, height, data }, origin: [origin.x, origin.y], pitch, hex, joint, opacity },
  };
}
