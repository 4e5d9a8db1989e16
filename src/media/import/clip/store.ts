import type { FolderFile } from "../../../sources/folder-files.ts";
import type { ClipKey, FootageFile } from "../../../sources/footage.ts";
import { Unsupported } from "../limits.ts";

/** A file of footage: one that the artist gave the page, or one that the server knows by a key. */
export interface Footage extends FolderFile {
  readonly contents: Blob | string;
}

const NO_SERVER =
  "a clip is kept by somscape's own server, which does not answer. Start it with: somscape studio";

/** The server's store of clips, and its ffmpeg. */
export class ClipStore {
  /** `base` is the page's address. */
  constructor(private readonly base: string) {}

  readable({ contents, ...file }: Footage): FootageFile {
    const read = async (from: number, to: number): Promise<Uint8Array> => {
      const range =
        typeof contents === "string"
          ? await this.#request("GET footage", { key: contents, from, to })
          : contents.slice(from, to);
      return new Uint8Array(await range.arrayBuffer());
    };
    return { ...file, read };
  }

  /** The file of a clip that was made before, if all of it is still there. */
  async find(key: ClipKey): Promise<Uint8Array<ArrayBuffer> | undefined> {
    const response = await this.#request("POST find", { ...key });
    return response.status === 204 ? undefined : new Uint8Array(await response.arrayBuffer());
  }

  async keep(key: ClipKey, bytes: Uint8Array): Promise<void> {
    await this.#request("PUT clip", { ...key }, bytes as BodyInit);
  }

  /** Deletes the frames of an import that was not finished. */
  async discard(folder: string): Promise<void> {
    await this.#request("DELETE unfinished", { folder });
  }

  /** Stores a segment, and gives its name. */
  async putSegment({ folder }: ClipKey, bytes: Uint8Array): Promise<string> {
    return (await this.#request("PUT segment", { folder }, bytes as BodyInit)).text();
  }

  /** Has ffmpeg turn a video into one that any browser decodes. The server deletes that once this request is closed. */
  async convert(original: Footage, onProgress: (share: number) => void): Promise<Footage> {
    const { contents } = original;
    const [query, body] = typeof contents === "string" ? [{ key: contents }] : [undefined, contents];
    const response = await this.#request("POST convert", query, body);
    let rest = "";
    // The answer stays open, with a line of JSON for each report.
    for await (const text of response
      .body!.pipeThrough(new TextDecoderStream())
      .values({ preventCancel: true })) {
      const lines = (rest + text).split("\n");
      rest = lines.pop()!;
      for (const { share, reason, key, size } of lines.map((line) => JSON.parse(line))) {
        if (reason) throw new Unsupported(reason);
        if (key) return { ...original, size, contents: key };
        onProgress(share);
      }
    }
    throw new Unsupported(NO_SERVER);
  }

  async #request(
    route: string,
    query: Record<string, string | number> = {},
    body?: BodyInit,
  ): Promise<Response> {
    const [method, path] = route.split(" ");
    const url = new URL(`clips/${path}?${new URLSearchParams(query as Record<string, string>)}`, this.base);
    const response = await fetch(url, { method, body }).catch(() => undefined);
    if (response?.ok) return response;
    throw new Unsupported(response?.status === 500 ? await response.text() : NO_SERVER);
  }
}
