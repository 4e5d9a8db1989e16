/** A buffer that is filled again for each draw. It keeps its storage, since allocating costs more than copying. */
export class StreamBuffer {
  readonly #buffer: WebGLBuffer;
  #capacity = 0;

  /** It is left bound to `target`. */
  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly target: GLenum,
  ) {
    gl.bindBuffer(target, (this.#buffer = gl.createBuffer()));
  }

  fill(data: ArrayBufferView): void {
    const { gl, target } = this;
    gl.bindBuffer(target, this.#buffer);
    if (data.byteLength > this.#capacity)
      gl.bufferData(target, (this.#capacity = 4 * Math.ceil(0.3 * data.byteLength)), gl.DYNAMIC_DRAW);
    gl.bufferSubData(target, 0, data);
  }
}
