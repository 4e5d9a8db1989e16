// somscape/gpu: the WebGPU back end. It is a separate module, so that a map on the CPU pays nothing for it.

import { causeOf } from "../../math/message.ts";
import { type Gpu, needGpu, setGpu, type GpuCopy } from "../backend.ts";
import type { KernelNet } from "../net.ts";
import { GpuContext } from "./context.ts";
import { DeviceCopy } from "./gpu-copy.ts";

/** It gives up after this many devices in a row have failed to start, or to last this many milliseconds. */
const [MOST_FAILURES, STABLE_AFTER] = [5, 30_000];
/** The milliseconds before another try, for each failure so far. */
const PAUSE = 250;

const wait = (milliseconds: number): Promise<void> =>
  new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Keeps a device running, and replaces it when it is lost. */
class WebGpu implements Gpu {
  #context!: GpuContext;
  #replaced = 0;
  #failures = 0;

  constructor(context: GpuContext) {
    this.#use(context);
  }

  get name(): string {
    const { vendor, architecture, device, description } = this.#context.info;
    return [vendor, architecture, device, description].filter(Boolean).join(" ");
  }

  get software(): boolean {
    return this.#context.info.isFallbackAdapter;
  }

  get ready(): boolean {
    return !this.#context.device.lost;
  }

  get losses(): number {
    return this.#replaced + Number(!this.ready);
  }

  done(): Promise<void> {
    return this.#context.device.done();
  }

  copy(net: KernelNet): GpuCopy {
    return new DeviceCopy(net, () => this.#context);
  }

  #use(context: GpuContext): void {
    const { device } = (this.#context = context);
    let cause: string | undefined;
    // Work that failed, such as by running out of memory, leaves weights that cannot be trusted.
    device.gpu.addEventListener("uncapturederror", ({ error }) => {
      cause ??= error.message;
      device.abandon();
    });
    const stable = setTimeout(() => (this.#failures = 0), STABLE_AFTER);
    void device.gpu.lost.then(({ message }) => {
      device.lost = true;
      clearTimeout(stable);
      return this.#replace(cause ?? message);
    });
  }

  async #replace(cause: string): Promise<void> {
    while (this.#failures < MOST_FAILURES) {
      await wait(PAUSE * this.#failures++);
      const next = await GpuContext.open().catch(() => undefined);
      if (!next) continue;
      this.#replaced++;
      return this.#use(next);
    }
    setGpu(`The GPU keeps failing (${causeOf(cause.split("\n")[0])})`);
  }
}

let opening: Promise<void> | undefined;

/** Starts WebGPU, after which maps may ask for `backend: "gpu"`. It fails with the reason if there is none. */
export async function openGpu(): Promise<Gpu> {
  await (opening ??= GpuContext.open().then(
    (context) => setGpu(new WebGpu(context)),
    (error: unknown) => setGpu(causeOf(error)),
  ));
  return needGpu();
}

export type { Gpu };
