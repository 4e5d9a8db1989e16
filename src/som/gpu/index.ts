// somscape/gpu: the WebGPU back end. It is loaded apart, so that a map on the CPU pays nothing for it.

import { type Gpu, needGpu, setGpu, type Twin } from "../backend.ts";
import type { Net } from "../net.ts";
import { Station } from "./station.ts";
import { DeviceTwin } from "./twin.ts";

/** It stops after this many devices in a row have failed before they were proven by so many submissions. */
const [MOST_FAILURES, PROVEN] = [4, 2000];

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

  get losses(): number {
    return this.#replaced + Number(this.#station.device.lost);
  }

  done(): Promise<void> {
    return this.#station.device.done();
  }

  twin(net: Net): Twin {
    return new DeviceTwin(net, () => this.#station);
  }

  #use(station: Station): void {
    const { device } = (this.#station = station);
    // Work that failed, as for want of memory, leaves weights that cannot be trusted.
    device.gpu.addEventListener("uncapturederror", () => device.abandon());
    void device.gpu.lost.then(async () => {
      device.lost = true;
      this.#failures = device.submitted < PROVEN ? this.#failures + 1 : 0;
      const next = this.#failures < MOST_FAILURES && (await Station.open().catch(() => undefined));
      if (!next) return setGpu("The GPU failed, and did not come back");
      this.#replaced++;
      this.#use(next);
    });
  }
}

let opening: Promise<void> | undefined;

/** Starts WebGPU, after which maps may ask for `backend: "gpu"`. It fails with the reason if there is none. */
export async function openGpu(): Promise<Gpu> {
  await (opening ??= Station.open().then(
    (station) => setGpu(new WebGpu(station)),
    (error: Error) => setGpu(error.message.replace(/\.$/, "")),
  ));
  return needGpu();
}

export type { Gpu };
