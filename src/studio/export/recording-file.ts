import { request } from "../../live/work/request.ts";
import { download } from "../dom.ts";

/** A recording that is being written. Nothing of it shows until it is kept. */
export interface RecordingFile {
  /** The name of its partial file in the work folder. A download has none. */
  readonly id?: string;
  /** Without a position, the bytes go at the end. */
  write(this: void, bytes: Blob | Uint8Array, position?: number): Promise<void>;
  /** Gives the words for where it now is. */
  keep(): Promise<string>;
  discard(): Promise<unknown>;
}

/** A file in the work folder. Once it is whole, the server gives it a name that no other recording has. */
export async function createDiskFile(stem: string, extension: string): Promise<RecordingFile> {
  const id = crypto.randomUUID();
  const path = `partial/${id}`;
  let size = 0;
  const write = async (bytes: Blob | Uint8Array, at = size): Promise<void> => {
    size = await (await request("PATCH file", { path, at }, bytes)).json();
  };
  await write(new Uint8Array());
  return {
    id,
    write,
    keep: async () => (await request("POST recording", { id, stem, extension })).json(),
    discard: () => request("DELETE file", { path }),
  };
}

/** A file that grows in the browser and is then downloaded, for when there is no server to write it. */
export function createDownload(stem: string, extension: string): RecordingFile {
  let file = new Blob();
  return {
    async write(bytes, at = file.size) {
      const [part, gap] = [new Blob([bytes as BlobPart]), new Uint8Array(Math.max(0, at - file.size))];
      file = new Blob([file.slice(0, at), gap, part, file.slice(at + part.size)]);
    },
    async keep() {
      download(file, `${stem}.${extension}`);
      return `${stem}.${extension} in your downloads`;
    },
    async discard() {},
  };
}
