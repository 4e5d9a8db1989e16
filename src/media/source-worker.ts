import { doSourceJob, type JobResults, type SourceJob } from "./source-job.ts";

self.onmessage = async ({ data }: MessageEvent<SourceJob>) => {
  // Work that fails here reports its error when the page does it.
  const done = await doSourceJob(data).catch((): JobResults => ({ results: new Map() }));
  // This thread's caches keep the originals, and the page takes the copies without copying them again.
  const copies = structuredClone(done);
  const arrays = [...copies.results.values(), ...(copies.starts ?? [])].flatMap((result) =>
    ArrayBuffer.isView(result) ? [result] : Object.values(result).filter(ArrayBuffer.isView),
  );
  self.postMessage(copies, { transfer: [...new Set(arrays.map(({ buffer }) => buffer))] });
};
