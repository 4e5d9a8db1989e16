import { existsSync } from "node:fs";

/** What draws a headless browser's pixels, from the fastest to the slowest. */
export const GRAPHICS_KINDS = ["gpu", "llvmpipe", "swiftshader"] as const;
export type GraphicsKind = (typeof GRAPHICS_KINDS)[number];

/** What a browser draws with. `name` is its WebGL renderer string. */
export interface Graphics {
  readonly kind: GraphicsKind;
  readonly name: string;
}

/** Flags and environment variables that may give a browser one kind of graphics. */
interface GraphicsSetup {
  /** Left out where the caller's own flags choose. */
  readonly kind?: GraphicsKind;
  readonly args: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
}

/** On Windows, the browser takes a laptop's slower GPU whatever a page asks for. */
export const FAST_GPU = "--force_high_performance_gpu";

const GPU = ["--enable-gpu", FAST_GPU];
const EGL = ["--use-gl=angle", "--use-angle=gl-egl", "--ignore-gpu-blocklist"];
const NO_DISPLAY = { EGL_PLATFORM: "surfaceless" };
/** Without a GPU, 2-D drawing is faster done directly than through an emulated one. */
const SOFTWARE_2D = [
  "--disable-accelerated-2d-canvas",
  "--disable-gpu-compositing",
  "--disable-gpu-rasterization",
];

/** False only where there is certainly none, which saves starting browsers to find out. */
export const mayHaveGpu = (): boolean =>
  process.platform !== "linux" || ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"].some(existsSync);

const ON_LINUX: readonly GraphicsSetup[] = [
  // With no display, the browser finds a GPU only through Vulkan or EGL.
  { kind: "gpu", args: [...GPU, "--use-angle=vulkan", "--ignore-gpu-blocklist"] },
  { kind: "gpu", args: [...GPU, ...EGL], env: NO_DISPLAY },
  {
    kind: "llvmpipe",
    args: ["--enable-gpu", ...EGL, ...SOFTWARE_2D],
    env: { ...NO_DISPLAY, LIBGL_ALWAYS_SOFTWARE: "1" },
  },
];

export const choosesGraphics = (flag: string): boolean => /^--(use-angle=|use-gl=|disable-gpu$)/.test(flag);

/** The setups to try, best first. Browser `flags` that choose the graphics themselves are obeyed. */
export function graphicsSetups(flags: readonly string[]): GraphicsSetup[] {
  if (flags.some(choosesGraphics)) return [{ args: GPU }];
  const all: GraphicsSetup[] = [
    { kind: "gpu", args: GPU },
    ...(process.platform === "linux" ? ON_LINUX : []),
    { kind: "swiftshader", args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", ...SOFTWARE_2D] },
  ];
  return all.filter(({ kind }) => kind !== "gpu" || mayHaveGpu());
}

/** The kind of graphics that a WebGL renderer string names. Windows' own emulation counts as the slowest. */
export const kindOfGraphics = (name: string): GraphicsKind =>
  /llvmpipe/i.test(name)
    ? "llvmpipe"
    : /swiftshader|softpipe|basic render/i.test(name)
      ? "swiftshader"
      : "gpu";

export function describeGraphics({ kind, name }: Graphics): string {
  if (kind === "gpu") return `Drawing on the GPU: ${name}.`;
  if (kind === "llvmpipe") return "Drawing without a GPU, with Mesa's llvmpipe.";
  const faster =
    process.platform === "linux"
      ? " Mesa's llvmpipe is faster: install libegl1, libgles2 and libgl1-mesa-dri."
      : "";
  return `Drawing without a GPU, with SwiftShader.${faster}`;
}

/**
 * Draws with a WebGL 2 shader, copies the result to a 2-D canvas as every frame does, and gives the renderer
 * string if the color is right. It is sent to a page as source, so it may use nothing outside itself.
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
