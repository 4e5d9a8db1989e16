/** The GLSL that a sketch's shader may call at any stage, and its inputs. Names that start with _ are private. */
export function shaderLibrary(declarations: string, layers: number): string {
  const read = (name: string): string =>
    Array.from(
      { length: layers },
      (_, i) => `_shares[${i}] * textureLod(_${name}${i}, (p - _layers[${i}].xy) / _layers[${i}].zw, 0.0)`,
    ).join(" + ");
  return `
uniform vec4 _bounds, _toClip, _layers[4];
uniform mat2 _turn;
uniform float _shares[4];
uniform sampler2D _rgba0, _rgba1, _rgba2, _rgba3, _heights0, _heights1, _heights2, _heights3;
/** The size of a pixel in source units. */
uniform float pixel;
${declarations}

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

/** From 0 to 1, and unrelated between whole points: Dave Hoskins's hash without sine. */
float chance(vec2 p) {
  vec3 q = fract(p.xyx * 0.1031);
  q += dot(q, q.yzx + 33.33);
  return fract((q.x + q.y) * q.z);
}

/** Smooth noise from 0 to 1, with features one unit across. */
float noise(vec2 p) {
  vec2 cell = floor(p), t = smoothstep(0.0, 1.0, p - cell);
  return mix(
    mix(chance(cell), chance(cell + vec2(1, 0)), t.x),
    mix(chance(cell + vec2(0, 1)), chance(cell + 1.0), t.x),
    t.y);
}`;
}

/** What a shader may also call where it colors pixels. */
export const PIXEL_LIBRARY = `
/** 1 on a line wherever level is whole, this wide in source units. It fades where lines would crowd together. */
float contour(float level, float width) {
  float slope = length(vec2(dFdx(level), dFdy(level))) + 1e-9;
  float away = abs(fract(level + 0.5) - 0.5) / slope;
  float wide = width / pixel;
  float line = clamp(max(wide, 1.0) * 0.5 + 0.5 - away, 0.0, 1.0) * min(wide, 1.0);
  return line * step(1e-6, slope) * (1.0 - smoothstep(0.2, 0.6, slope * max(wide, 1.0)));
}`;

/** Interleaved gradient noise (Jimenez) hides 8-bit banding. It is tied to the picture, so tiles join. */
export const DITHER = `
uniform vec2 _origin;

float _dither() {
  vec2 spot = mod(floor(gl_FragCoord.xy * vec2(1, -1) - _origin), 256.0);
  return (fract(52.9829189 * fract(dot(spot, vec2(0.06711056, 0.00583715)))) - 0.5) / 256.0;
}`;
