/** A request, and the milliseconds that it may take. */
export interface UploadJob {
  readonly url: string;
  readonly options: RequestInit;
  readonly body: Uint8Array<ArrayBuffer>;
  readonly patience: number;
}

self.onmessage = async ({ data: { url, options, body, patience } }: MessageEvent<UploadJob>) => {
  const sending = fetch(url, { ...options, body: new Blob([body]), signal: AbortSignal.timeout(patience) });
  self.postMessage((await sending.catch(() => undefined))?.ok === true);
};
