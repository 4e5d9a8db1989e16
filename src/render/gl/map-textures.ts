import { bindFramebufferInfo, createTexture, setTextureFromElement } from "twgl.js";
import type { WeightGrid, WinnerGrid } from "../../sketch/map-grids.ts";
import type { Grid } from "../../sketch/painter.ts";
import { columns } from "../../toolkit/geometry/lattice.ts";
import { scratch } from "../../toolkit/scratch.ts";
import { COVER, type Programs } from "./programs.ts";

export type MapGrid = WeightGrid | WinnerGrid;

/** A grid's size. Only weights can wrap. */
export function sizeOf(grid: MapGrid): Omit<Grid, "data"> {
  if (!("pixels" in grid)) return { width: grid.som.width, height: grid.som.height, wrap: grid.som.wrap };
  const { picture, width = picture.width, height = picture.height } = grid.pixels;
  return { width, height };
}

/** A map's weights or winners as plain numbers. */
export function numbersOf(grid: MapGrid): Float32Array {
  const { som } = grid;
  if (!("pixels" in grid)) {
    const { size, dimensions } = som;
    const weights = som.weights(scratch(size * dimensions));
    if (grid.count === dimensions) return weights;
    return columns(weights, dimensions, grid.first, grid.count, 1, scratch(size * grid.count));
  }
  const nodes = som.mapPixels(grid.pixels);
  const places = scratch(2 * nodes.length);
  for (let i = 0; i < nodes.length; i++) {
    places[2 * i] = nodes[i] % som.width;
    places[2 * i + 1] = Math.floor(nodes[i] / som.width);
  }
  return places;
}

const unpacking = (result: string): string => `
precision highp int;
uniform sampler2D image;
/** The grid's width, the words in a cell or else the lattice's width, and the first word to take. */
uniform ivec3 shape;
out vec4 result;

uint pixel(int at) {
  int width = textureSize(image, 0).x;
  uvec3 bytes = uvec3(texelFetch(image, ivec2(at % width, at / width), 0).rgb * 255.0 + 0.5);
  return bytes.r | bytes.g << 8 | bytes.b << 16;
}

uint word(int index) {
  int at = 4 * index / 3, shift = 8 * (index % 3);
  return pixel(at) >> shift | pixel(at + 1) << (24 - shift);
}

void main() {
  int cell = int(gl_FragCoord.y) * shape.x + int(gl_FragCoord.x);
  ${result}
}`;

const WINNERS = unpacking("int node = int(word(cell)); result = vec4(node % shape.y, node / shape.y, 0, 1);");
const WEIGHTS = [1, 2, 3, 4].map((count) => {
  const channels = [0, 0, 0, 1].map((unused, i) =>
    i < count ? `uintBitsToFloat(word(first + ${i}))` : unused,
  );
  return unpacking(`int first = cell * shape.y + shape.z; result = vec4(${channels.join()});`);
});

/** Turns the packed image of a map that is on the GPU into a texture of floats, without leaving the GPU. */
export class Unpacker {
  readonly #framebuffer: WebGLFramebuffer;
  readonly #texture: WebGLTexture;
  #uploaded: ImageBitmap | undefined;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly programs: Programs,
  ) {
    if (!gl.getExtension("EXT_color_buffer_float"))
      throw new Error("This browser's WebGL cannot draw a map that is on the GPU. Set the back end to cpu.");
    this.#framebuffer = gl.createFramebuffer();
    this.#texture = createTexture(gl, { width: 1, height: 1, minMag: gl.NEAREST, auto: false });
  }

  /** Fills a texture of the grid's size, and leaves the canvas as the render target. */
  unpack(image: ImageBitmap, grid: MapGrid, texture: WebGLTexture): void {
    const { gl, programs } = this;
    if (image !== this.#uploaded)
      setTextureFromElement(gl, this.#texture, (this.#uploaded = image) as never, { auto: false });
    const { width, height } = sizeOf(grid);
    programs.use(programs.get(COVER, "pixels" in grid ? WINNERS : WEIGHTS[grid.count - 1]), {
      image: this.#texture,
      shape: "pixels" in grid ? [width, grid.som.width, 0] : [width, grid.som.dimensions, grid.first],
    });
    bindFramebufferInfo(gl, { framebuffer: this.#framebuffer, attachments: [], width, height });
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    gl.bindVertexArray(null);
    gl.disable(gl.BLEND);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    gl.enable(gl.BLEND);
    bindFramebufferInfo(gl);
  }
}
