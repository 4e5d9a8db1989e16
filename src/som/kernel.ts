import bytes from "./kernels/som.ts?wasm";

/** The arrays that hold one value, or one per dimension, for each node. */
export const Field = { weights: 0, wins: 1, mobility: 2 } as const;
/** What speeds up the search for many rows: kernels/cells.ts or kernels/projected-search.ts. */
export const Index = { none: 0, cells: 1, projection: 2 } as const;

/** The exports of kernels/som.ts. `net` is a map's address; arrays are addresses too. */
interface Exports {
  memory: WebAssembly.Memory;
  layOut(
    net: number,
    width: number,
    height: number,
    dimensions: number,
    hex: boolean,
    wrap: boolean,
    metric: number,
    neighborhood: number,
    bruteForce: boolean,
  ): number;
  initialize(net: number): void;
  refresh(net: number): void;
  write(net: number, field: number, first: number, count: number, from: number): void;
  read(net: number, field: number, first: number, count: number, to: number): void;
  setScales(net: number, from: number): void;
  setPinned(net: number, pinned: boolean): void;
  setHistory(net: number, fairShare: number, magnitude: number, age: number): void;
  fairShare(net: number): number;
  magnitude(net: number): number;
  age(net: number): number;
  online(
    net: number,
    count: number,
    rows: number,
    rates: number,
    radii: number,
    winners: number,
    distances: number,
    rule: number,
  ): void;
  match(
    net: number,
    count: number,
    rows: number,
    nodes: number,
    distances: number,
    index: number,
    measure: boolean,
  ): void;
  placeProjection(net: number, at: number): number;
  openProjection(net: number): void;
  openCells(net: number, pool: number, end: number, low: number, high: number): void;
  matchSecond(net: number, count: number, rows: number, nodes: number, seconds: number): void;
  between(net: number, count: number, firsts: number, seconds: number, distances: number): void;
  placeSums(net: number, at: number, missing: boolean): number;
  clearSums(): void;
  addRows(net: number, count: number, rows: number, nodes: number): void;
  applySums(net: number, radius: number): void;
  influence(neighborhood: number, distance: number, radius: number): number;
}

const PAGE = 65_536;
/** The most rows that one call into the kernel takes. */
export const CHUNK = 4096;
const STAGED_VALUES = 32_768;

// The first page holds the kernel's own constants and scratch.
export const ROWS = PAGE;
export const RATES = ROWS + 4 * STAGED_VALUES;
export const RADII = RATES + 8 * CHUNK;
export const DISTANCES = RADII + 8 * CHUNK;
export const NODES = DISTANCES + 8 * CHUNK;
export const SECONDS = NODES + 4 * CHUNK;
/** Conscience and elasticity, as float64: V8 would allocate to pass them as arguments. */
export const RULE = SECONDS + 4 * CHUNK;
/** Where the maps begin, on a cache line. */
export const HEAP = RULE + 128;

/** How many rows of a length fit the staging buffer at once. */
export function chunkSize(dimensions: number): number {
  return Math.min(CHUNK, Math.floor(STAGED_VALUES / dimensions));
}

let module: WebAssembly.Module | undefined;

/** An instance of the kernel, with views of the staging buffers for rows and results. */
export class Kernel {
  readonly call: Exports;
  rows!: Float32Array;
  rates!: Float64Array;
  radii!: Float64Array;
  rule!: Float64Array;
  distances!: Float64Array;
  nodes!: Uint32Array;
  seconds!: Uint32Array;

  constructor() {
    module ??= new WebAssembly.Module(bytes);
    this.call = new WebAssembly.Instance(module).exports as unknown as Exports;
    this.reserve(HEAP);
  }

  get byteLength(): number {
    return this.call.memory.buffer.byteLength;
  }

  /** Grows memory to reach an address, with a page to spare for the next map's header. */
  reserve(end: number): void {
    const pages = Math.ceil((end + PAGE - this.byteLength) / PAGE);
    if (pages <= 0) return;
    // Growing is slow, so it is done a megabyte or more at a time.
    this.call.memory.grow(Math.max(pages, 16));
    const { buffer } = this.call.memory;
    this.rows = new Float32Array(buffer, ROWS, STAGED_VALUES);
    this.rates = new Float64Array(buffer, RATES, CHUNK);
    this.radii = new Float64Array(buffer, RADII, CHUNK);
    this.rule = new Float64Array(buffer, RULE, 2);
    this.distances = new Float64Array(buffer, DISTANCES, CHUNK);
    this.nodes = new Uint32Array(buffer, NODES, CHUNK);
    this.seconds = new Uint32Array(buffer, SECONDS, CHUNK);
  }
}
