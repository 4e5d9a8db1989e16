import { FrameEncoder } from "ccapture.js";
import { makeZip } from "client-zip";
import type { Canvas } from "../../render/screen.ts";
import { toPng } from "./png.ts";

/** Writes each frame as a numbered PNG in one zip, which goes out as it grows and may be of any size. */
export class ZipEncoder extends FrameEncoder {
  readonly #files: WritableStreamDefaultWriter<File>;
  readonly #written: Promise<void>;

  constructor(write: (bytes: Uint8Array) => Promise<void>) {
    super({});
    // Room for one frame lets the next be drawn while this one is written.
    const { readable, writable } = new TransformStream<File, File>({}, undefined, { highWaterMark: 1 });
    this.#files = writable.getWriter();
    this.#written = makeZip(readable).pipeTo(new WritableStream({ write: (bytes) => write(bytes) }));
    // A failure surfaces with the next frame.
    this.#written.catch(() => {});
  }

  override async add(canvas: Canvas): Promise<void> {
    const file = new File([await toPng(canvas)], `${String(this.frames).padStart(5, "0")}.png`);
    await Promise.race([this.#files.write(file), this.#written]);
    await super.add();
  }

  override async save(): Promise<null> {
    this.#files.close().catch(() => {});
    await this.#written;
    return null;
  }

  override async dispose(): Promise<void> {
    this.#files.abort().catch(() => {});
    await this.#written.catch(() => {});
  }
}
