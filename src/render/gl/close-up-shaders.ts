import { DITHER, PIXEL_LIBRARY } from "./shader-library.ts";

/** How far from a line's spine its shader may draw, in radii. */
const REACH = "1.6";

const FINISH = `${DITHER}
uniform float _share;
out vec4 _result;

/** Fades from the plain mark to its close-up. */
vec4 _finish(vec4 plain, vec4 own) {
  vec4 close = vec4(toRgb(own.xyz) + _dither(), 1) * clamp(own.w, 0.0, 1.0);
  return mix(vec4(plain.rgb, 1) * plain.a, close, _share);
}`;

/**
 * One quad for each piece of a line. Each pixel finds its own distance from the spine and its depth on a round thread,
 * so bends stay round however tight they are, and threads that meet cut into one another along curves.
 */
export const lineShaders = (library: string, shader: string): [string, string] => [
  `
uniform vec4 _toClip;
uniform mat2 _turn;
uniform float pixel;
layout(location = 0) in vec4 placeA;
layout(location = 1) in vec4 colorA;
layout(location = 2) in vec4 moreA;
layout(location = 3) in vec4 placeB;
layout(location = 4) in vec4 colorB;
layout(location = 5) in vec4 moreB;
out vec4 _color, _local, _piece;
out vec3 _widths;
out vec2 _place;

void main() {
  vec2 chord = placeB.xy - placeA.xy;
  float span = max(length(chord), 1e-9), reach = ${REACH} * max(placeA.w, placeB.w) / 2.0 + pixel;
  vec2 forward = chord / span;
  float x = (gl_VertexID & 1) == 0 ? -moreA.y * reach - pixel : span + moreB.y * reach + pixel;
  float y = gl_VertexID < 2 ? -reach : reach, t = x / span;
  _place = placeA.xy + x * forward + y * vec2(-forward.y, forward.x);
  // A very short piece in a tight bend reaches far past its ends, where its colors would run wild.
  float near = clamp(t, -1.0, 2.0);
  _color = mix(colorA, colorB, near);
  _local = vec4(x, y, mix(placeA.z, placeB.z, near), mix(moreA.x, moreB.x, near));
  _piece = vec4(forward, span, span / max(abs(moreB.x - moreA.x), 1e-9));
  _widths = vec3(placeA.w, placeB.w, t);
  gl_Position = vec4(_turn * _place * _toClip.xy + _toClip.zw, moreA.z > 0.0 ? 0.0 : 2.0, 1);
}`,
  `${library}${PIXEL_LIBRARY}${FINISH}
uniform float _round;
uniform bool _deep, _shading;
in vec4 _color, _local, _piece;
in vec3 _widths;
in vec2 _place;
float radius, stride;
vec2 p, across;

#line 1
${shader}

void main() {
  float wide = mix(_widths.x, _widths.y, clamp(_widths.z, 0.0, 1.0));
  vec2 away = vec2(_local.x - clamp(_local.x, 0.0, _piece.z), _local.y);
  radius = max(wide, pixel) / 2.0;
  float q = length(away) / radius, edge = 1.0 + 0.5 * pixel / radius;
  if (wide <= 0.0 || q > ${REACH} * edge) discard;
  // What lies outside a thread's body is behind every body. Without depths, the nearest spine wins.
  float body = _local.z - 0.6 * radius * sqrt(max(1.0 - q * q, 0.0));
  gl_FragDepth = !_deep ? q / 4.0 : q > edge ? 0.99 + 0.002 * q : body;
  _result = vec4(0);
  if (!_shading) return;
  p = _place;
  across = vec2(-_piece.y, _piece.x);
  stride = _piece.w;
  vec3 plain = min(toRgb(_color.xyz) * (1.0 + _round * (0.16 - 0.85 * q * q / (edge * edge))), 1.0);
  vec4 own = shade(vec2(_local.w, away.y < 0.0 ? -q : q), _color.xyz);
  _result = _finish(vec4(plain, clamp((edge - q) * radius / pixel, 0.0, 1.0)), own);
  _result *= clamp(_color.w, 0.0, 1.0) * min(wide / pixel, 1.0);
}`,
];

/** Stands in for a line's close-up in the round that lays down depths. */
export const NO_SHADING = "vec4 shade(vec2 q, vec3 lab) { return vec4(0); }";

export const meshShaders = (library: string, shader: string): [string, string] => [
  `
uniform vec4 _toClip;
uniform mat2 _turn;
layout(location = 0) in vec4 place;
layout(location = 1) in vec4 color;
layout(location = 2) in vec4 more;
out vec4 _color, _more;
out vec2 p;

void main() {
  p = place.xy;
  _color = color;
  _more = more;
  gl_Position = vec4(_turn * p * _toClip.xy + _toClip.zw, place.z * 2.0 - 1.0, 1);
}`,
  `${library}${PIXEL_LIBRARY}${FINISH}
in vec4 _color, _more;
in vec2 p;

#line 1
${shader}

void main() {
  _result = _finish(vec4(toRgb(_color.xyz), 1), shade(_more, _color.xyz)) * clamp(_color.w, 0.0, 1.0);
}`,
];
