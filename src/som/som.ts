import { Random } from "../math/random.ts";
import { needGpu } from "./backend.ts";
import type { GpuCopy } from "./backend.ts";
import { begin, toState } from "./begin.ts";
import { checkChoice, checkKeys, checkNumber, checkWhole } from "./check.ts";
import { toConfig } from "./config.ts";
import { DISTANCES, Index, NODES, RADII, RATES, ROWS, RULE } from "./kernel.ts";
import { classify, voteLabels } from "./labels.ts";
import type { Label } from "./labels.ts";
import { position, writeNeighbors } from "./lattice.ts";
import { mapRows, quantizationError, topographicError, uMatrix } from "./match.ts";
import { kernel, KernelNet } from "./net.ts";
import { BACKENDS, STARTS } from "./options.ts";
import type {
  Backend,
  Data,
  Metric,
  Neighborhood,
  SomOptions,
  Start,
  StepOptions,
  Topology,
  TrainOptions,
} from "./options.ts";
import { checkPixels, pixelRows } from "./pixels.ts";
import type { Pixels } from "./pixels.ts";
import { checkRule, toPlan } from "./plan.ts";
import { checkPrecision } from "./precision.ts";
import { resizeWeights } from "./resize.ts";
import { copyRow, toRows, toWeights } from "./rows.ts";
import type { Rows } from "./rows.ts";
import { decode, encode } from "./saved.ts";
import type { Snapshot } from "./saved.ts";
import { startWeights } from "./start.ts";
import { train, wouldCollapse } from "./train.ts";

const STEP_KEYS: (keyof StepOptions)[] = ["rate", "radius", "conscience", "elasticity"];
const NO_OPTIONS = {};
/** The key under which `load`, `clone` and `resize` hand the constructor a whole map. */
const SNAPSHOT = Symbol("snapshot");

/** A self-organizing map: a lattice of nodes whose weights learn to cover the data while staying in order. */
export class Som {
  readonly width: number;
  readonly height: number;
  readonly dimensions: number;
  /** The number of nodes; the one at (x, y) has the index `y * width + x`. */
  readonly size: number;
  readonly topology: Topology;
  readonly wrap: boolean;
  readonly metric: Metric;
  readonly neighborhood: Neighborhood;
  readonly backend: Backend;
  /** The map on the CPU, whose weights are out of date while the GPU trains. */
  readonly #cpu: KernelNet;
  readonly #gpu: GpuCopy | undefined;
  readonly #random: Random;
  #labels: readonly Label[];
  /** Whether the weights are still the default random ones. */
  #fresh: boolean;

  constructor(options: SomOptions) {
    const { config, state, pins, labels, random, fresh } =
      (options as { [SNAPSHOT]?: Snapshot })?.[SNAPSHOT] ?? begin(options);
    this.width = config.width;
    this.height = config.height;
    this.dimensions = config.dimensions;
    this.size = config.width * config.height;
    this.topology = config.topology;
    this.wrap = config.wrap;
    this.metric = config.metric;
    this.neighborhood = config.neighborhood;
    this.backend = checkChoice("backend", options.backend ?? "cpu", BACKENDS);
    this.#cpu = new KernelNet(config, state);
    this.#cpu.setPins(pins);
    this.#gpu = this.backend === "gpu" ? needGpu().copy(this.#cpu) : undefined;
    this.#random = new Random(random);
    this.#labels = labels;
    this.#fresh = fresh;
  }

  /** The map that `save` wrote, which carries on exactly as the original would. */
  static load(bytes: Uint8Array, backend: Backend = "cpu"): Som {
    return Som.#from(decode(bytes), backend);
  }

  /** Moves every node by `rate · h · (sample − weight)`, and returns the index of the node that won. */
  step(sample: ArrayLike<number>, options: StepOptions = NO_OPTIONS): number {
    checkKeys("step()", options, STEP_KEYS);
    checkRule(this.#net.config, options);
    const { rate = 0.1, radius = 1, conscience = 0, elasticity = 0 } = options;
    // The checks are called only on bad values, since V8 allocates to pass a fraction to a function.
    if (!(Number.isFinite(rate) && rate >= 0 && rate <= 1)) checkNumber("rate", rate, 0, 1);
    if (!(Number.isFinite(radius) && radius >= 0)) checkNumber("radius", radius, 0);
    this.#net.address();
    const { call, rows, rates, radii, rule, nodes } = kernel();
    copyRow("the sample", sample, 0, this.dimensions, rows, 0);
    rates[0] = rate;
    radii[0] = radius;
    rule[0] = conscience;
    rule[1] = elasticity;
    const address = this.#net.change(conscience > 0);
    call.online(address, 1, ROWS, RATES, RADII, NODES, DISTANCES, RULE);
    this.#fresh = false;
    return nodes[0];
  }

  /** Trains on the rows and returns their mean distance to their BMUs, as met in the last pass: NaN on the GPU. */
  train(data: Data, options: TrainOptions = NO_OPTIONS): number {
    const rows = this.#rows(data);
    const plan = toPlan(this.#cpu.config, rows.count, options);
    if (rows.count === 0) return 0;
    checkPrecision(data, rows, this.dimensions, this.#cpu.config.featureWeights);
    if (options.start !== undefined) this.#start(options.start, rows);
    else if (plan.mode === "batch" && this.#fresh && wouldCollapse(this.#net, rows))
      this.#start("sample", rows);
    this.#fresh = false;
    if (this.#gpu?.train(rows, plan, this.#random, options.onProgress)) return NaN;
    return train(this.#net, rows, plan, this.#random, options.onProgress);
  }

  /** Starts the unpinned nodes afresh, spanning the data if given and the unit cube if not. */
  initialize(start: Start, data?: Data): void {
    this.#start(start, data && this.#rows(data));
  }

  /** The index of the node nearest one row: its best matching unit. */
  bmu(row: ArrayLike<number>): number {
    const address = this.#net.address();
    const { call, rows, nodes } = kernel();
    copyRow("the sample", row, 0, this.dimensions, rows, 0);
    call.match(address, 1, ROWS, NODES, DISTANCES, Index.none, false);
    return nodes[0];
  }

  /** Each row's BMU. */
  map(data: Data): Uint32Array {
    const rows = this.#rows(data);
    return this.#gpu?.map(rows) ?? mapRows(this.#net, rows);
  }

  /** The BMU of each of a grid of points over a `picture`, on a map of OKLab colors, or of x, y and color. */
  mapPixels(pixels: Pixels): Uint32Array {
    const checked = checkPixels(pixels, this.dimensions);
    return this.#gpu?.map(checked) ?? this.map(pixelRows(checked, this.dimensions));
  }

  /**
   * For drawing a map that is on the GPU: its weights, or the approximate BMUs of some pixels, as an image that WebGL
   * can take with no read-back. Its red, green and blue levels are their bytes. It is valid until the next call,
   * and a picture must not change between calls.
   */
  packedImage(pixels?: Pixels): ImageBitmap | undefined {
    return this.#gpu?.packedImage(pixels && checkPixels(pixels, this.dimensions));
  }

  /** A copy of the weights, node after node, in `out` if given. */
  weights(out: Float32Array = new Float32Array(this.size * this.dimensions)): Float32Array {
    if (out.length !== this.size * this.dimensions) {
      throw new RangeError(`out must hold ${this.size * this.dimensions} numbers, not ${out.length}.`);
    }
    return this.#net.readWeights(out);
  }

  /** Replaces all weights, those of pinned nodes too. */
  setWeights(weights: Data): void {
    const next = toState(toWeights(weights, this.size, this.dimensions), this.neighborhood);
    this.#net.setWeights(next.weights, next.magnitude);
    this.#fresh = false;
  }

  /** One dimension's weight at every node: a component plane. */
  plane(dimension: number): Float32Array {
    checkWhole("dimension", dimension, 0, this.dimensions - 1);
    const { weights } = this.#net.state;
    return new Float32Array(this.size).map((_, node) => weights[node * this.dimensions + dimension]);
  }

  /** The mean distance from a row to its BMU. */
  quantizationError(data: Data): number {
    return quantizationError(this.#net, this.#rows(data));
  }

  /** The share of rows whose two nearest nodes are not neighbors. */
  topographicError(data: Data): number {
    return topographicError(this.#net, this.#rows(data));
  }

  /** Each node's mean distance to its neighbors' weights. */
  uMatrix(): Float32Array {
    return uMatrix(this.#net);
  }

  /** How many rows each node wins. */
  hits(data: Data): Uint32Array {
    const hits = new Uint32Array(this.size);
    for (const node of this.map(data)) hits[node]++;
    return hits;
  }

  /** Gives each node the most common label of the rows it wins. */
  label(data: Data, labels: ArrayLike<Label>): void {
    this.#labels = voteLabels(this.#net, this.#rows(data), labels);
  }

  /** Each node's label, or `undefined` where it has none. */
  labels(): Label[] {
    return Array.from({ length: this.size }, (_, node) => this.#labels[node]);
  }

  /** For each row, the label of the nearest node that has one. */
  classify(data: Data): string[] {
    return classify(this.#net, this.#rows(data), this.#labels);
  }

  /** Holds nodes still: they can win, but training does not move them. */
  pin(nodes: Iterable<number>): void {
    this.#net.setPins([...new Set([...this.#net.pins, ...this.#nodes(nodes)])].sort((a, b) => a - b));
  }

  /** Frees the given nodes, or all. */
  unpin(nodes: Iterable<number> = this.#net.pins): void {
    const freed = new Set(this.#nodes(nodes));
    this.#net.setPins(this.#net.pins.filter((node) => !freed.has(node)));
  }

  /** A node's place on the lattice, where neighbors in a row are 1 apart. */
  position(node: number): [x: number, y: number] {
    return position(this, checkWhole("node", node, 0, this.size - 1));
  }

  /** The nodes next to one: up to 8 on a square lattice and 6 on a hex one. */
  neighbors(node: number): number[] {
    const around = new Uint32Array(8);
    const count = writeNeighbors(this, checkWhole("node", node, 0, this.size - 1), around, 0);
    return Array.from({ length: count }, (_, i) => around[i]);
  }

  /** A new map of another size with weights interpolated from this one's, and no pins or labels. */
  resize(width: number, height: number): Som {
    const snapshot = this.#snapshot();
    const config = toConfig({ ...snapshot.config, width, height });
    const state = toState(resizeWeights(snapshot.state.weights, snapshot.config, config), this.neighborhood);
    return Som.#from({ ...snapshot, config, state, pins: [], labels: [] }, this.backend);
  }

  /** An independent copy, which carries on exactly as this map would. */
  clone(): Som {
    return Som.#from(this.#snapshot(), this.backend);
  }

  /** The whole map as bytes for `Som.load`, with a version and a checksum; equal maps give equal bytes. */
  save(): Uint8Array {
    return encode(this.#snapshot());
  }

  static #from(snapshot: Snapshot, backend: Backend): Som {
    return new Som({ ...snapshot.config, backend, [SNAPSHOT]: snapshot } as SomOptions);
  }

  /** The map on the CPU, up to date. */
  get #net(): KernelNet {
    this.#gpu?.download();
    return this.#cpu;
  }

  #snapshot(): Snapshot {
    const { config, state, pins } = this.#net;
    return { config, state, pins, labels: this.#labels, random: this.#random.state, fresh: this.#fresh };
  }

  #rows(data: Data): Rows {
    return toRows(data, this.dimensions);
  }

  #nodes(nodes: Iterable<number>): number[] {
    return [...nodes].map((node) => checkWhole("node", node, 0, this.size - 1));
  }

  #start(start: Start, rows?: Rows): void {
    const { config, pins, state } = this.#net;
    const weights = startWeights(config, checkChoice("start", start, STARTS), this.#random, rows);
    for (const node of pins) {
      const at = node * this.dimensions;
      weights.set(state.weights.subarray(at, at + this.dimensions), at);
    }
    this.setWeights(weights);
  }
}
