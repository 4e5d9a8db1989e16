import type { Dots, Lines, Marks, Mesh } from "../../sketch/painter.ts";
import { type Frame, turnMatrix } from "../frame.ts";
import type { Programs } from "./programs.ts";
import { VERTEX, Vertices } from "./vertices.ts";

/** Only a dot's own shader gets `center`, since a `flat` varying is slow on some systems. */
const vertexShader = (center: boolean): string => `
uniform vec2 canvas;
/** Where the source's origin lies in pixels, and the pixels in a source unit. */
uniform vec3 origin;
uniform mat2 turn;
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 offset;
layout(location = 2) in vec4 lab;
out vec3 shape;
out vec4 color;
${center ? "flat out " : ""}vec2 center;

void main() {
  shape = offset;
  center = (position.xy - offset.xy - origin.xy) / origin.z;
  color = vec4(toRgb(lab.xyz), clamp(lab.w, 0.0, 1.0));
  vec2 turned = position.xy + (turn - mat2(1)) * (position.xy - origin.xy);
  gl_Position = vec4((turned / canvas * 2.0 - 1.0) * vec2(1, -1), position.z * 2.0 - 1.0, 1);
}`;

// Each kind of mark pays only for its own shading, which counts where WebGL runs in software.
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
const dotFragment = (shader: string): string => `
uniform float amount;
in vec3 shape;
in vec4 color;
flat in vec2 center;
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
  readonly #vertices = new Vertices();
  readonly #array: WebGLVertexArrayObject;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly programs: Programs,
  ) {
    this.#array = gl.createVertexArray();
    gl.bindVertexArray(this.#array);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    [3, 3, 4].forEach((size, location) => {
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, size, gl.FLOAT, false, 4 * VERTEX, 12 * location);
    });
  }

  lines(lines: Lines, frame: Frame): void {
    this.#use(fragmentShader(lines.round ? SHADING.thread : SHADING.ink), lines, frame, lines.round);
    this.gl.drawArrays(this.gl.TRIANGLE_STRIP, 0, this.#load(this.#vertices.lines(lines, frame)));
  }

  dots(dots: Dots, frame: Frame): void {
    this.#use(dots.shader ? dotFragment(dots.shader) : fragmentShader(SHADING.dot), dots, frame, dots.soft);
    this.gl.drawArrays(this.gl.TRIANGLES, 0, this.#load(this.#vertices.dots(dots, frame)));
  }

  mesh(mesh: Mesh, frame: Frame): void {
    const { gl } = this;
    this.#use(fragmentShader(SHADING.mesh), mesh, frame);
    this.#load(this.#vertices.mesh(mesh, frame));
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, mesh.triangles, gl.STREAM_DRAW);
    gl.drawElements(gl.TRIANGLES, mesh.triangles.length, gl.UNSIGNED_INT, 0);
  }

  #use(fragment: string, marks: Marks & Pick<Dots, "shader">, frame: Frame, amount = 0): void {
    const { gl, programs } = this;
    const { width, height, left, top, scale } = frame;
    const program = programs.get(vertexShader(Boolean(marks.shader)), fragment);
    programs.use(program, {
      canvas: [width, height],
      origin: [left, top, scale],
      turn: turnMatrix(frame),
      amount,
    });
    // A glow is a screen blend: unlike a sum, it keeps the layer's color within its alpha.
    const under = marks.blend === "glow" ? gl.ONE_MINUS_SRC_COLOR : gl.ONE_MINUS_SRC_ALPHA;
    gl.blendFuncSeparate(gl.ONE, under, gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl[marks.depths ? "enable" : "disable"](gl.DEPTH_TEST);
    // Glowing marks are hidden by solid ones but hide nothing themselves.
    gl.depthMask(marks.blend !== "glow");
    gl.bindVertexArray(this.#array);
  }

  /** Uploads vertices, and returns how many there are. */
  #load(vertices: Float32Array): number {
    this.gl.bufferData(this.gl.ARRAY_BUFFER, vertices, this.gl.STREAM_DRAW);
    return vertices.length / VERTEX;
  }
}
