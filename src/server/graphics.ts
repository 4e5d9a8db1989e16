import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { BROWSER } from "./programs.ts";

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

const choosesGraphics = (flag: string): boolean => /^--(use-angle=|use-gl=|disable-gpu$)/.test(flag);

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
const kindOfGraphics = (name: string): GraphicsKind =>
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

/** The browser starts, but cannot draw as it was asked to. */
export class NoGraphics extends Error {}

/** A faulty driver can hang instead of failing. */
const PROBE_MS = 60_000;

/**
 * Starts a browser with each setup in turn, and keeps the first that draws correctly, with graphics of the given `kind`
 * if there is one. `probe` runs `probeGraphics` in it.
 */
export async function withBestGraphics<Started extends { close(): Promise<void> }>(
  { kind, args = [] }: { readonly kind?: GraphicsKind; readonly args?: readonly string[] },
  start: (args: string[], env: NodeJS.ProcessEnv) => Promise<Started>,
  probe: (started: Started) => Promise<string | undefined>,
): Promise<Started & { graphics: Graphics }> {
  for (const setup of graphicsSetups(args)) {
    if (kind && setup.kind && setup.kind !== kind) continue;
    const started = await start([...setup.args, ...args], { ...process.env, ...setup.env });
    const probing = probe(started).catch(() => undefined);
    const name = await Promise.race([probing, sleep(PROBE_MS, undefined, { ref: false })]);
    if (name && kindOfGraphics(name) === (kind ?? setup.kind ?? kindOfGraphics(name)))
      return Object.assign(started, { graphics: { kind: kindOfGraphics(name), name } });
    await started.close();
  }
  const how = kind ? ` using ${kind}, as the rest of this film does` : "";
  const advice = args.some(choosesGraphics)
    ? "Check its flags"
    : `Update it, or set ${BROWSER.setting} to another`;
  throw new NoGraphics(`The browser cannot draw with WebGL 2${how}. ${advice}.`);
}
