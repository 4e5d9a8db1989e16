import bytes from "./kernels/fractal.ts?wasm";

/** Points in a line: how many, where the first lies, and the step to the next. */
export type FractalRow = [points: number, x: number, y: number, dx: number, dy: number];
type Global = "palette" | "counts" | "nearests" | "heights" | "pixels" | "work" | "PALETTE_SIZE";

/** What kernels/fractal.ts exports. */
interface FractalKernel extends Record<Global, WebAssembly.Global> {
  readonly memory: WebAssembly.Memory;
  setOrbit(
    julia: boolean,
    ship: boolean,
    power: number,
    steps: number,
    x: number,
    y: number,
    near: number,
  ): void;
  setRidges(seed: number, octaves: number, x: number, y: number): void;
  trace(...row: FractalRow): void;
  shade(points: number, lowest: number, halfway: number, steps: number, reach: number): void;
  shadeRidges(...row: FractalRow): void;
  paint(width: number): void;
}

/** All fractals share one instance: each WebAssembly memory reserves gigabytes of address space. */
export const kernel = new WebAssembly.Instance(new WebAssembly.Module(bytes))
  .exports as unknown as FractalKernel;
