import type { GlLayer } from "./layer.ts";
import { DITHER, PIXEL_LIBRARY } from "./shader-library.ts";
import { declare, type Scope, scopeUniforms } from "./uniforms.ts";

const VERTEX = `
uniform vec4 _area, _toClip;
uniform mat2 _turn;
uniform float pixel;
out vec2 _place;

void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  _place = _area.xy + corner * _area.zw + (corner - 0.5) * pixel;
  gl_Position = vec4(_turn * _place * _toClip.xy + _toClip.zw, 0, 1);
}`;

const fragment = (library: string, shader: string): string => `${library}${PIXEL_LIBRARY}${DITHER}
uniform vec4 _area;
uniform float _share;
in vec2 _place;
out vec4 _result;

#line 1
${shader}

void main() {
  vec4 color = shade(_place);
  vec2 inside = clamp(min(_place - _area.xy, _area.xy + _area.zw - _place) / pixel + 0.5, 0.0, 1.0);
  _result = vec4(clamp(toRgb(color.xyz) + _dither(), 0.0, 1.0), 1) * (clamp(color.w, 0.0, 1.0) * inside.x * inside.y * _share);
}`;

/** Draws a field: one rectangle, colored by a sketch's shader. */
export function drawField(
  { gl, programs, textures }: GlLayer,
  shader: string,
  scope: Scope,
  share: number,
): void {
  const program = programs.get(VERTEX, fragment(declare(scope), shader));
  programs.use(program, scopeUniforms(textures, program, scope), { _share: share });
  gl.disable(gl.DEPTH_TEST);
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  gl.bindVertexArray(null);
  gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
}
