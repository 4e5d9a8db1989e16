// Workers that do one job and end, which gives back all the memory that the job took.

import { messageOf } from "../../math/message.ts";

type Reply<Result> = { result: Result } | { reason: string };

/** Gives a new worker its job, and ends it. `name` says what the worker is, should it not start. */
export function askOnce<Result>(
  worker: Worker,
  name: string,
  job: unknown,
  { transfer, signal }: StructuredSerializeOptions & { signal?: AbortSignal } = {},
): Promise<Result> {
  return new Promise<Result>((resolve, reject) => {
    signal?.throwIfAborted();
    signal?.addEventListener("abort", () => reject(signal.reason));
    worker.onmessage = ({ data }: MessageEvent<Reply<Result>>) =>
      "reason" in data ? reject(new Error(data.reason)) : resolve(data.result);
    worker.onerror = () => reject(new Error(`${name} did not start. Reload the page and try again`));
    worker.postMessage(job, { transfer });
  }).finally(() => worker.terminate());
}

/** The worker's side of `askOnce`. `buffersOf` lists the result's buffers that can be moved instead of copied. */
export function answerWith<Job, Result>(
  work: (job: Job) => Promise<Result>,
  buffersOf: (result: Result) => Transferable[] = () => [],
): void {
  self.onmessage = ({ data }: MessageEvent<Job>) =>
    work(data).then(
      (result) => self.postMessage({ result } satisfies Reply<Result>, { transfer: buffersOf(result) }),
      (error: unknown) => self.postMessage({ reason: messageOf(error) } satisfies Reply<Result>),
    );
}
