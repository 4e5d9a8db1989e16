/**
 * Settles once WebGPU is open or known to be missing. It starts as the page loads, since a cue may call for it in
 * the middle of a tick.
 */
export const gpuSettled: Promise<unknown> = import("../som/gpu/index.ts")
  .then(({ openGpu }) => openGpu())
  // A piece that asks for the GPU is given the reason.
  .catch(() => {});
