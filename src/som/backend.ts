// The interface of the GPU back end, which is a separate module so that a CPU map does not load it: see gpu/index.ts.

import type { Config } from "./config.ts";
import type { KernelNet } from "./net.ts";
import type { Random } from "../math/random.ts";
import type { Pixels } from "./pixels.ts";
import type { TrainingPlan } from "./plan.ts";
import type { Rows } from "./rows.ts";

/** The GPU is missing, or cannot do what was asked of it. The CPU can. */
export class GpuRefusal extends RangeError {}

/**
 * A map's copy on the GPU. Whichever copy was changed last holds the weights. While a lost device is being replaced,
 * these calls return false or undefined, and the CPU does the work from the weights that it last had.
 */
export interface GpuCopy {
  /** Brings the weights back to the CPU, if training has changed them. */
  download(): void;
  train(
    rows: Rows,
    plan: TrainingPlan,
    random: Random,
    onProgress?: (done: number, total: number) => void,
  ): boolean;
  map(rows: Rows | Required<Pixels>): Uint32Array | undefined;
  packedImage(pixels?: Required<Pixels>): ImageBitmap | undefined;
}

/** The GPU that maps use. */
export interface Gpu {
  /** The adapter's vendor and model. */
  readonly name: string;
  /** Whether the adapter is an emulation on the CPU. */
  readonly software: boolean;
  /** False while a lost device is being replaced. */
  readonly ready: boolean;
  /** How many devices it has lost. */
  readonly losses: number;
  /** Waits for the work queued so far. */
  done(): Promise<void>;
  copy(net: KernelNet): GpuCopy;
}

const [MOST_DIMENSIONS, LONGEST_SIDE] = [32, 65_536];

let current: Gpu | string = "WebGPU is not open: await openGpu() first";

/** Sets the GPU that maps use, or the reason that there is none. */
export function setGpu(gpu: Gpu | string): void {
  current = gpu;
}

/** The GPU in use, if there is one. */
export const gpuInUse = (): Gpu | undefined => (typeof current === "string" ? undefined : current);

/** The GPU in use, or a refusal that says why there is none. */
export function needGpu(): Gpu {
  if (typeof current === "string") throw new GpuRefusal(`${current}.`);
  return current;
}

/** Throws for the first of these options that is set. */
export function refuseOnGpu(options: Readonly<Record<string, unknown>>): void {
  const used = Object.keys(options).find((name) => options[name]);
  if (used) throw new GpuRefusal(`The GPU back end does not support ${used}.`);
}

/** Refuses a map that the GPU's kernels were not written for. */
export function checkGpuConfig(config: Config): void {
  const { width, height, dimensions, topology, metric, neighborhood, featureWeights } = config;
  refuseOnGpu({
    [`a "${topology}" lattice`]: topology !== "square",
    [`the "${metric}" metric`]: metric !== "euclidean",
    [`the "${neighborhood}" neighborhood`]: neighborhood !== "gaussian",
    featureWeights,
    [`more than ${MOST_DIMENSIONS} dimensions`]: dimensions > MOST_DIMENSIONS,
    [`a side of more than ${LONGEST_SIDE} nodes`]: Math.max(width, height) > LONGEST_SIDE,
  });
}
