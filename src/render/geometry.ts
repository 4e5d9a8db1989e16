import { toLab } from "../math/color.ts";
import type { Dots, Lines, Marks, Mesh, Path } from "../sketch/painter.ts";
import type { Frame } from "./frame.ts";
import bytes from "./kernels/vertices.ts?wasm";

// Every array that these functions give lies in the kernel's memory, and is good until the next call.

/** A point is x, y, depth, width, three OKLab numbers and opacity. */
export const POINT = 8;
/** How far a drawn curve may stray from the true one, in pixels. */
const TOLERANCE = 0.3;

/** The bytes in a vertex, which kernels/vertices.ts lays out. */
export const VERTEX = 32;
export const SHADINGS = ["mesh", "ink", "thread", "dot"] as const;

/** Marks as triangles in pixels: one strip for lines, separate triangles for dots, and indexed ones for a mesh. */
export interface MarkBatch {
  readonly vertices: Uint8Array;
  readonly triangles?: Uint32Array;
  readonly shading: (typeof SHADINGS)[number];
  /** How round a thread is, or how soft a dot. */
  readonly amount: number;
  readonly glow: boolean;
  /** Whether its depths are tested. */
  readonly deep: boolean;
  /** The sketch's own shaders for dots. */
  readonly shader?: string;
  readonly prepare?: string;
}

type PixelTransform = [scale: number, left: number, top: number];

/** What kernels/vertices.ts exports. */
interface VertexKernel extends Record<"vertices" | "MAX_CUTS" | "COLOR_STEPS", WebAssembly.Global> {
  readonly memory: WebAssembly.Memory;
  begin(): void;
  allocate(bytes: number): number;
  gather(count: number, places: number, ...channels: number[]): number;
  trace(path: number, length: number, tolerance: number, out: number): number;
  lines(paths: number, end: number, longest: number, tolerance: number, ...placement: PixelTransform): number;
  dots(...placement: [...PixelTransform, x: number, y: number, width: number, height: number]): number;
  mesh(...placement: PixelTransform): number;
}

const kernel = new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports as unknown as VertexKernel;
/** A vertex's color and opacity are whole numbers, this many to the unit. */
export const COLOR_STEPS: number = kernel.COLOR_STEPS.value;

const floatsAt = (address: number, length: number): Float32Array =>
  new Float32Array(kernel.memory.buffer, address, length);

function copyIn(numbers: ArrayLike<number>): number {
  const address = kernel.allocate(4 * numbers.length);
  floatsAt(address, numbers.length).set(numbers);
  return address;
}

/** Copies in `each` numbers a point, or one value for all, and gives their address and the bytes from point to point. */
function channel(value: Float32Array | readonly number[] | number, name: string, count: number, each = 1) {
  if (!(value instanceof Float32Array)) return [copyIn(typeof value === "number" ? [value] : value), 0];
  if (value.length >= count * each) return [copyIn(value.subarray(0, count * each)), 4 * each];
  throw new Error(`${name} needs ${count * each} numbers for ${count} points, but has ${value.length}.`);
}

/** What marks say of each point, `POINT` numbers a point. */
export function gather(marks: Marks, size: number | Float32Array): Float32Array {
  const { points, depths = 0.5, color, opacity = 1 } = marks;
  const count = points.length >> 1;
  kernel.begin();
  const gathered = kernel.gather(
    count,
    copyIn(points),
    ...channel(depths, "depths", count),
    ...channel(size, "the width or size", count),
    ...channel(color instanceof Float32Array ? color : toLab(color), "color", count, 3),
    ...channel(opacity, "opacity", count),
  );
  return floatsAt(gathered, count * POINT);
}

/** The paths that lines follow. */
export function pathsOf({ paths, points }: Lines): readonly Path[] {
  if (paths) return paths;
  const path = new Uint32Array(points.length >> 1);
  for (let i = 0; i < path.length; i++) path[i] = i;
  return [path];
}

export const isClosed = (path: Path): boolean => path.length > 2 && path[0] === path[path.length - 1];

/** Gathers lines, and copies in each path after its length. */
function loadLines(lines: Lines): { start: number; end: number; longest: number } {
  gather(lines, lines.width);
  const paths = pathsOf(lines);
  let [total, longest] = [paths.length, 0];
  for (const { length } of paths) {
    total += length;
    longest = Math.max(longest, length);
  }
  const start = kernel.allocate(4 * total);
  const words = new Uint32Array(kernel.memory.buffer, start, total);
  for (let index = 0, at = 0; index < paths.length; index++) {
    const path = paths[index];
    const length = (words[at++] = path.length);
    for (let i = 0; i < length; i++) words[at++] = path[i];
  }
  return { start, end: start + 4 * total, longest };
}

/** The points along each path. Those of smooth lines stay within about `tolerance` of the curve, in source units. */
export function* traceLines(lines: Lines, tolerance: number): Generator<Float32Array> {
  const { start, end, longest } = loadLines(lines);
  const out = kernel.allocate(4 * POINT * kernel.MAX_CUTS.value * longest);
  for (let path = start, length = 0; path < end; path += 4 + 4 * length) {
    [length] = new Uint32Array(kernel.memory.buffer, path, 1);
    yield floatsAt(out, POINT * kernel.trace(path + 4, length, lines.smooth ? tolerance : 0, out));
  }
}

/** The batch whose vertices the kernel has just written, up to `end`. */
const batchOf = (marks: Marks, end: number, shading: MarkBatch["shading"], amount = 0): MarkBatch => ({
  vertices: new Uint8Array(kernel.memory.buffer, kernel.vertices.value, end - kernel.vertices.value),
  shading,
  amount,
  glow: marks.blend === "glow",
  deep: Boolean(marks.depths),
});

export function lineBatch(lines: Lines, { scale, left, top }: Frame): MarkBatch {
  const { start, end, longest } = loadLines(lines);
  const last = kernel.lines(start, end, longest, lines.smooth ? TOLERANCE / scale : 0, scale, left, top);
  return batchOf(lines, last, lines.round ? "thread" : "ink", lines.round);
}

export function dotBatch(dots: Dots, { scale, left, top, seen }: Frame): MarkBatch {
  gather(dots, dots.size);
  const [x, y] = [seen.left * scale + left, seen.top * scale + top];
  const last = kernel.dots(scale, left, top, x, y, seen.width * scale, seen.height * scale);
  return {
    ...batchOf(dots, last, "dot", dots.soft),
    shader: dots.shader,
    prepare: dots.shader && dots.prepare,
  };
}

export function meshBatch(mesh: Mesh, { scale, left, top }: Frame): MarkBatch {
  gather(mesh, 0);
  return { ...batchOf(mesh, kernel.mesh(scale, left, top), "mesh"), triangles: mesh.triangles };
}
