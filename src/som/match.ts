// BMUs and measures of a map that is not being trained.

import { CHUNK, chunkSize, DISTANCES, Index, NODES, ROWS, SECONDS } from "./kernel.ts";
import { writeNeighbors } from "./lattice.ts";
import { kernel } from "./net.ts";
import type { KernelNet } from "./net.ts";
import type { Rows } from "./rows.ts";

const CELL_POOL = 16 * 1024 * 1024;

/** Sets up the index of kernels/cells.ts in the memory from `spare` on, if the rows are short and many enough to repay it. */
function openCells(net: KernelNet, { count, low, high }: Rows, spare: number): boolean {
  const { dimensions, metric, featureWeights, search } = net.config;
  const cosine = metric === "cosine";
  const suited =
    metric !== "informational" && (cosine ? dimensions <= 3 && !featureWeights : dimensions <= 4);
  if (!suited || search === "brute" || count < 16 * net.size || 128 * net.size > CELL_POOL) return false;
  kernel().reserve(spare + CELL_POOL);
  kernel().call.openCells(
    net.address(),
    spare,
    spare + CELL_POOL,
    cosine ? -1.01 : low,
    cosine ? 1.01 : high,
  );
  return true;
}

/** Sets up the index of kernels/projected-search.ts likewise, if the rows are wide and many enough. */
function openProjection(net: KernelNet, { count }: Rows, spare: number): boolean {
  const { dimensions, metric, featureWeights, search } = net.config;
  const suited = (metric === "euclidean" || metric === "cosine") && !featureWeights && dimensions >= 28;
  if (!suited || search === "brute" || net.size < 128 || count < 1000) return false;
  kernel().reserve(kernel().call.placeProjection(net.address(), spare) >>> 0);
  kernel().call.openProjection(net.address());
  return true;
}

/** Finds the rows' BMUs a chunk at a time; `use` finds each chunk and its answers in the kernel's staging buffers. Their distances are there only if `measure` is set. */
export function matchRows(
  net: KernelNet,
  rows: Rows,
  measure: boolean,
  use: (first: number, count: number) => void,
  spare = net.spare(),
): void {
  const { dimensions } = net.config;
  const address = net.address();
  const index = openCells(net, rows, spare)
    ? Index.cells
    : openProjection(net, rows, spare)
      ? Index.projection
      : Index.none;
  for (let first = 0; first < rows.count; first += chunkSize(dimensions)) {
    const count = Math.min(chunkSize(dimensions), rows.count - first);
    kernel().rows.set(rows.values.subarray(first * dimensions, (first + count) * dimensions));
    kernel().call.match(address, count, ROWS, NODES, DISTANCES, index, measure);
    use(first, count);
  }
}

export function sumDistances(count: number): number {
  const { distances } = kernel();
  let sum = 0;
  for (let i = 0; i < count; i++) sum += distances[i];
  return sum;
}

export function mapRows(net: KernelNet, rows: Rows): Uint32Array {
  const nodes = new Uint32Array(rows.count);
  matchRows(net, rows, false, (first, count) => nodes.set(kernel().nodes.subarray(0, count), first));
  return nodes;
}

export function quantizationError(net: KernelNet, rows: Rows): number {
  let sum = 0;
  matchRows(net, rows, true, (_first, count) => (sum += sumDistances(count)));
  return sum / Math.max(rows.count, 1);
}

export function topographicError(net: KernelNet, rows: Rows): number {
  if (net.size === 1) return 0;
  const around = new Uint32Array(8);
  let errors = 0;
  matchRows(net, rows, false, (_first, count) => {
    const { call, nodes, seconds } = kernel();
    call.matchSecond(net.address(), count, ROWS, NODES, SECONDS);
    for (let i = 0; i < count; i++) {
      const end = writeNeighbors(net.config, nodes[i], around, 0);
      const found = around.indexOf(seconds[i]);
      if (found < 0 || found >= end) errors++;
    }
  });
  return errors / Math.max(rows.count, 1);
}

export function uMatrix(net: KernelNet): Float32Array {
  const means = new Float32Array(net.size);
  const address = net.address();
  const { call, nodes, seconds, distances } = kernel();
  for (let node = 0; node < net.size;) {
    let count = 0;
    for (; node < net.size && count + 8 <= CHUNK; node++) {
      for (const end = writeNeighbors(net.config, node, seconds, count); count < end; count++)
        nodes[count] = node;
    }
    call.between(address, count, NODES, SECONDS, DISTANCES);
    for (let i = 0; i < count;) {
      const first = i;
      let sum = 0;
      for (; i < count && nodes[i] === nodes[first]; i++) sum += distances[i];
      means[nodes[first]] = sum / (i - first);
    }
  }
  return means;
}
