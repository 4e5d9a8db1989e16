// somscape/gpu: the WebGPU back end. It is loaded apart, so that a map on the CPU pays nothing for it.

import { causeOf } from "../../math/message.ts";
import { type Gpu, needGpu, setGpu, type Twin } from "../backend.ts";
import type { Net } from "../net.ts";
import { Station } from "./station.ts";
import { DeviceTwin } from "./twin.ts";

/** It gives up after this many devices in a row have failed to start, or to last this many milliseconds. */
const [MOST_FAILURES, PROBATION] = [5, 30_000];
/** The milliseconds before another try, for each failure so far. */
const PAUSE = 250;

const wait = (milliseconds: number): Promise<void> =>
  new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Keeps a device running, and replaces it when it is lost. */
class WebGpu implements Gpu {
  #station!: Station;
  #replaced = 0;
  #failures = 0;

  constructor(station: Station) {
    this.#use(station);
  }

  get name(): string {
    const { vendor, architecture, device, description } = this.#station.info;
    return [vendor, architecture, device, description].filter(Boolean).join(" ");
  }

  get software(): boolean {
    return this.#station.info.isFallbackAdapter;
  }

  get ready(): boolean {
    return !this.#station.device.lost;
  }

  get losses(): number {
    return this.#replaced + Number(!this.ready);
  }

  done(): Promise<void> {
    return this.#station.device.done();
  }

  twin(net: Net): Twin {
    return new DeviceTwin(net, () => this.#station);
  }

  #use(station: Station): void {
    const { device } = (this.#station = station);
    let cause: string | undefined;
    // Work that failed, as for want of memory, leaves weights that cannot be trusted.
    device.gpu.addEventListener("uncapturederror", ({ error }) => {
      cause ??= error.message;
      device.abandon();
    });
    const probation = setTimeout(() => (this.#failures = 0), PROBATION);
    void device.gpu.lost.then(({ message }) => {
      device.lost = true;
      clearTimeout(probation);
      return this.#replace(cause ?? message);
    });
  }

  async #replace(cause: string): Promise<void> {
    while (this.#failures < MOST_FAILURES) {
      await wait(PAUSE * this.#failures++);
      const next = await Station.open().catch(() => undefined);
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
  await (opening ??= Station.open().then(
    (station) => setGpu(new WebGpu(station)),
    (error: unknown) => setGpu(causeOf(error)),
  ));
  return needGpu();
}

export type { Gpu };
