// A map's numbers live in ordinary arrays until it is used, then in a WebAssembly memory that all maps share.
// When that is full its tenants move back out and it starts again. So no map needs freeing, and any number of them
// can exist, where a memory each would reserve gigabytes of address space apiece.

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
  /** The steps since vanishing weights were last set to 0. */
  readonly age: number;
}

const MOST_TENANTS = 64;
const ROOM = 32 * 1024 * 1024;

let shared: Kernel | undefined;
let tenants: Net[] = [];
let top = HEAP;
/** The size of the largest tenant. Several such fit, so that maps used in turn do not keep evicting each other. */
let largest = 0;

/** The kernel in use. Ask again after any call to the user's code, which may have used other maps. */
export function kernel(): Kernel {
  return (shared ??= new Kernel());
}

/** A map's place in the kernel. */
export class Net {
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
  enter(): number {
    return this.#address || this.#moveIn();
  }

  /** The map's address, for training. */
  change(conscience: boolean): number {
    const address = this.enter();
    this.#state = undefined;
    this.#hasWins ||= conscience;
    return address;
  }

  /** Where there is free memory, until another map enters. */
  spare(): number {
    this.enter();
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

  readWeights(out: Float32Array): Float32Array {
    if (!this.#state) return this.#read(Field.weights, out);
    out.set(this.#state.weights);
    return out;
  }

  setPins(pins: readonly number[]): void {
    this.pins = pins;
    if (this.#address) this.#writePins();
  }

  #moveIn(): number {
    if (tenants.length === MOST_TENANTS || top > Math.min(ROOM + 3 * largest, 8 * ROOM)) Net.#evictAll();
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
    tenants.push(this);
    this.#address = address;
    call.wire(address);
    if (featureWeights) {
      kernel().rows.set(featureWeights);
      call.setScales(address, ROWS);
    }
    if (this.pins.length > 0) this.#writePins();
    this.#writeState(this.state);
    return address;
  }

  static #evictAll(): void {
    for (const tenant of tenants) {
      tenant.#state = tenant.state;
      tenant.#address = 0;
    }
    // A memory cannot shrink, so one that a large map stretched is dropped.
    if (kernel().byteLength > 2 * ROOM) shared = undefined;
    tenants = [];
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
