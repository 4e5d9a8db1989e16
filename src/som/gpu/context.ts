import { tgpu } from "typegpu";
import { CanvasTransfer } from "./canvas-transfer.ts";
import { Device } from "./device.ts";

/** Past this many submissions with no pause, the CPU waits, so that queued rows do not fill the memory. */
const MOST_QUEUED = 256;
/** Enough for the weights and the BMUs of both pieces in a crossfade. */
const CACHED_TRANSFERS = 4;

/** A device, with the canvases through which its buffers are read. */
export class GpuContext {
  readonly #reader: CanvasTransfer;
  /** By buffer size, since resizing a canvas is slow, from the least recently used on. */
  readonly #transfers = new Map<
    number,
    { readonly transfer: CanvasTransfer; version?: object; image?: ImageBitmap }
  >();

  private constructor(
    readonly device: Device,
    readonly info: GPUAdapterInfo,
  ) {
    this.#reader = new CanvasTransfer(device);
  }

  /** Starts a device with its adapter's largest buffer size. It throws the reason if there is none. */
  static async open(): Promise<GpuContext> {
    const adapter = await globalThis.navigator?.gpu?.requestAdapter({ powerPreference: "high-performance" });
    if (!adapter) throw new Error("This browser has no WebGPU");
    const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
    const gpu = await adapter.requestDevice({
      requiredLimits: { maxBufferSize, maxStorageBufferBindingSize },
    });
    const context = new GpuContext(new Device(tgpu.initFromDevice({ device: gpu })), adapter.info);
    // Some browsers compute but cannot show the result, and some add noise to a canvas to hinder tracking.
    const probe = new Uint32Array(3000).map((_, i) => Math.imul(i, 0x9e37_79b1));
    const echo = context.read(context.device.write("rows", probe), probe.length);
    if (echo?.every((word, i) => word === probe[i])) return context;
    gpu.destroy();
    throw new Error("This browser's WebGPU cannot pass its results to a canvas unchanged");
  }

  /** Waits for a buffer's first `count` words. If they do not come, the device is treated as lost. */
  read(buffer: GPUBuffer, count: number): Uint32Array | undefined {
    const words = this.#reader.read(buffer, count);
    this.device.finished = this.device.submitted;
    if (!words) this.device.abandon();
    return words;
  }

  /** Waits for the device if it is far behind. */
  throttle(): void {
    const { device } = this;
    if (device.submitted - device.finished > MOST_QUEUED) this.read(device.buffer("rows", 0), 1);
  }

  /** A packed image of a buffer's first `count` words. The last one is used again if `version` is the same. */
  pack(buffer: GPUBuffer, count: number, version: object): ImageBitmap {
    const transfers = this.#transfers;
    const [oldest] = transfers.keys();
    const key = transfers.has(count) || transfers.size < CACHED_TRANSFERS ? count : oldest;
    const entry = transfers.get(key) ?? { transfer: new CanvasTransfer(this.device) };
    transfers.delete(key);
    transfers.set(count, entry);
    if (entry.version !== version)
      Object.assign(entry, { version, image: entry.transfer.pack(buffer, count) });
    return entry.image!;
  }
}
