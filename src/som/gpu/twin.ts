import type { Random } from "../../math/random.ts";
import { checkGpuConfig, needGpu, refuseOnGpu, type Twin } from "../backend.ts";
import type { Net, NetState } from "../net.ts";
import type { Pixels } from "../pixels.ts";
import type { Plan } from "../plan.ts";
import type { Rows } from "../rows.ts";
import { runningTape } from "../tape.ts";
import { PARCEL_ROOM } from "./courier.ts";
import { loadPixels } from "./load-pixels.ts";
import { moveMap, needsOf } from "./move.ts";
import { moveIn, type Resident } from "./resident.ts";
import { BUDGETS, findWinners } from "./search.ts";
import type { Station } from "./station.ts";
import { cellSide, updatesOf } from "./train.ts";

/** Updates between two copies of the weights, which a lost device goes back to: ten seconds of a piece. */
const COPY_EVERY = 600;

const dropped = new FinalizationRegistry<GPUBuffer>((buffer) => buffer.destroy());

/** A map's twin on whichever device is in use. */
export class DeviceTwin implements Twin {
  #resident: Resident | undefined;
  /** The CPU's state as the GPU last had it or gave it. */
  #known: NetState | undefined;
  /** Whether the GPU has trained on since. */
  #ahead = false;
  #updates = 0;
  /** What tells these weights from any that the map had before. */
  #edition = {};

  constructor(
    private readonly net: Net,
    private readonly station: () => Station,
  ) {
    checkGpuConfig(net.config);
    const { device } = station();
    device.checkRoom("map", 4 * net.size * net.config.dimensions, Math.min(device.room, PARCEL_ROOM));
  }

  settle(): void {
    if (!this.#ahead) return;
    const { station, weights } = this.#resident!;
    const words = station.device.lost ? undefined : station.read(weights, weights.size / 4);
    this.#ahead = false;
    if (words) this.#keep(new Float32Array(words.buffer));
  }

  train(rows: Rows, plan: Plan, random: Random, onProgress?: (done: number, total: number) => void): boolean {
    const { conscience, elasticity, mode, steps, radius } = plan;
    refuseOnGpu({
      conscience,
      elasticity,
      "pinned nodes": this.net.pins.length,
      "missing values": rows.missing,
    });
    const total = mode === "batch" ? steps * rows.count : steps;
    const { device } = this.station();
    needGpu();
    if (device.lost) return false;
    // A refusal must leave the map as it was.
    if (mode === "batch") device.checkRoom("rows", rows.values.byteLength);
    for (const end of [radius.from, radius.to]) {
      const needs = needsOf(this.net.config, { radius: end, side: cellSide(plan, end) });
      device.checkRoom("training", Math.max(...Object.values(needs)));
    }

    let done = 0;
    for (const update of updatesOf(this.net.config, rows, plan, random)) {
      const map = this.#enter();
      // The caller may use other maps as it hears of progress.
      if (update.rows || onProgress) device.write("rows", update.rows ?? rows.values);
      moveMap(map, update, rows, runningTape());
      [this.#ahead, this.#edition] = [true, {}];
      if (++this.#updates % COPY_EVERY === 0) this.#copyLater(map);
      map.station.keepUp();
      onProgress?.((done += update.count), total);
    }
    return true;
  }

  map(rows: Rows | Required<Pixels>): Uint32Array | undefined {
    refuseOnGpu({ "missing values": "missing" in rows && rows.missing });
    const station = this.station();
    const { device } = station;
    const count = "count" in rows ? rows.count : rows.width * rows.height;
    if (device.lost || count === 0) return undefined;
    device.checkRoom("rows", 4 * count, PARCEL_ROOM);
    if ("values" in rows) device.write("rows", rows.values);
    else loadPixels(device, rows, this.net.config.dimensions, false);
    return station.read(findWinners(this.#enter(), count, BUDGETS.exact), count);
  }

  parcel(pixels?: Required<Pixels>): ImageBitmap | undefined {
    const station = this.station();
    // Weights that are only on the CPU are drawn from there.
    if (station.device.lost || (!pixels && !this.#resident)) return undefined;
    const map = this.#enter();
    if (!pixels) return station.send(map.weights, map.weights.size / 4, this.#edition);
    const count = loadPixels(station.device, pixels, map.config.dimensions, true);
    return station.send(findWinners(map, count, BUDGETS.drawing), count, {});
  }

  /** The map on the device in use, with the newest weights that there are. */
  #enter(): Resident {
    const station = this.station();
    if (this.#resident?.station !== station) {
      this.#resident = moveIn(station, this.net.config);
      dropped.register(this, this.#resident.weights);
      [this.#known, this.#ahead] = [undefined, false];
    }
    if (!this.#ahead && this.net.state !== this.#known) {
      [this.#known, this.#edition] = [this.net.state, {}];
      station.device.gpu.queue.writeBuffer(
        this.#resident.weights,
        0,
        this.#known.weights as Float32Array<ArrayBuffer>,
      );
    }
    return this.#resident;
  }

  #keep(weights: Float32Array): void {
    this.net.state = this.#known = { ...this.net.state, weights };
  }

  #copyLater({ station, weights }: Resident): void {
    const known = this.#known;
    station.device.readLater(weights).then(
      (copy) => this.#ahead && this.#known === known && this.#keep(new Float32Array(copy)),
      // The last copy stands.
      () => {},
    );
  }
}
