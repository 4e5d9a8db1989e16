import { PIECE_BYTES, type ShownFiles, VIEW_PATHS } from "../../formats/views.ts";
import { loadGpu } from "../../media/gpu.ts";
import type { MediaLoader } from "../../media/media-loader.ts";
import { isSketchVersion, loadSketchVersion } from "../../media/sketch-version.ts";
import type { Sketch } from "../../sketch/sketch.ts";

/** How long one piece of a file may take, in milliseconds. */
const PIECE_MS = 20_000;

type ShownFile = ShownFiles["media"][number];

/** Fetches a view's files and sketches from the page that plays. */
export class ViewFiles {
  /** By key. A download that is cut off goes on from where it was. */
  readonly #downloads = new Map<string, { readonly bytes: Uint8Array; filled: number }>();
  #imports = 0;

  /** `sketches` is the loader's own map. */
  constructor(
    private readonly loader: MediaLoader,
    private readonly sketches: Map<string, Sketch>,
  ) {}

  async load({ gpu, media, sketches }: ShownFiles, signal: AbortSignal): Promise<void> {
    if (gpu) await loadGpu();
    for (const { id, file, key } of sketches) {
      const present = this.sketches.get(id);
      if (isSketchVersion(present) && present.hash === key) continue;
      // A browser remembers a failed import by its address, so each try has its own.
      const url = `${VIEW_PATHS.sketch}?key=${key}&try=${this.#imports++}`;
      const version = await loadSketchVersion(file, { hash: key, url });
      signal.throwIfAborted();
      this.sketches.set(id, version);
    }
    const files = [];
    for (const file of media) {
      const { key: _key, size: _size, ...entry } = file;
      files.push({ ...entry, bytes: await this.#download(file, signal) });
    }
    await this.loader.add(files);
  }

  /** Forgets every other file, so that months of pictures do not pile up. */
  keepOnly({ media }: ShownFiles): void {
    const { library } = this.loader;
    for (const id of library.keys()) if (!media.some((file) => file.id === id)) library.delete(id);
    for (const key of this.#downloads.keys())
      if (!media.some((file) => file.key === key)) this.#downloads.delete(key);
  }

  async #download({ key, size, name }: ShownFile, signal: AbortSignal): Promise<Uint8Array> {
    const download = this.#downloads.get(key) ?? { bytes: new Uint8Array(size), filled: 0 };
    this.#downloads.set(key, download);
    for (let from; (from = download.filled) < size;) {
      const response = await fetch(`${VIEW_PATHS.file}?key=${key}&from=${from}`, {
        signal: AbortSignal.timeout(PIECE_MS),
      });
      const piece = new Uint8Array(await response.arrayBuffer());
      if (!response.ok || piece.length !== Math.min(PIECE_BYTES, size - from))
        throw new Error(`Cannot fetch "${name}".`);
      signal.throwIfAborted();
      download.bytes.set(piece, from);
      download.filled = from + piece.length;
    }
    return download.bytes;
  }
}
