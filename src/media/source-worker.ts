import { doSourceJob, type SourceJob } from "./source-job.ts";

self.onmessage = async ({ data }: MessageEvent<SourceJob>) => {
  // A source that fails here reports its error when the page makes it.
  const results = await doSourceJob(data).catch(() => new Map<string, object>());
  // This thread's caches keep the originals, and the page takes the copies without copying them again.
  const copies = structuredClone(results);
  const arrays = [...copies.values()].flatMap((result) =>
    ArrayBuffer.isView(result) ? [result] : Object.values(result).filter(ArrayBuffer.isView),
  );
  self.postMessage(copies, { transfer: [...new Set(arrays.map(({ buffer }) => buffer))] });
};
