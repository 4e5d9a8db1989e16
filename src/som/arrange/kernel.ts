import type { Arrangement } from "./options.ts";
import bytes from "./kernels/arrange.ts?wasm";

/** The exports of kernels/arrange.ts. Arrays are addresses. */
interface ArrangeExports {
  memory: WebAssembly.Memory;
  layOut(
    start: number,
    width: number,
    height: number,
    dimensions: number,
    wrap: boolean,
    irregular: boolean,
    targets: boolean,
  ): number;
  load(values: number, count: number, nodes: number, locked: number, lockedCount: number): void;
  step(radius: number, reach: number, passes: number, likeness: number, seed: number): void;
  store(nodes: number): void;
}

const PAGE = 65_536;
/** A memory cannot shrink, so one that has grown past this is not kept for the next call. */
const MOST_KEPT = 64 * 1024 * 1024;

let module: WebAssembly.Module | undefined;
let kept: ArrangeExports | undefined;

/** Copies an arrangement into the kernel, lets `work` take steps there, and copies its nodes back. */
export function inKernel(arrangement: Arrangement, work: (step: ArrangeExports["step"]) => void): void {
  const { width, height, dimensions, wrap, values, nodes, locked, targets } = arrangement;
  module ??= new WebAssembly.Module(bytes);
  const kernel = kept ?? (new WebAssembly.Instance(module).exports as unknown as ArrangeExports);
  // The first page holds the kernel's constants.
  const targetsAt = PAGE + values.byteLength;
  const nodesAt = targetsAt + targets.byteLength;
  const lockedAt = nodesAt + nodes.byteLength;
  // A column is the same grid as a line, and only a line fills the vectors.
  const [across, down] = width === 1 ? [height, 1] : [width, height];
  const irregular = nodes.length < width * height || locked.length > 0;
  const end =
    kernel.layOut(
      lockedAt + locked.byteLength,
      across,
      down,
      dimensions,
      wrap,
      irregular,
      targets.length > 0,
    ) >>> 0;
  kernel.memory.grow(Math.max(0, Math.ceil((end - kernel.memory.buffer.byteLength) / PAGE)));
  kept = end <= MOST_KEPT ? kernel : undefined;

  const { buffer } = kernel.memory;
  new Float32Array(buffer, PAGE).set(values);
  new Float32Array(buffer, targetsAt).set(targets);
  new Uint32Array(buffer, nodesAt).set(nodes);
  new Uint32Array(buffer, lockedAt).set(locked);
  kernel.load(PAGE, nodes.length, nodesAt, lockedAt, locked.length);
  work(kernel.step);
  kernel.store(nodesAt);
  nodes.set(new Uint32Array(buffer, nodesAt, nodes.length));
}
