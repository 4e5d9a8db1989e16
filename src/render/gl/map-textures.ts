import type { WeightGrid, WinnerGrid } from "../../sketch/map-grids.ts";
import type { Grid } from "../../sketch/painter.ts";
import { columns } from "../../toolkit/geometry/lattice.ts";
import { COVER, Programs } from "./program.ts";

type MapGrid = WeightGrid | WinnerGrid;

/** A grid's size. Only weights can wrap. */
export function sizeOf(grid: MapGrid): Omit<Grid, "data"> {
  if (!("pixels" in grid)) return { width: grid.som.width, height: grid.som.height, wrap: grid.som.wrap };
  const { picture, width = picture.width, height = picture.height } = grid.pixels;
  return { width, height };
}

/** A map's weights or winners as plain numbers. */
export function numbersOf(grid: MapGrid): Float32Array {
  const { som } = grid;
  if (!("pixels" in grid)) return columns(som.weights(), som.dimensions, grid.first, grid.count);
  const nodes = som.mapPixels(grid.pixels);
  const places = new Float32Array(2 * nodes.length);
  for (let i = 0; i < nodes.length; i++) {
    places[2 * i] = nodes[i] % som.width;
    places[2 * i + 1] = Math.floor(nodes[i] / som.width);
  }
  return places;
}

const unpacking = (result: string): string => `
precision highp int;
uniform sampler2D parcel;
/** The grid's width, the words in a cell or else the lattice's width, and the first word to take. */
uniform ivec3 shape;
out vec4 result;

uint pixel(int at) {
  int width = textureSize(parcel, 0).x;
  uvec3 bytes = uvec3(texelFetch(parcel, ivec2(at % width, at / width), 0).rgb * 255.0 + 0.5);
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

/** Turns the parcels of maps that are on the GPU into textures of floats, all within the GPU. */
export class Unpacker {
  readonly #programs: Programs;
  readonly #target: WebGLFramebuffer;
  readonly #texture: WebGLTexture;
  #parcel: ImageBitmap | undefined;

  constructor(private readonly gl: WebGL2RenderingContext) {
    if (!gl.getExtension("EXT_color_buffer_float"))
      throw new Error("This browser's WebGL cannot draw a map that is on the GPU. Set the back end to cpu.");
    this.#programs = new Programs(gl);
    this.#target = gl.createFramebuffer();
    this.#texture = gl.createTexture();
  }

  /** Fills a texture of the grid's size, by way of the active unit. It leaves the program and target as they were. */
  unpack(parcel: ImageBitmap, grid: MapGrid, texture: WebGLTexture): void {
    const { gl } = this;
    const [program, target, array, viewport, unit] = [
      gl.CURRENT_PROGRAM,
      gl.FRAMEBUFFER_BINDING,
      gl.VERTEX_ARRAY_BINDING,
      gl.VIEWPORT,
      gl.ACTIVE_TEXTURE,
    ].map((name) => gl.getParameter(name));
    gl.bindTexture(gl.TEXTURE_2D, this.#texture);
    if (parcel !== this.#parcel) {
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, (this.#parcel = parcel));
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    }
    const { width, height } = sizeOf(grid);
    const { som } = grid;
    const own = this.#programs.get(COVER, "pixels" in grid ? WINNERS : WEIGHTS[grid.count - 1]);
    gl.useProgram(own.handle);
    gl.uniform1i(own.uniform("parcel"), unit - gl.TEXTURE0);
    gl.uniform3iv(
      own.uniform("shape"),
      "pixels" in grid ? [width, som.width, 0] : [width, som.dimensions, grid.first],
    );
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#target);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    gl.viewport(0, 0, width, height);
    gl.bindVertexArray(null);
    gl.disable(gl.BLEND);
    gl.drawArrays(gl.TRIANGLES, 0, 3);

    gl.enable(gl.BLEND);
    gl.bindVertexArray(array);
    gl.viewport(...([...viewport] as [number, number, number, number]));
    gl.bindFramebuffer(gl.FRAMEBUFFER, target);
    gl.useProgram(program);
    gl.bindTexture(gl.TEXTURE_2D, texture);
  }
}
