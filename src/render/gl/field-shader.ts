export const FIELD_VERTEX = `
uniform vec4 _bounds;
uniform vec4 _toClip;
uniform float pixel;
out vec2 _place;

void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  _place = _bounds.xy + corner * _bounds.zw + (corner - 0.5) * pixel;
  gl_Position = vec4(_place * _toClip.xy + _toClip.zw, 0, 1);
}`;

/** Wraps a sketch's `shade` in what it may call. Names that start with _ are private. */
export function fieldFragment(declarations: string, shader: string, layers: number): string {
  const read = (name: string): string =>
    Array.from(
      { length: layers },
      (_, i) => `_shares[${i}] * textureLod(_${name}${i}, (p - _layers[${i}].xy) / _layers[${i}].zw, 0.0)`,
    ).join(" + ");
  return `
uniform vec4 _bounds, _layers[4];
uniform float _shares[4];
uniform vec2 _origin;
uniform sampler2D _rgba0, _rgba1, _rgba2, _rgba3, _heights0, _heights1, _heights2, _heights3;
/** The size of a pixel in source units. */
uniform float pixel;
${declarations}
in vec2 _place;
out vec4 _result;

/** The source's OKLab color and opacity. */
vec4 sourceColor(vec2 p) {
  vec4 color = ${read("rgba")};
  return vec4(toLab(color.rgb), color.a);
}

float sourceHeight(vec2 p) {
  return (${read("heights")}).r;
}

vec2 within(vec2 p) {
  return (p - _bounds.xy) / _bounds.zw;
}

/** A cubic B-spline from four bilinear reads (Sigg and Hadwiger). */
vec4 smoothAt(sampler2D grid, vec2 uv) {
  vec2 size = vec2(textureSize(grid, 0));
  vec2 cell = uv * size - 0.5;
  vec2 t = fract(cell), u = 1.0 - t;
  vec2 w0 = u * u * u / 6.0, w3 = t * t * t / 6.0, w1 = 2.0 / 3.0 - t * t * (1.0 - 0.5 * t);
  vec2 near = w0 + w1;
  vec2 a = (cell - t - 0.5 + w1 / near) / size, b = (cell - t + 1.5 + w3 / (1.0 - near)) / size;
  return mix(
    mix(textureLod(grid, b, 0.0), textureLod(grid, vec2(a.x, b.y), 0.0), near.x),
    mix(textureLod(grid, vec2(b.x, a.y), 0.0), textureLod(grid, a, 0.0), near.x),
    near.y);
}

/** 1 on a line wherever level is whole, this wide in source units. It fades where lines would crowd together. */
float contour(float level, float width) {
  float slope = length(vec2(dFdx(level), dFdy(level))) + 1e-9;
  float away = abs(fract(level + 0.5) - 0.5) / slope;
  float wide = width / pixel;
  float line = clamp(max(wide, 1.0) * 0.5 + 0.5 - away, 0.0, 1.0) * min(wide, 1.0);
  return line * step(1e-6, slope) * (1.0 - smoothstep(0.2, 0.6, slope * max(wide, 1.0)));
}

/** Dave Hoskins's hash without sine. */
float _hash(vec2 p) {
  vec3 q = fract(p.xyx * 0.1031);
  q += dot(q, q.yzx + 33.33);
  return fract((q.x + q.y) * q.z);
}

/** Smooth noise from 0 to 1, with features one unit across. */
float noise(vec2 p) {
  vec2 cell = floor(p), t = smoothstep(0.0, 1.0, p - cell);
  return mix(
    mix(_hash(cell), _hash(cell + vec2(1, 0)), t.x),
    mix(_hash(cell + vec2(0, 1)), _hash(cell + 1.0), t.x),
    t.y);
}

#line 1
${shader}

void main() {
  vec4 color = shade(_place);
  vec2 inside = clamp(min(_place - _bounds.xy, _bounds.xy + _bounds.zw - _place) / pixel + 0.5, 0.0, 1.0);
  // Interleaved gradient noise (Jimenez) hides 8-bit banding. It is tied to the picture, so tiles join.
  vec2 spot = mod(floor(gl_FragCoord.xy * vec2(1, -1) - _origin), 256.0);
  float dither = (fract(52.9829189 * fract(dot(spot, vec2(0.06711056, 0.00583715)))) - 0.5) / 256.0;
  _result = vec4(clamp(toRgb(color.xyz) + dither, 0.0, 1.0), 1) * (clamp(color.w, 0.0, 1.0) * inside.x * inside.y);
}`;
}
