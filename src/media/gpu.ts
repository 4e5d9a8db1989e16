/** Loads the GPU back end and opens WebGPU. If that fails, a piece that asks for the GPU is given the reason. */
export async function loadGpu(): Promise<void> {
  await import("../som/gpu/index.ts").then(({ openGpu }) => openGpu()).catch(() => {});
}

/** Loads the GPU back end if one of these values chooses it, or is a cue (which is JSON) that does. */
export async function loadGpuFor(values: readonly unknown[]): Promise<void> {
  if (values.some((value) => /^gpu$|:"gpu"/.test(String(value)))) await loadGpu();
}
