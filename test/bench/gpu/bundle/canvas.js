// The GPU back end reads its results through a canvas, with no wait, and Node has no canvas. This is as much of one as
// it uses, so that the back end runs here unchanged.

/** Dawn polls its device from `setImmediate`. Running those callbacks early is the only way to wait without returning. */
const polls = new Set();
const { setImmediate } = globalThis;
globalThis.setImmediate = (callback, ...args) => {
  const poll = () => polls.delete(poll) && callback(...args);
  polls.add(poll);
  return setImmediate(poll);
};

/** A texture's RGBA bytes, or zeros if its device is lost. */
function readTexture(device, texture) {
  const { width, height } = texture;
  const bytesPerRow = 256 * Math.ceil((4 * width) / 256);
  const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
  const buffer = device.createBuffer({ size: bytesPerRow * height, usage });
  const commands = device.createCommandEncoder();
  commands.copyTextureToBuffer({ texture }, { buffer, bytesPerRow }, [width, height]);
  device.queue.submit([commands.finish()]);
  buffer.mapAsync(GPUMapMode.READ).catch(() => {});
  while (buffer.mapState === "pending" && polls.size > 0) polls.values().next().value();
  const data = new Uint8ClampedArray(4 * width * height);
  if (buffer.mapState === "mapped") {
    const rows = new Uint8Array(buffer.getMappedRange());
    for (let y = 0; y < height; y++)
      data.set(rows.subarray(y * bytesPerRow, y * bytesPerRow + 4 * width), 4 * width * y);
  }
  buffer.destroy();
  return data;
}

/** It is its own context, for both WebGPU and 2-D. */
globalThis.OffscreenCanvas = class {
  #configuration;
  #texture;
  #drawn;

  constructor(width, height) {
    Object.assign(this, { width, height });
  }

  getContext = () => this;
  configure = (configuration) => (this.#configuration = configuration);
  drawImage = (image) => (this.#drawn = image);
  getImageData = () => ({ data: this.#drawn.read() });

  getCurrentTexture() {
    const { device, format, usage } = this.#configuration;
    const size = [this.width, this.height];
    return (this.#texture = device.createTexture({ size, format, usage: usage | GPUTextureUsage.COPY_SRC }));
  }

  transferToImageBitmap() {
    const [{ device }, texture, { width, height }] = [this.#configuration, this.#texture, this];
    return { width, height, read: () => readTexture(device, texture), close: () => texture.destroy() };
  }
};
