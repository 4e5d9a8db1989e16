import { tgpu } from "typegpu";
import { Courier } from "./courier.ts";
import { Device } from "./device.ts";

/** Past this many submissions with no pause, the CPU waits, or their rows would pile up in memory. */
const MOST_QUEUED = 256;

/** A device and the ways of getting numbers off it. */
export class Station {
  readonly #reader: Courier;
  readonly #weights: Courier;
  readonly #winners: Courier;
  #sent: { readonly edition: object; readonly parcel: ImageBitmap } | undefined;

  private constructor(
    readonly device: Device,
    readonly info: GPUAdapterInfo,
  ) {
    [this.#reader, this.#weights, this.#winners] = [0, 1, 2].map(() => new Courier(device));
  }

  /** Starts a device with all the room that its adapter has. It throws the reason if there is none. */
  static async open(): Promise<Station> {
    const adapter = await globalThis.navigator?.gpu?.requestAdapter({ powerPreference: "high-performance" });
    if (!adapter) throw new Error("This browser has no WebGPU");
    const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
    const gpu = await adapter.requestDevice({
      requiredLimits: { maxBufferSize, maxStorageBufferBindingSize },
    });
    const station = new Station(new Device(tgpu.initFromDevice({ device: gpu })), adapter.info);
    // Some browsers compute but cannot show the result, and some add noise to a canvas to hinder tracking.
    const probe = new Uint32Array(3000).map((_, i) => Math.imul(i, 0x9e37_79b1));
    const echo = station.read(station.device.write("rows", probe), probe.length);
    if (echo?.every((word, i) => word === probe[i])) return station;
    gpu.destroy();
    throw new Error("This browser's WebGPU cannot pass its results to a canvas unchanged");
  }

  /** Waits for a buffer's first `count` words. If they do not come, the device is given up as lost. */
  read(buffer: GPUBuffer, count: number): Uint32Array | undefined {
    const words = this.#reader.read(buffer, count);
    this.device.finished = this.device.submitted;
    if (!words) this.device.abandon();
    return words;
  }

  /** Waits for the device if it is far behind. */
  keepUp(): void {
    const { device } = this;
    if (device.submitted - device.finished > MOST_QUEUED) this.read(device.buffer("rows", 0), 1);
  }

  /** A parcel of weights, which is the last one again if their edition is the same. */
  sendWeights(weights: GPUBuffer, edition: object): ImageBitmap {
    if (this.#sent?.edition !== edition)
      this.#sent = { edition, parcel: this.#weights.send(weights, weights.size / 4) };
    return this.#sent.parcel;
  }

  sendWinners(winners: GPUBuffer, count: number): ImageBitmap {
    return this.#winners.send(winners, count);
  }
}
