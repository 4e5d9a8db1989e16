// A map's numbers live in ordinary arrays until it is used, then in a WebAssembly memory that all maps share.
// That memory is a cache: when it is full, every map is copied back out and it starts empty. So no map needs freeing,
// and any number can exist. A memory for each map would reserve gigabytes of address space apiece.

import type { Config } from "./config.ts";
import { chunkSize, Field, HEAP, Kernel, ROWS } from "./kernel.ts";
import { METRICS, NEIGHBORHOODS } from "./options.ts";

/** All that training changes. Its arrays are never written to, so copies of a map can share them. */
export interface NetState {
  readonly weights: Float32Array;
  /** Each node's recent wins under a conscience, whose mean is `fairShare`; none until one is used. */
  readonly wins: Float32Array | undefined;
  readonly fairShare: number;
  /** The largest magnitude that a "mexican-hat" map has met. */
  readonly magnitude: number;
  /** The steps since tiny weights were last set to 0. */
  readonly age: number;
}

const MOST_LOADED = 64;
const CAPACITY = 32 * 1024 * 1024;

let shared: Kernel | undefined;
let loaded: KernelNet[] = [];
let top = HEAP;
/** The size of the largest loaded map. Several of that size fit, so that maps used in turn do not keep evicting each other. */
let largest = 0;

/** The kernel in use. Ask again after any call to the user's code, which may have used other maps. */
export function kernel(): Kernel {
  return (shared ??= new Kernel());
}

/** A map's numbers on the CPU, which it loads into the kernel when they are needed. */
export class KernelNet {
  readonly config: Config;
  readonly size: number;
  /** The pinned nodes, ascending. */
  pins: readonly number[] = [];
  /** Up to date unless the kernel has changed the map since. */
  #state: NetState | undefined;
  #hasWins = false;
  #address = 0;

  constructor(config: Config, state: NetState) {
    this.config = config;
    this.size = config.width * config.height;
    this.#state = state;
  }

  /** The map's address, for reading. */
  address(): number {
    return this.#address || this.#load();
  }

  /** The map's address, for training. */
  change(conscience: boolean): number {
    const address = this.address();
    this.#state = undefined;
    this.#hasWins ||= conscience;
    return address;
  }

  /** Where there is free memory, until another map is loaded. */
  spare(): number {
    this.address();
    return top;
  }

  get state(): NetState {
    return (this.#state ??= {
      weights: this.readWeights(new Float32Array(this.size * this.config.dimensions)),
      wins: this.#hasWins ? this.#read(Field.wins, new Float32Array(this.size)) : undefined,
      fairShare: kernel().call.fairShare(this.#address),
      magnitude: kernel().call.magnitude(this.#address),
      age: kernel().call.age(this.#address),
    });
  }

  set state(state: NetState) {
    this.#state = state;
    if (this.#address) this.#writeState(state);
  }

  /** Replaces the weights with a copy of these. A loaded map takes them with no array in between. */
  setWeights(weights: Float32Array, magnitude: number): void {
    if (!this.#address) return void (this.#state = { ...this.state, weights: weights.slice(), magnitude });
    const { call } = kernel();
    this.#state = undefined;
    this.#write(Field.weights, weights);
    call.setHistory(this.#address, call.fairShare(this.#address), magnitude, call.age(this.#address));
    call.refresh(this.#address);
  }

  readWeights(out: Float32Array): Float32Array {
    if (!this.#state) return this.#read(Field.weights, out);
    out.set(this.#state.weights);
    return out;
  }

  setPins(pins: readonly number[]): void {
    this.pins = pins;
    if (this.#address) this.#writePins();
  }

  #load(): number {
    if (loaded.length === MOST_LOADED || top > Math.min(CAPACITY + 3 * largest, 8 * CAPACITY))
      KernelNet.#evictAll();
    const { width, height, dimensions, topology, wrap, metric, neighborhood, featureWeights, search } =
      this.config;
    const { call } = kernel();
    const address = top;
    const end =
      call.layOut(
        address,
        width,
        height,
        dimensions,
        topology === "hex",
        wrap,
        METRICS.indexOf(metric),
        NEIGHBORHOODS.indexOf(neighborhood),
        search === "brute",
      ) >>> 0;
    kernel().reserve(end);
    top = end;
    largest = Math.max(largest, end - address);
    loaded.push(this);
    this.#address = address;
    call.initialize(address);
    if (featureWeights) {
      kernel().rows.set(featureWeights);
      call.setScales(address, ROWS);
    }
    if (this.pins.length > 0) this.#writePins();
    this.#writeState(this.state);
    return address;
  }

  static #evictAll(): void {
    for (const net of loaded) {
      net.#state = net.state;
      net.#address = 0;
    }
    // A memory cannot shrink, so one that a large map has grown is dropped.
    if (kernel().byteLength > 2 * CAPACITY) shared = undefined;
    loaded = [];
    top = HEAP;
    largest = 0;
  }

  #writeState({ weights, wins, fairShare, magnitude, age }: NetState): void {
    this.#write(Field.weights, weights);
    this.#hasWins = wins !== undefined;
    if (wins) this.#write(Field.wins, wins);
    kernel().call.setHistory(this.#address, fairShare, magnitude, age);
    kernel().call.refresh(this.#address);
  }

  #writePins(): void {
    const mobility = new Float32Array(this.size).fill(1);
    for (const node of this.pins) mobility[node] = 0;
    this.#write(Field.mobility, mobility);
    kernel().call.setPinned(this.#address, this.pins.length > 0);
  }

  #write(field: number, values: Float32Array): void {
    const { call, rows } = kernel();
    const each = values.length / this.size;
    for (let first = 0; first < this.size; first += chunkSize(each)) {
      const count = Math.min(chunkSize(each), this.size - first);
      rows.set(values.subarray(first * each, (first + count) * each));
      call.write(this.#address, field, first, count, ROWS);
    }
  }

  #read(field: number, out: Float32Array): Float32Array {
    const { call, rows } = kernel();
    const each = out.length / this.size;
    for (let first = 0; first < this.size; first += chunkSize(each)) {
      const count = Math.min(chunkSize(each), this.size - first);
      call.read(this.#address, field, first, count, ROWS);
      out.set(rows.subarray(0, count * each), first * each);
    }
    return out;
  }
}
