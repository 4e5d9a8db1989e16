import { FrameEncoder } from "ccapture.js";
import type { Canvas } from "../../render/screen.ts";
import type { PixelReader } from "./pixels.ts";

/** Passes frames on one by one, in order. One travels while the next is drawn. */
export class FrameSender extends FrameEncoder {
  #sending: Promise<void> = Promise.resolve();

  /** `send` must take its copy of the bytes before it first waits. */
  constructor(
    private readonly read: PixelReader,
    private readonly send: (bytes: Uint8Array<ArrayBuffer>, index: number) => Promise<void>,
  ) {
    super({});
  }

  override async add(canvas: Canvas): Promise<void> {
    const [bytes] = await Promise.all([this.read(canvas), this.#sending]);
    this.#sending = this.send(bytes, this.frames);
    // A failure surfaces with the next frame.
    this.#sending.catch(() => {});
    await super.add();
  }

  override async save(): Promise<null> {
    await this.#sending;
    return null;
  }
}
