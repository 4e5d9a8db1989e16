import { createProgramInfo, type ProgramInfo, setUniforms } from "twgl.js";

/**
 * GLSL that every shader starts with: OKLab to and from sRGB. Without a GPU `pow` is slow, so the powers are minimax
 * polynomials, two of them in the fourth root. Each is right to a quarter of an 8-bit level or better.
 */
const PRELUDE = `#version 300 es
precision highp float;
precision highp sampler2D;

vec3 toRgb(vec3 lab) {
  vec3 lms = mat3(1, 1, 1, 0.39633778, -0.10556135, -0.08948418, 0.21580376, -0.06385417, -1.29148555) * lab;
  vec3 light = clamp(mat3(
    4.07674166, -1.26843800, -0.00419609, -3.30771159, 2.60975740, -0.70341861, 0.23096993, -0.34131940, 1.70761470
  ) * (lms * lms * lms), 0.0, 1.0);
  vec3 s = sqrt(sqrt(light));
  vec3 curved = (((0.08133164 * s - 0.33550788) * s + 1.12268929) * s + 0.19613223) * s - 0.06461096;
  return mix(curved, light * 12.92, lessThan(light, vec3(0.0031308)));
}

vec3 toLab(vec3 rgb) {
  vec3 v = clamp(rgb, 0.0, 1.0);
  vec3 curved = ((((0.08728132 * v - 0.30737874) * v + 0.6671646) * v + 0.51937955) * v + 0.03274654) * v + 0.00091687;
  vec3 light = mix(curved, v / 12.92, lessThan(v, vec3(0.04045)));
  vec3 lms = mat3(
    0.41222147, 0.21190350, 0.08830246, 0.53633254, 0.68069955, 0.28171884, 0.05144599, 0.10739696, 0.62997870
  ) * light;
  vec3 s = sqrt(sqrt(lms));
  vec3 roots = (((((0.29295583 * s - 1.2343816) * s + 2.17193324) * s - 2.13485399) * s + 1.56074785) * s + 0.34360418) * s;
  return mat3(
    0.21045426, 1.97799850, 0.02590404, 0.79361779, -2.42859221, 0.78277177, -0.00407205, 0.45059371, -0.80867577
  ) * roots;
}
`;

/** A vertex shader whose one triangle covers the whole target. */
export const COVER = `void main() { gl_Position = vec4(gl_VertexID & 1, gl_VertexID >> 1, 0, 1) * vec4(4, 4, 1, 1) - vec4(1, 1, 0, 0); }`;

/** The most programs that are kept. Every edit of a sketch may bring new ones. */
const KEPT = 64;

/** Compiles two shaders, or throws what the compiler says. */
function compile(gl: WebGL2RenderingContext, vertex: string, fragment: string): ProgramInfo {
  let log = "";
  // twgl puts the whole source, most of which the artist never wrote, before the compiler's words.
  const note = (message: string): string => (log = message.split(/Error compiling \w+: /).at(-1)!);
  const program = createProgramInfo(gl, [PRELUDE + vertex, PRELUDE + fragment], { errorCallback: note });
  if (!program) throw new Error(`A shader does not compile: ${log}`);
  return program;
}

/** A cache of compiled programs, which frees the oldest. */
export class Programs {
  readonly #kept = new Map<string, ProgramInfo>();

  constructor(private readonly gl: WebGL2RenderingContext) {}

  get(vertex: string, fragment: string): ProgramInfo {
    const key = [vertex, fragment].join();
    if (!this.#kept.has(key)) this.#kept.set(key, compile(this.gl, vertex, fragment));
    if (this.#kept.size > KEPT) {
      const [[oldest, { program }]] = this.#kept;
      this.gl.deleteProgram(program);
      this.#kept.delete(oldest);
    }
    return this.#kept.get(key)!;
  }

  /** Makes a program the current one. Upload its textures first, since an upload may use another program. */
  use(program: ProgramInfo, ...uniforms: object[]): void {
    this.gl.useProgram(program.program);
    for (const values of uniforms) setUniforms(program, values);
  }
}
