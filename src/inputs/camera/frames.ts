import { encode } from "fast-png";

/** A take stores every frame, so they are small. The sharp picture that may go with one is only drawn. */
const [LONG_SIDE, SHARP_SIDE] = [160, 1920];
/** Keeps the top five bits of a level, over the whole range. The rest are noise, which does not compress. */
const coarse = (level: number): number => (level & 0xf8) | (level >> 5);

function shrink(
  video: HTMLVideoElement,
  pen: OffscreenCanvasRenderingContext2D,
  side: number,
  mirror: boolean,
): OffscreenCanvas {
  const { canvas } = pen;
  const scale = side / Math.max(video.videoWidth, video.videoHeight);
  const width = (canvas.width = Math.ceil(video.videoWidth * scale));
  const height = (canvas.height = Math.ceil(video.videoHeight * scale));
  pen.imageSmoothingQuality = "medium";
  if (mirror) pen.setTransform(-1, 0, 0, 1, width, 0);
  pen.drawImage(video, 0, 0, width, height);
  return canvas;
}

/** Takes frames of whatever a video shows. */
export class FrameGrabber {
  readonly #small = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true, alpha: false })!;
  readonly #large = new OffscreenCanvas(1, 1).getContext("2d", { alpha: false })!;
  readonly #open: ImageBitmap[] = [];

  constructor(private readonly video: HTMLVideoElement) {}

  /** A small PNG. */
  small(mirror: boolean): Uint8Array {
    const { width, height } = shrink(this.video, this.#small, LONG_SIDE, mirror);
    const rgba = this.#small.getImageData(0, 0, width, height).data;
    const data = new Uint8Array(3 * width * height);
    for (let from = 0, to = 0; to < data.length; from++) if (from % 4 < 3) data[to++] = coarse(rgba[from]);
    return encode({ width, height, data, channels: 3 }, { zlib: { level: 1 } });
  }

  /** The full frame, which stays on the GPU. It is closed two frames later. */
  sharp(mirror: boolean): ImageBitmap {
    const { video } = this;
    const side = Math.min(SHARP_SIDE, Math.max(video.videoWidth, video.videoHeight));
    if (this.#open.length === 2) this.#open.shift()!.close();
    this.#open.push(shrink(video, this.#large, side, mirror).transferToImageBitmap());
    return this.#open.at(-1)!;
  }
}
