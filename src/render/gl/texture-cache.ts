interface CachedTexture {
  readonly texture: WebGLTexture;
  readonly pixels: WeakRef<object>;
  readonly isPinned?: () => boolean;
}

/** Textures by the pixels that they hold. One is freed when its pixels are garbage, or it is the least recently used. */
export class TextureCache {
  readonly #byPixels = new WeakMap<object, CachedTexture>();
  /** The most recently used is last. */
  readonly #entries = new Set<CachedTexture>();
  readonly #collected = new FinalizationRegistry<CachedTexture>((entry) => this.#free(entry));

  /** Besides the pinned textures, it keeps at most `limit`. */
  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly limit: number,
  ) {}

  get(pixels: object): WebGLTexture | undefined {
    const entry = this.#byPixels.get(pixels);
    if (entry && this.#entries.delete(entry)) this.#entries.add(entry);
    return entry?.texture;
  }

  /** `isPinned` must not hold on to the pixels. */
  add(pixels: object, texture: WebGLTexture, isPinned?: () => boolean): WebGLTexture {
    const entry = { texture, pixels: new WeakRef(pixels), isPinned };
    this.#byPixels.set(pixels, entry);
    this.#entries.add(entry);
    this.#collected.register(pixels, entry, entry);
    const unpinned = [...this.#entries].filter((each) => !each.isPinned?.());
    for (const oldest of unpinned.slice(0, -this.limit)) this.#free(oldest);
    return texture;
  }

  #free(entry: CachedTexture): void {
    const pixels = entry.pixels.deref();
    if (pixels) this.#byPixels.delete(pixels);
    this.#entries.delete(entry);
    this.#collected.unregister(entry);
    this.gl.deleteTexture(entry.texture);
  }
}
