import { ClipStore, type Footage } from "./store.ts";

/** A video, an animated GIF or numbered frames, to be made into a clip. */
export interface ClipJob {
  readonly name: string;
  readonly files: readonly Footage[];
  /** Takes numbered pictures as frames, however little each resembles the next. */
  readonly forced?: boolean;
}

/**
 * Shows an import's progress. `update` is told what is being done, and the share of that which is done. Calling
 * `cancel` ends the import with that error.
 */
export type ClipProgress = (cancel: (reason: Error) => void) => {
  update(status: string, share: number): void;
  end?(): void;
};

export type ClipStage = "Converting" | "Decoding";
export type ClipReply =
  | { stage: ClipStage; share: number; folder: string }
  | { bytes: Uint8Array<ArrayBuffer> }
  | { reason: string };

/**
 * Decodes footage into the server's store of clips, unless it is there already, and gives the clip's own small file.
 * It gives nothing for a GIF that does not move, or for numbered pictures that are not the frames of one film.
 */
export async function importClip(job: ClipJob, showProgress?: ClipProgress): Promise<File | undefined> {
  const worker = new Worker(new URL("./clip-worker.ts", import.meta.url), { type: "module" });
  let progress: ReturnType<ClipProgress> | undefined;
  /** Where its frames go, once there may be some. */
  let folder: string | undefined;
  const bytes = await new Promise<Uint8Array<ArrayBuffer>>((resolve, reject) => {
    const refuse = (reason: string): void => reject(new Error(`Cannot use "${job.name}": ${reason}.`));
    worker.onmessage = ({ data }: MessageEvent<ClipReply>) => {
      if ("bytes" in data) resolve(data.bytes);
      else if ("reason" in data) refuse(data.reason);
      else {
        folder = data.folder;
        (progress ??= showProgress?.(reject))?.update(`${data.stage} ${job.name}`, data.share);
      }
    };
    worker.onerror = () => refuse("the clip decoder did not start. Reload the page and try again");
    worker.postMessage({ job, base: document.baseURI });
  })
    .finally(() => (worker.terminate(), progress?.end?.()))
    .catch(async (error: unknown) => {
      if (folder) await new ClipStore(document.baseURI).discard(folder).catch(() => {});
      throw error;
    });
  return bytes.length > 0 ? new File([bytes], job.name) : undefined;
}
