import {
  d,
  type TgpuBindGroupLayout,
  type TgpuComputeFn,
  type TgpuComputePipeline,
  type TgpuRoot,
  writeToArrayBuffer,
} from "typegpu";
import { GpuRefusal } from "../backend.ts";

/** What a kernel's layout asks for, by name. Extra entries are ignored. */
export type Bindings = Readonly<Record<string, GPUBuffer | GPUTextureView>>;

/** A kernel for maps of any number of dimensions, with the layout that it reads. */
export interface Shader {
  readonly layout: TgpuBindGroupLayout;
  readonly make: (dimensions: number) => TgpuComputeFn;
}

/** The most numbers that one submission may have to read. A system resets a GPU that is held for two seconds. */
const MOST_WORK = 0x1_0000_0000;
/** The bytes that are copied between two pauses, so that a large read does not stall the picture. */
const SLICE = 0x40_0000;

/** One WebGPU device, with the pipelines and the working buffers that all its maps share. */
export class Device {
  lost = false;
  /** How many submissions it has been given, and how many of them it is known to have finished. */
  submitted = 0;
  finished = 0;
  readonly gpu: GPUDevice;
  readonly #pipelines = new Map<Shader, TgpuComputePipeline[]>();
  readonly #buffers = new Map<string, GPUBuffer>();
  #encoder: GPUCommandEncoder | undefined;

  constructor(private readonly root: TgpuRoot) {
    this.gpu = root.device;
  }

  /** The most bytes that a buffer may hold. */
  get maxBytes(): number {
    const { maxBufferSize, maxStorageBufferBindingSize } = this.gpu.limits;
    return Math.min(maxBufferSize, maxStorageBufferBindingSize);
  }

  /** Refuses work that needs a larger buffer than the adapter allows. */
  checkSize(what: string, bytes: number, maxBytes: number = this.maxBytes): void {
    if (bytes <= maxBytes) return;
    const [needed, allowed] = [Math.ceil(bytes / 0x10_0000), Math.floor(maxBytes / 0x10_0000)];
    throw new GpuRefusal(`The ${what} would take ${needed} MB at once, and this GPU allows ${allowed} MB.`);
  }

  createBuffer(size: number, usage: number = GPUBufferUsage.STORAGE): GPUBuffer {
    return this.gpu.createBuffer({ size, usage: usage | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST });
  }

  /** A shared buffer of at least this size. What it held is lost if it has to grow. */
  buffer(name: string, bytes: number, usage?: number): GPUBuffer {
    const held = this.#buffers.get(name);
    if (held && held.size >= bytes) return held;
    this.checkSize(name, bytes);
    held?.destroy();
    // A cooling map needs a little more every tick.
    const made = this.createBuffer(
      Math.min(this.maxBytes, 16 * Math.ceil((held ? 1.5 * bytes : bytes) / 16)),
      usage,
    );
    this.#buffers.set(name, made);
    return made;
  }

  /** Fills a shared buffer. Kernels that are not yet submitted will see the new contents too. */
  write(name: string, data: ArrayBufferView): GPUBuffer {
    const buffer = this.buffer(name, data.byteLength);
    this.gpu.queue.writeBuffer(buffer, 0, data as Uint8Array<ArrayBuffer>);
    return buffer;
  }

  fill<Schema extends d.AnyWgslData>(
    buffer: GPUBuffer,
    schema: Schema,
    value: d.InferInput<Schema>,
  ): GPUBuffer {
    const bytes = new ArrayBuffer(d.sizeOf(schema));
    writeToArrayBuffer(bytes, schema, value);
    this.gpu.queue.writeBuffer(buffer, 0, bytes);
    return buffer;
  }

  uniform<Schema extends d.AnyWgslData>(
    name: string,
    schema: Schema,
    value: d.InferInput<Schema>,
  ): GPUBuffer {
    return this.fill(this.buffer(name, d.sizeOf(schema), GPUBufferUsage.UNIFORM), schema, value);
  }

  /** The commands for the next `submit`. */
  get commands(): GPUCommandEncoder {
    return (this.#encoder ??= this.gpu.createCommandEncoder());
  }

  /** Runs a kernel on this many workgroups across and down. */
  run(kernel: Shader, dimensions: number, bindings: Bindings, across: number, down = 1): void {
    const { root } = this;
    const made = this.#pipelines.get(kernel) ?? this.#pipelines.set(kernel, []).get(kernel)!;
    (made[dimensions] ??= root.createComputePipeline({ compute: kernel.make(dimensions) }))
      .with(root.createBindGroup(kernel.layout, bindings as never))
      .with(this.commands)
      .dispatchWorkgroups(Math.ceil(across), Math.ceil(down));
  }

  /** Splits work on `count` items, of `cost` each, into submissions of whole workgroups that stay under MOST_WORK. */
  inChunks(count: number, cost: number, group: number, work: (first: number, count: number) => void): void {
    const groups = Math.min(
      Math.ceil(MOST_WORK / cost / group),
      this.gpu.limits.maxComputeWorkgroupsPerDimension,
    );
    for (let first = 0; first < count; first += groups * group) {
      work(first, Math.min(groups * group, count - first));
      this.submit();
    }
  }

  submit(): void {
    this.gpu.queue.submit([this.commands.finish()]);
    this.#encoder = undefined;
    const submitted = ++this.submitted;
    void this.done().then(() => (this.finished = Math.max(this.finished, submitted)));
  }

  /** Destroys the device, and marks it as lost. */
  abandon(): void {
    this.lost = true;
    this.gpu.destroy();
  }

  /** Waits until the work so far is over, or the device is lost. */
  done(): Promise<void> {
    return this.gpu.queue.onSubmittedWorkDone().catch(() => {});
  }

  /** A buffer's first bytes as they are now, without waiting for them. It fails if the device is lost. */
  async readLater(buffer: GPUBuffer, size: number = buffer.size): Promise<ArrayBuffer> {
    const copy = this.gpu.createBuffer({ size, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
    try {
      this.commands.copyBufferToBuffer(buffer, 0, copy, 0, size);
      this.submit();
      await copy.mapAsync(GPUMapMode.READ);
      const [from, to] = [new Uint8Array(copy.getMappedRange()), new Uint8Array(size)];
      for (let at = 0; at < size; at += SLICE) {
        if (at > 0) await new Promise((resolve) => setTimeout(resolve, 16));
        if (copy.mapState !== "mapped") throw new Error("The device was lost.");
        to.set(from.subarray(at, at + SLICE), at);
      }
      return to.buffer;
    } finally {
      copy.destroy();
    }
  }
}
