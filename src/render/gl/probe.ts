/**
 * Draws with a WebGL 2 shader, copies the result to a 2-D canvas as every frame does, and gives the renderer
 * string if the color is right. It may be sent to a page as source, so it may use nothing outside itself.
 */
export function probeGraphics(): string | undefined {
  const gl = document.createElement("canvas").getContext("webgl2");
  if (!gl) return undefined;
  const program = gl.createProgram();
  for (const [type, body] of [
    [
      gl.VERTEX_SHADER,
      "void main() { gl_Position = vec4(4 * (gl_VertexID & 1) - 1, 2 * (gl_VertexID & 2) - 1, 0, 1); }",
    ],
    [gl.FRAGMENT_SHADER, "out highp vec4 color; void main() { color = vec4(0.8, 0.4, 0.2, 1); }"],
  ] as const) {
    const shader = gl.createShader(type)!;
    gl.shaderSource(shader, `#version 300 es\n${body}`);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  const flat = new OffscreenCanvas(2, 2).getContext("2d")!;
  flat.drawImage(gl.canvas, 0, 0);
  const { data } = flat.getImageData(0, 0, 2, 2);
  if (data.some((level, i) => Math.abs(level - [204, 102, 51, 255][i % 4]) > 1)) return undefined;
  return String(
    gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER),
  );
}
