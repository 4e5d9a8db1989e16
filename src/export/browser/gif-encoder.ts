import { GIFEncoder } from "ccapture.js";

/** Writes a GIF that repeats, with a palette for each frame. It is held in memory until it is saved. */
export class GifFileEncoder extends GIFEncoder {
  constructor(
    fps: number,
    private readonly write: (file: Blob) => Promise<void>,
  ) {
    super({ framerate: fps });
    // ccapture.js gives hundredths of a second to a writer that takes thousandths.
    this.delay = 1000 / fps;
  }

  override async save(): Promise<null> {
    await this.write((await super.save())!);
    return null;
  }
}
