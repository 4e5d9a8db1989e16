import type { Grid, Inputs } from "../../sketch/painter.ts";
import { Recent } from "../../sources/recent.ts";
import type { Overlay } from "../rasterizer.ts";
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

/** One drawing of a field. `share` is how strongly it shows, from 0 to 1. */
export interface FieldCall {
  readonly shader: string;
  readonly scope: Scope;
  readonly share: number;
}

function prepare({ programs, textures }: GlLayer, { shader, scope, share }: FieldCall) {
  const program = programs.get(VERTEX, fragment(declare(scope), shader));
  return { program, uniforms: { ...scopeUniforms(textures, program, scope), _share: share } };
}

/** Draws a field: one rectangle, colored by a sketch's shader. */
export function drawField(layer: GlLayer, field: FieldCall): void {
  const { gl, programs } = layer;
  const { program, uniforms } = prepare(layer, field);
  programs.use(program, uniforms);
  gl.disable(gl.DEPTH_TEST);
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  gl.bindVertexArray(null);
  gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
}

/** Larger frames are a print's tiles, which never repeat. */
const MOST_KEPT_PIXELS = 3840 * 2160;

const gridsOf = ({ inputs }: Scope): object[] =>
  Object.values(inputs).filter((input): input is Grid => typeof input === "object" && !("length" in input));

/** Whether a field's pixels could be the same in the next frame: all of its grids are fixed. */
export const isFixed = ({ scope }: FieldCall): boolean =>
  scope.frame.width * scope.frame.height <= MOST_KEPT_PIXELS &&
  gridsOf(scope).every((grid) => "fixed" in grid && grid.fixed);

/** A fixed field as an image, which is shaded again only when something that the shader reads has changed. */
export function keepField(layer: GlLayer, given: FieldCall): Overlay {
  const { gl, keptFields } = layer;
  // It is drawn later, by when the sketch may have changed its own vectors.
  const inputs = Object.entries(given.scope.inputs).map(([name, input]) => [
    name,
    typeof input === "object" && "length" in input ? [...input] : input,
  ]);
  const field = { ...given, scope: { ...given.scope, inputs: Object.fromEntries(inputs) as Inputs } };
  const { width, height } = field.scope.frame;
  const { program, uniforms } = prepare(layer, field);
  const key = [...Object.values(uniforms).flat(), ...gridsOf(field.scope)];
  const draw = (): void => drawField(layer, field);
  function pixels(place: number): Uint8Array {
    const kept = keptFields.get([program, place, width, height], () => ({
      pixels: new Uint8Array(4 * width * height),
      last: new Recent<void>(1),
    }));
    kept.last.get(key, () => {
      layer.clear();
      draw();
      gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, kept.pixels);
    });
    return kept.pixels;
  }
  return { draw, pixels };
}
