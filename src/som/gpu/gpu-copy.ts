import type { Random } from "../../math/random.ts";
import { checkGpuConfig, needGpu, refuseOnGpu, type GpuCopy } from "../backend.ts";
import type { KernelNet, NetState } from "../net.ts";
import type { Pixels } from "../pixels.ts";
import type { TrainingPlan } from "../plan.ts";
import type { Rows } from "../rows.ts";
import { activeBmuLog } from "../bmu-log.ts";
import { PACKED_BYTES } from "./canvas-transfer.ts";
import { loadPixels } from "./load-pixels.ts";
import { updateMap, bufferSizes } from "./update.ts";
import { createBuffers, type MapBuffers } from "./map-buffers.ts";
import { BUDGETS, findBmus } from "./search.ts";
import type { GpuContext } from "./context.ts";
import { cellSide, updatesOf } from "./train.ts";

/** Updates between two backups of the weights, which are used if the device is lost: ten seconds of a piece. */
const BACKUP_EVERY = 600;

const collected = new FinalizationRegistry<GPUBuffer>((buffer) => buffer.destroy());

/** A map's copy on whichever device is in use. */
export class DeviceCopy implements GpuCopy {
  #buffers: MapBuffers | undefined;
  /** The CPU's state at the last upload or download. */
  #synced: NetState | undefined;
  /** Whether the GPU has trained since then. */
  #ahead = false;
  #updates = 0;
  /** A new object each time that the weights change. */
  #version = {};

  constructor(
    private readonly net: KernelNet,
    private readonly context: () => GpuContext,
  ) {
    checkGpuConfig(net.config);
    const { device } = context();
    device.checkSize("map", 4 * net.size * net.config.dimensions, Math.min(device.maxBytes, PACKED_BYTES));
  }

  download(): void {
    if (!this.#ahead) return;
    const { context, weights } = this.#buffers!;
    const words = context.device.lost ? undefined : context.read(weights, weights.size / 4);
    this.#ahead = false;
    if (words) this.#keep(new Float32Array(words.buffer));
  }

  train(
    rows: Rows,
    plan: TrainingPlan,
    random: Random,
    onProgress?: (done: number, total: number) => void,
  ): boolean {
    const { conscience, elasticity, mode, steps, radius } = plan;
    refuseOnGpu({
      conscience,
      elasticity,
      "pinned nodes": this.net.pins.length,
      "missing values": rows.missing,
    });
    const total = mode === "batch" ? steps * rows.count : steps;
    const { device } = this.context();
    needGpu();
    if (device.lost) return false;
    // A refusal must leave the map as it was.
    if (mode === "batch") device.checkSize("rows", rows.values.byteLength);
    for (const end of [radius.from, radius.to]) {
      const needs = bufferSizes(this.net.config, { radius: end, side: cellSide(plan, end) });
      device.checkSize("training", Math.max(...Object.values(needs)));
    }

    let done = 0;
    for (const update of updatesOf(this.net.config, rows, plan, random)) {
      const map = this.#upload();
      // A progress callback may use other maps, which share the buffer of rows.
      if (update.rows || onProgress) device.write("rows", update.rows ?? rows.values);
      updateMap(map, update, rows, activeBmuLog());
      [this.#ahead, this.#version] = [true, {}];
      if (++this.#updates % BACKUP_EVERY === 0) this.#backUp(map);
      map.context.throttle();
      onProgress?.((done += update.count), total);
    }
    return true;
  }

  map(rows: Rows | Required<Pixels>): Uint32Array | undefined {
    refuseOnGpu({ "missing values": "missing" in rows && rows.missing });
    const context = this.context();
    const { device } = context;
    const count = "count" in rows ? rows.count : rows.width * rows.height;
    if (device.lost || count === 0) return undefined;
    device.checkSize("rows", 4 * count, PACKED_BYTES);
    if ("values" in rows) device.write("rows", rows.values);
    else loadPixels(device, rows, this.net.config.dimensions, false);
    return context.read(findBmus(this.#upload(), count, BUDGETS.exact), count);
  }

  packedImage(pixels?: Required<Pixels>): ImageBitmap | undefined {
    const context = this.context();
    // Weights that are only on the CPU are drawn from there.
    if (context.device.lost || (!pixels && !this.#buffers)) return undefined;
    const map = this.#upload();
    if (!pixels) return context.pack(map.weights, map.weights.size / 4, this.#version);
    const count = loadPixels(context.device, pixels, map.config.dimensions, true);
    return context.pack(findBmus(map, count, BUDGETS.drawing), count, {});
  }

  /** The map's buffers on the current device, with the newest weights in them. */
  #upload(): MapBuffers {
    const context = this.context();
    if (this.#buffers?.context !== context) {
      this.#buffers = createBuffers(context, this.net.config);
      collected.register(this, this.#buffers.weights);
      [this.#synced, this.#ahead] = [undefined, false];
    }
    if (!this.#ahead && this.net.state !== this.#synced) {
      [this.#synced, this.#version] = [this.net.state, {}];
      context.device.gpu.queue.writeBuffer(
        this.#buffers.weights,
        0,
        this.#synced.weights as Float32Array<ArrayBuffer>,
      );
    }
    return this.#buffers;
  }

  #keep(weights: Float32Array): void {
    this.net.state = this.#synced = { ...this.net.state, weights };
  }

  #backUp({ context, weights }: MapBuffers): void {
    const known = this.#synced;
    context.device.readLater(weights).then(
      (copy) => this.#ahead && this.#synced === known && this.#keep(new Float32Array(copy)),
      // If the device was lost, the previous backup is kept.
      () => {},
    );
  }
}
