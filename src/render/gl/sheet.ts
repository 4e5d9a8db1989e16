import type { Size } from "../shot.ts";
import { FieldPass } from "./fields.ts";
import { LatticePass } from "./lattices.ts";
import { MarkPass } from "./marks.ts";
import { Textures } from "./textures.ts";

/** A clear WebGL canvas on which bulk marks collect before they are laid on p5's. Every piece shares it. */
export class Sheet {
  readonly canvas: HTMLCanvasElement = document.createElement("canvas");
  readonly marks: MarkPass;
  readonly fields: FieldPass;
  readonly lattices: LatticePass;
  readonly textures: Textures;
  readonly #gl: WebGL2RenderingContext;

  constructor() {
    const gl = this.canvas.getContext("webgl2", { antialias: false, powerPreference: "high-performance" });
    if (!gl)
      throw new Error(
        "This browser has no WebGL 2. Turn on hardware acceleration, or use a current browser.",
      );
    this.#gl = gl;
    this.marks = new MarkPass(gl);
    this.textures = new Textures(gl);
    this.fields = new FieldPass(gl, this.textures);
    this.lattices = new LatticePass(gl, this.textures);
    gl.enable(gl.BLEND);
    gl.depthFunc(gl.LEQUAL);
  }

  /** True once the browser has taken the context away. A new sheet then carries on. */
  get lost(): boolean {
    return this.#gl.isContextLost();
  }

  /** Starts empty, at this size. */
  clear({ width, height }: Size): void {
    const gl = this.#gl;
    if (this.canvas.width !== width || this.canvas.height !== height)
      Object.assign(this.canvas, { width, height });
    if (!this.lost && (gl.drawingBufferWidth !== width || gl.drawingBufferHeight !== height)) {
      throw new Error(`This machine cannot draw ${width}×${height} at once. Choose a smaller size.`);
    }
    // A draw that failed may have left another target bound.
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.viewport(0, 0, width, height);
    gl.depthMask(true);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  }

  dispose(): void {
    this.#gl.getExtension("WEBGL_lose_context")?.loseContext();
  }
}
