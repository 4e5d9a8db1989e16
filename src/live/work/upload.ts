import { askOnce } from "../../media/import/one-job.ts";
import { fetchArguments, patienceFor, request, ServerGone } from "./request.ts";
import type { UploadJob } from "./upload-worker.ts";

const PART_BYTES = 16 << 20;

/** Sends one part from a worker of its own, whose end frees the copies that a request makes. */
async function put(path: string, body: Uint8Array<ArrayBuffer>): Promise<void> {
  const [url, options] = fetchArguments("PUT file", { path, time: Date.now() });
  const job: UploadJob = {
    url: new URL(url, document.baseURI).href,
    options,
    body,
    patience: patienceFor(body.length),
  };
  const worker = new Worker(new URL("./upload-worker.ts", import.meta.url), { type: "module" });
  const sending = askOnce<boolean>(worker, "The uploader", job, { transfer: [body.buffer] });
  if (!(await sending.catch(() => false))) throw new ServerGone();
}

/**
 * Writes a very large file straight to the work folder, or throws. The outbox would copy all of it twice, and the page
 * would keep those copies until some garbage collection.
 */
export async function upload(path: string, contents: readonly Uint8Array[]): Promise<void> {
  const id = crypto.randomUUID();
  let parts = 0;
  for (const bytes of contents)
    for (let at = 0; at < bytes.length; at += PART_BYTES)
      await put(`partial/${id}-${parts++}`, bytes.slice(at, at + PART_BYTES));
  await request("POST join", { path, id, parts }, undefined, patienceFor(parts * PART_BYTES));
}
