import { type Frame, turnMatrix } from "../frame.ts";
import { type MarkBatch, COLOR_STEPS, VERTEX } from "../geometry.ts";
import type { Programs } from "./programs.ts";
import { StreamBuffer } from "./stream-buffer.ts";

/** Only a dot's own shader gets `center`, since a `flat` varying is slow on some systems. */
const vertexShader = (center: boolean, prepare?: string): string => `
uniform vec2 canvas;
/** Where the source's origin lies in pixels, and the pixels in a source unit. */
uniform vec3 origin;
uniform mat2 turn;
layout(location = 0) in vec4 position;
layout(location = 1) in vec2 offset;
layout(location = 2) in vec4 shorts;
out vec3 shape;
out vec4 color;
${center ? "flat out " : ""}vec2 center;
${prepare ? `flat out vec4 prepared;\nfloat radius;\n#line 1\n${prepare}` : ""}

void main() {
  vec4 lab = shorts * ${32_767 / COLOR_STEPS};
  shape = vec3(offset, position.w);
  center = (position.xy - offset - origin.xy) / origin.z;
  color = vec4(toRgb(lab.xyz), clamp(lab.w, 0.0, 1.0));
  ${prepare ? "radius = position.w / origin.z; prepared = prepare(color.rgb);" : ""}
  vec2 turned = position.xy + (turn - mat2(1)) * (position.xy - origin.xy);
  gl_Position = vec4((turned / canvas * 2.0 - 1.0) * vec2(1, -1), position.z * 2.0 - 1.0, 1);
}`;

// kernels/triangle.ts shades the same way on the CPU.
const SHADING = {
  mesh: `vec3 rgb = color.rgb; float cover = 1.0;`,
  ink: `vec3 rgb = color.rgb; float cover = clamp(shape.z + 0.5 - abs(shape.x), 0.0, 1.0);`,
  thread: `
    float cover = clamp(shape.z + 0.5 - abs(shape.x), 0.0, 1.0);
    float edge = shape.x / (shape.z + 0.5);
    vec3 rgb = min(color.rgb * (1.0 + amount * (0.16 - 0.85 * edge * edge)), 1.0);`,
  dot: `
    vec3 rgb = color.rgb;
    float cover = clamp((shape.z + 0.5 - length(shape.xy)) / max(amount * (shape.z + 0.5), 1.0), 0.0, 1.0);
    cover *= mix(1.0, cover, amount);`,
};

const fragmentShader = (shading: string): string => `
uniform float amount;
in vec3 shape;
in vec4 color;
out vec4 result;

void main() {
  ${shading}
  result = vec4(rgb, 1) * (color.a * cover);
}`;

/** Wraps the `shade` that a sketch gives its dots. */
const dotFragment = (shader: string, prepare?: string): string => `
uniform float amount;
in vec3 shape;
in vec4 color;
flat in vec2 center;
${prepare ? "flat in vec4 prepared;" : ""}
out vec4 result;
uniform highp vec3 origin;
float pixel, radius, soft;

#line 1
${shader}

void main() {
  pixel = 1.0 / shape.z;
  radius = shape.z / origin.z;
  soft = amount;
  vec4 own = clamp(shade(shape.xy * pixel, color.rgb), 0.0, 1.0);
  result = vec4(own.rgb, 1) * (color.a * own.a);
}`;

/** Draws lines, meshes and dots, each in one call to the GPU. */
export class MarkPass {
  readonly #vertices: StreamBuffer;
  readonly #indices: StreamBuffer;
  readonly #array: WebGLVertexArrayObject;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly programs: Programs,
  ) {
    this.#array = gl.createVertexArray();
    gl.bindVertexArray(this.#array);
    this.#vertices = new StreamBuffer(gl, gl.ARRAY_BUFFER);
    this.#indices = new StreamBuffer(gl, gl.ELEMENT_ARRAY_BUFFER);
    gl.vertexAttribPointer(0, 4, gl.FLOAT, false, VERTEX, 0);
    gl.vertexAttribPointer(1, 2, gl.FLOAT, false, VERTEX, 16);
    gl.vertexAttribPointer(2, 4, gl.SHORT, true, VERTEX, 24);
    for (const location of [0, 1, 2]) gl.enableVertexAttribArray(location);
  }

  draw({ vertices, triangles, shading, shader, prepare, amount, glow, deep }: MarkBatch, frame: Frame): void {
    const { gl, programs } = this;
    const { width, height, left, top, scale } = frame;
    const fragment = shader ? dotFragment(shader, prepare) : fragmentShader(SHADING[shading]);
    const program = programs.get(vertexShader(Boolean(shader), prepare), fragment);
    programs.use(program, {
      canvas: [width, height],
      origin: [left, top, scale],
      turn: turnMatrix(frame),
      amount,
    });
    // A glow is a screen blend: unlike a sum, it keeps the layer's color within its alpha.
    const under = glow ? gl.ONE_MINUS_SRC_COLOR : gl.ONE_MINUS_SRC_ALPHA;
    gl.blendFuncSeparate(gl.ONE, under, gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl[deep ? "enable" : "disable"](gl.DEPTH_TEST);
    // Glowing marks are hidden by solid ones but hide nothing themselves.
    gl.depthMask(!glow);
    gl.bindVertexArray(this.#array);
    this.#vertices.fill(vertices);
    if (!triangles)
      return gl.drawArrays(shading === "dot" ? gl.TRIANGLES : gl.TRIANGLE_STRIP, 0, vertices.length / VERTEX);
    this.#indices.fill(triangles);
    gl.drawElements(gl.TRIANGLES, triangles.length, gl.UNSIGNED_INT, 0);
  }
}
