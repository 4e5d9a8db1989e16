/** GLSL that every shader starts with: OKLab to and from sRGB. */
const PRELUDE = `#version 300 es
precision highp float;
precision highp sampler2D;

vec3 toRgb(vec3 lab) {
  vec3 lms = mat3(1, 1, 1, 0.39633778, -0.10556135, -0.08948418, 0.21580376, -0.06385417, -1.29148555) * lab;
  vec3 light = clamp(mat3(
    4.07674166, -1.26843800, -0.00419609, -3.30771159, 2.60975740, -0.70341861, 0.23096993, -0.34131940, 1.70761470
  ) * (lms * lms * lms), 0.0, 1.0);
  return mix(light * 12.92, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
}

vec3 toLab(vec3 rgb) {
  vec3 light = mix(rgb / 12.92, pow((rgb + 0.055) / 1.055, vec3(2.4)), step(0.04045, rgb));
  vec3 lms = mat3(
    0.41222147, 0.21190350, 0.08830246, 0.53633254, 0.68069955, 0.28171884, 0.05144599, 0.10739696, 0.62997870
  ) * light;
  return mat3(
    0.21045426, 1.97799850, 0.02590404, 0.79361779, -2.42859221, 0.78277177, -0.00407205, 0.45059371, -0.80867577
  ) * pow(lms + 1e-9, vec3(1.0 / 3.0));
}
`;

/** A vertex shader whose one triangle covers the whole target. */
export const COVER = `void main() { gl_Position = vec4(gl_VertexID & 1, gl_VertexID >> 1, 0, 1) * vec4(4, 4, 1, 1) - vec4(1, 1, 0, 0); }`;

/** A compiled pair of shaders. */
export interface Program {
  readonly handle: WebGLProgram;
  /** Where a uniform is, or null if the shaders do not use it. */
  uniform(name: string): WebGLUniformLocation | null;
}

/** Compiles two shaders, or throws what the compiler says. */
function createProgram(gl: WebGL2RenderingContext, vertex: string, fragment: string): Program {
  const handle = gl.createProgram();
  const shaders = [[gl.VERTEX_SHADER, vertex] as const, [gl.FRAGMENT_SHADER, fragment] as const].map(
    ([type, code]) => {
      const shader = gl.createShader(type)!;
      gl.shaderSource(shader, PRELUDE + code);
      gl.compileShader(shader);
      gl.attachShader(handle, shader);
      return shader;
    },
  );
  gl.linkProgram(handle);
  const failed = !gl.getProgramParameter(handle, gl.LINK_STATUS) && !gl.isContextLost();
  const log = failed
    ? shaders.map((shader) => gl.getShaderInfoLog(shader)).join("") || gl.getProgramInfoLog(handle)
    : "";
  for (const shader of shaders) gl.deleteShader(shader);
  if (failed) {
    gl.deleteProgram(handle);
    throw new Error(`A shader does not compile: ${log}`);
  }
  const locations = new Map<string, WebGLUniformLocation | null>();
  return {
    handle,
    uniform(name) {
      if (!locations.has(name)) locations.set(name, gl.getUniformLocation(handle, name));
      return locations.get(name)!;
    },
  };
}

const KEPT = 32;

/** Compiles each pair of shaders once, and frees the oldest as a sketch being edited brings new ones. */
export class Programs {
  readonly #kept = new Map<string, Program>();

  constructor(private readonly gl: WebGL2RenderingContext) {}

  get(vertex: string, fragment: string): Program {
    const key = vertex + fragment;
    let program = this.#kept.get(key);
    if (program) return program;
    program = createProgram(this.gl, vertex, fragment);
    this.#kept.set(key, program);
    if (this.#kept.size > KEPT) {
      const [[oldest, { handle }]] = this.#kept;
      this.gl.deleteProgram(handle);
      this.#kept.delete(oldest);
    }
    return program;
  }
}
