import { answerWith } from "../../media/import/one-job.ts";

/** A request, and the milliseconds that it may take. */
export interface UploadJob {
  readonly url: string;
  readonly options: RequestInit;
  readonly body: Uint8Array<ArrayBuffer>;
  readonly patience: number;
}

answerWith(async ({ url, options, body, patience }: UploadJob) => {
  const response = await fetch(url, {
    ...options,
    body: new Blob([body]),
    signal: AbortSignal.timeout(patience),
  });
  return response.ok;
});
