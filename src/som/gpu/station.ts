import { tgpu } from "typegpu";
import { Courier } from "./courier.ts";
import { Device } from "./device.ts";

/** Past this many submissions with no pause, the CPU waits, or their rows would pile up in memory. */
const MOST_QUEUED = 256;
/** Enough for the weights and the winners of both pieces in a crossfade. */
const COURIERS = 4;

/** A device and the ways of getting numbers off it. */
export class Station {
  readonly #reader: Courier;
  /** By the words that they carry, since a canvas that changes size has to be made anew. The last used is last. */
  readonly #couriers = new Map<
    number,
    { readonly courier: Courier; edition?: object; parcel?: ImageBitmap }
  >();

  private constructor(
    readonly device: Device,
    readonly info: GPUAdapterInfo,
  ) {
    this.#reader = new Courier(device);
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

  /** A parcel of a buffer's first `count` words, which is the last one again if their edition is the same. */
  send(buffer: GPUBuffer, count: number, edition: object): ImageBitmap {
    const couriers = this.#couriers;
    const [oldest] = couriers.keys();
    const key = couriers.has(count) || couriers.size < COURIERS ? count : oldest;
    const line = couriers.get(key) ?? { courier: new Courier(this.device) };
    couriers.delete(key);
    couriers.set(count, line);
    if (line.edition !== edition) Object.assign(line, { edition, parcel: line.courier.send(buffer, count) });
    return line.parcel!;
  }
}
