import type { Color } from "../math/color.ts";
import type { Raster } from "../sources/source.ts";
import type { Frame } from "./frame.ts";
import type { MarkBatch } from "./geometry.ts";
import { drawField, type FieldCall, isFixed, keepField } from "./gl/fields.ts";
import { GlLayer } from "./gl/layer.ts";

/**
 * Collects bulk marks until they go onto p5's canvas. With a GPU, WebGL draws them all. Without one it draws up to the
 * last that needs it, and the CPU draws the rest.
 */
export class MarkLayer {
  /** How many lost WebGL contexts it has replaced. */
  losses = 0;
  #layer: GlLayer | undefined;
  #frame!: Frame;
  #pending = false;
  /** Whether WebGL has drawn any of the marks that are pending. */
  #inGl = false;

  /** Starts a frame with no marks. */
  begin(frame: Frame): void {
    this.#frame = frame;
    this.#pending = false;
  }

  batch(batch: MarkBatch): void {
    this.#use(({ rasterizer }) => {
      if (rasterizer && !batch.shader) rasterizer.add(batch);
      else this.draw((layer) => layer.marks.draw(batch, this.#frame));
    });
  }

  field(field: FieldCall): void {
    this.#use((layer) => {
      if (layer.rasterizer && isFixed(field)) layer.rasterizer.addImage(keepField(layer, field));
      else this.draw(() => drawField(layer, field));
    });
  }

  /** Draws in WebGL, after whatever was waiting for the CPU. */
  draw(draw?: (layer: GlLayer) => void): void {
    this.#use((layer) => {
      if (!this.#inGl) layer.clear();
      this.#inGl = true;
      for (const waiting of layer.rasterizer?.take() ?? []) {
        if ("draw" in waiting) waiting.draw();
        else layer.marks.draw(waiting, this.#frame);
      }
      draw?.(layer);
      // A software renderer can then fill these marks while the next are made.
      if (layer.rasterizer) layer.gl.flush();
    });
  }

  /** The pending marks, if there are any: WebGL's canvas, or else their pixels over `ground`. Either is good until the next mark. */
  take(ground?: Color): HTMLCanvasElement | ImageData | undefined {
    if (!this.#pending) return undefined;
    // Only WebGL knows the depths that it has drawn.
    if (this.#inGl && this.#layer!.rasterizer?.deep) this.draw();
    let image: ImageData | undefined;
    this.#use(({ gl, rasterizer }) => (image = rasterizer?.finish(this.#inGl ? gl : undefined, ground)));
    this.#pending = false;
    return image ?? this.#layer!.canvas;
  }

  preload(raster: Raster): void {
    if (!this.lost) this.#layer?.textures.preload(raster);
  }

  /** True if the frame's marks were lost with the WebGL context. The next frame makes a new one. */
  get lost(): boolean {
    return this.#layer?.lost ?? false;
  }

  dispose(): void {
    this.#layer?.dispose();
    this.#layer = undefined;
  }

  #use(use: (layer: GlLayer) => void): void {
    if (!this.#pending && this.lost) this.losses++;
    if (!this.#layer || (!this.#pending && this.lost)) this.#layer = new GlLayer();
    try {
      if (!this.#pending) {
        this.#inGl = false;
        this.#layer.rasterizer?.begin(this.#frame);
        this.#layer.resize(this.#frame);
      }
      this.#pending = true;
      use(this.#layer);
    } catch (error) {
      // Any call may fail once the context is lost, and the surface then draws the frame again.
      if (!this.lost) throw error;
      this.#pending = true;
    }
  }
}
