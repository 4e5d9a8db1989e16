import type { LatticeMarks } from "../../sketch/painter.ts";
import { COVER } from "./programs.ts";
import { PIXEL_LIBRARY } from "./shader-library.ts";

/** A dot is drawn at most this many pixels wide, which every WebGL 2 device in use can do. */
export const WIDEST_DOT = 256;

/** A vertex shader and a fragment shader. */
type ShaderStages = readonly [vertex: string, fragment: string];

/** What is added to the float target: sRGB, times an opacity that only solid marks keep below 1. */
const deposit = (solid: boolean): string => `
vec4 _deposit(vec4 color) {
  return vec4(toRgb(color.xyz), 1) * clamp(color.w, 0.0, ${solid ? "1.0" : "64.0"});
}`;

/** One triangle strip a row of cells. */
const cells = (library: string, { place, shader, blend }: LatticeMarks): ShaderStages => [
  `${library}
uniform vec2 _size;
out vec2 _uv, _place;
centroid out vec2 _inside;
centroid out vec3 across, down;

#line 1
${place}

void main() {
  _inside = _uv = vec2(gl_VertexID >> 1, gl_InstanceID + (gl_VertexID & 1)) / _size;
  vec3 here = place(_uv);
  vec2 aside = (0.5 - step(1.0, _uv)) / _size;
  across = (place(_uv + vec2(aside.x, 0)) - here) / aside.x;
  down = (place(_uv + vec2(0, aside.y)) - here) / aside.y;
  _place = here.xy;
  gl_Position = vec4(_turn * here.xy * _toClip.xy + _toClip.zw, clamp(-here.z, -1.0, 1.0), 1);
}`,
  `${library}${PIXEL_LIBRARY}${deposit(!blend)}
uniform vec2 _size;
in vec2 _uv, _place;
centroid in vec2 _inside;
centroid in vec3 across, down;
out vec4 _result;

#line 1
${shader}

void main() {
  // A pixel's center may lie far outside a cell that is seen edge on.
  _result = _deposit(shade(clamp(_uv, _inside - 2.0 / _size, _inside + 2.0 / _size), _place));
}`,
];

/** GLSL that works out dot number `i`: its ink, and its spot, which is its center in pixels and the gap between its knots. */
const shadeDot = (
  library: string,
  { place, shader, blend }: LatticeMarks,
): string => `${library}${deposit(!blend)}
uniform vec2 _size;

#line 1
${place}
#line 1
${shader}

vec2 _shadeDot(int i, out vec4 ink, out vec3 spot) {
  vec2 uv = (vec2(i % int(_size.x), i / int(_size.x)) + 0.5) / _size;
  vec3 here = place(uv);
  float wide = here.z / pixel;
  vec2 clip = _turn * here.xy * _toClip.xy + _toClip.zw;
  ink = _deposit(shade(uv, here.xy)) * clamp(wide * abs(wide), 0.0, 1.0);
  spot = vec3((clip + 1.0) / (abs(_toClip.xy) * pixel), clamp(wide, 1.0, ${WIDEST_DOT}.0 / 3.0));
  return clip;
}`;

/**
 * One point a dot. Its ink is spread by a quadratic B-spline along each axis, whose copies sum to a constant when they
 * are one knot apart: so a dot's ink is the same wherever it falls among the pixels, and a grid of them is even.
 */
const dots = (library: string, marks: LatticeMarks): ShaderStages => [
  `${shadeDot(library, marks)}
uniform vec2 _shrink;
out vec4 _ink;
out vec3 _spot;

void main() {
  vec2 clip = _shadeDot(gl_VertexID, _ink, _spot);
  gl_PointSize = 3.0 * _spot.z;
  gl_Position = vec4(clip * _shrink, _ink.a > 0.0 ? 0.0 : 2.0, 1);
}`,
  `
in vec4 _ink;
in vec3 _spot;
out vec4 _result;

void main() {
  vec2 away = abs(gl_FragCoord.xy - _spot.xy) / _spot.z;
  vec2 outer = max(1.5 - away, 0.0), inner = max(0.5 - away, 0.0);
  vec2 share = 0.5 * outer * outer - 1.5 * inner * inner;
  _result = _ink * (share.x * share.y);
}`,
];

/** One pixel a dot, in two targets, for splat.ts. `_batch` is the first dot's number, and the targets' width. */
const splats = (library: string, marks: LatticeMarks): ShaderStages => [
  COVER,
  `precision highp int;
${shadeDot(library, marks)}
uniform ivec2 _batch;
layout(location = 0) out vec4 _ink;
layout(location = 1) out vec4 _spot;

void main() {
  vec3 spot;
  _shadeDot(_batch.x + int(gl_FragCoord.y) * _batch.y + int(gl_FragCoord.x), _ink, spot);
  _spot = vec4(spot, 0);
}`,
];

/** The shaders for each way of drawing a lattice, given the library that goes before a sketch's GLSL. */
export const LATTICE_SHADERS = { cells, dots, splats };
