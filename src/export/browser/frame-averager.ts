import type { Size } from "../../render/shot.ts";
import { fromLinear, toLinear } from "../../math/color.ts";

/** Fine enough that the darkest levels survive the trip through linear light. */
const STEPS = 1 << 14;
const LIGHT = Float32Array.from({ length: STEPS + 1 }, (_, i) => toLinear(i / STEPS));
const LEVEL = Uint8ClampedArray.from({ length: STEPS + 1 }, (_, i) => 255 * fromLinear(i / STEPS));

/**
 * Averages several drawings into one frame. Moments add up in linear light, as in a camera. The pixels of a
 * supersampled drawing are averaged as levels, as the screen's antialiasing is, so fine lines keep their tone.
 */
export class FrameAverager {
  /** Light, weighted by opacity, and opacity. */
  readonly #sums: Float32Array;
  readonly #image: ImageData;
  readonly #context: OffscreenCanvasRenderingContext2D;

  constructor(
    private readonly size: Size,
    private readonly supersample: number,
  ) {
    this.#sums = new Float32Array(size.width * size.height * 4);
    this.#image = new ImageData(size.width, size.height);
    this.#context = new OffscreenCanvas(size.width, size.height).getContext("2d")!;
  }

  /** Adds a drawing that is `tile` pixels of the frame, from `left` and `top`, times the supersampling. */
  add(rgba: Uint8Array, tile: Size, left: number, top: number): void {
    const { supersample: n, size } = this;
    const sums = this.#sums;
    const stride = tile.width * n * 4;
    const columns = Math.min(tile.width, size.width - left);
    for (let y = 0; y < Math.min(tile.height, size.height - top); y++) {
      let to = ((top + y) * size.width + left) * 4;
      for (let x = 0; x < columns; x++, to += 4) {
        let [red, green, blue, cover] = [0, 0, 0, 0];
        for (let row = 0; row < n; row++) {
          const first = (y * n + row) * stride + x * n * 4;
          for (let i = first; i < first + n * 4; i += 4) {
            const alpha = rgba[i + 3];
            red += rgba[i] * alpha;
            green += rgba[i + 1] * alpha;
            blue += rgba[i + 2] * alpha;
            cover += alpha;
          }
        }
        if (cover === 0) continue;
        const scale = STEPS / (255 * cover);
        sums[to] += LIGHT[(red * scale + 0.5) | 0] * cover;
        sums[to + 1] += LIGHT[(green * scale + 0.5) | 0] * cover;
        sums[to + 2] += LIGHT[(blue * scale + 0.5) | 0] * cover;
        sums[to + 3] += cover;
      }
    }
  }

  /** The average of the moments added, after which the next frame begins. */
  average(moments: number): OffscreenCanvas {
    const sums = this.#sums;
    const { data } = this.#image;
    const drawn = moments * this.supersample * this.supersample;
    for (let i = 0; i < sums.length; i += 4) {
      const scale = STEPS / (sums[i + 3] || 1);
      data[i] = LEVEL[(sums[i] * scale + 0.5) | 0];
      data[i + 1] = LEVEL[(sums[i + 1] * scale + 0.5) | 0];
      data[i + 2] = LEVEL[(sums[i + 2] * scale + 0.5) | 0];
      data[i + 3] = sums[i + 3] / drawn;
    }
    sums.fill(0);
    this.#context.putImageData(this.#image, 0, 0);
    return this.#context.canvas;
  }
}
