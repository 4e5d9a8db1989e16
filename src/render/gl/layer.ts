import { bindFramebufferInfo } from "twgl.js";
import { Recent } from "../../sources/recent.ts";
import { Rasterizer } from "../rasterizer.ts";
import type { Size } from "../shot.ts";
import { CloseUpPass } from "./close-up.ts";
import { FloatTarget } from "./float-target.ts";
import { MarkPass } from "./marks.ts";
import { PicturePass } from "./pictures.ts";
import { Programs } from "./programs.ts";
import { Splatter } from "./splat.ts";
import { Textures } from "./textures.ts";

/** A transparent WebGL canvas that collects bulk marks until they are drawn onto p5's. Every piece shares it. */
export class GlLayer {
  readonly canvas: HTMLCanvasElement = document.createElement("canvas");
  readonly gl: WebGL2RenderingContext;
  /** Only where WebGL runs in software. */
  readonly rasterizer: Rasterizer | undefined;
  /** The pixels of the last few fixed fields, each with what its shader last read. */
  readonly keptFields = new Recent<{ pixels: Uint8Array; last: Recent<void> }>(3);
  readonly programs: Programs;
  readonly textures: Textures;
  readonly marks: MarkPass;
  readonly closeUps: CloseUpPass;
  readonly pictures: PicturePass;
  readonly floatTarget: FloatTarget;
  readonly splatter: Splatter;

  constructor() {
    const gl = this.canvas.getContext("webgl2", { antialias: false, powerPreference: "high-performance" });
    if (!gl)
      throw new Error(
        "This browser has no WebGL 2. Turn on hardware acceleration, or use a current browser.",
      );
    this.gl = gl;
    const name = gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER;
    const software = /llvmpipe|swiftshader|softpipe|basic render/i.test(String(gl.getParameter(name)));
    this.rasterizer = software ? new Rasterizer() : undefined;
    this.programs = new Programs(gl);
    this.textures = new Textures(gl, this.programs, software);
    this.marks = new MarkPass(gl, this.programs);
    this.closeUps = new CloseUpPass(gl, this.programs, this.textures, software);
    this.pictures = new PicturePass(gl, this.programs, software);
    this.floatTarget = new FloatTarget(gl, this.programs);
    this.splatter = new Splatter(gl, software);
    gl.enable(gl.BLEND);
    gl.depthFunc(gl.LEQUAL);
    // Metal and Direct3D take a `flat` varying from a triangle's first vertex, and emulate the last at great cost.
    const provoking = gl.getExtension("WEBGL_provoking_vertex");
    provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);
  }

  /** True once the browser has taken the context away. A new layer then takes over. */
  get lost(): boolean {
    return this.gl.isContextLost();
  }

  resize({ width, height }: Size): void {
    const { gl } = this;
    if (this.canvas.width !== width || this.canvas.height !== height)
      Object.assign(this.canvas, { width, height });
    if (gl.drawingBufferWidth !== width || gl.drawingBufferHeight !== height) {
      throw new Error(`This machine cannot draw ${width}×${height} at once. Choose a smaller size.`);
    }
  }

  clear(): void {
    const { gl } = this;
    // A draw that failed may have left another target bound.
    bindFramebufferInfo(gl);
    gl.depthMask(true);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  }

  dispose(): void {
    this.gl.getExtension("WEBGL_lose_context")?.loseContext();
  }
}
