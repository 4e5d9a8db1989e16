import type { Size } from "../shot.ts";
import { type Instance, type Realm, wrap } from "./realm.ts";

/** The longest side and the most pixels that browsers give a canvas. */
const LIMITS = { flat: { side: 16_384, pixels: 128e6 }, webgl: { side: 8192, pixels: 33_177_600 } };
/** Canvases are numbered as they are made, from 0 for the main one. Later ones share this last number. */
const LAST_NUMBER = 8;

/** The highest density at which a canvas can be made. */
export function mostDensity({ width, height }: Size, webgl: boolean): number {
  const { side, pixels } = LIMITS[webgl ? "webgl" : "flat"];
  return Math.min(side / Math.max(width, height), Math.sqrt(pixels / (width * height)));
}

/** A close-up makes a p5 canvas at most this many pixels long. */
const LONGEST_CLOSE_UP = 8192;

/** The size to draw a whole frame at, for a close-up of it. It goes by doubling, as a change runs a sketch again. */
export function magnified({ width, height }: Size, zoom: number): Size {
  const most = Math.floor(LONGEST_CLOSE_UP / Math.max(width, height));
  const times = Math.max(1, Math.min(2 ** Math.round(Math.log2(zoom)), most));
  return { width: width * times, height: height * times };
}

const densityWithin = (wanted: number, size: Size, webgl: boolean): number =>
  Math.max(1, Math.min(wanted, Math.floor(mostDensity(size, webgl))) || 1);

/** The whole density at which a canvas has a pixel for each pixel of a frame that it is fitted in. */
export const densityIn = (frame: Size, { width, height }: Size): number =>
  Math.max(1, Math.ceil(Math.min(frame.width / width, frame.height / height) - 0.01));

/**
 * Gives a sketch's canvases the density that makes them sharp in a frame, as a dense screen would. Code that indexes
 * `pixels` relies on the density that its author had, so the canvases in `native` keep the sketch's own.
 */
export class PixelDensity {
  /** A canvas whose pixels were asked for at a raised density. The sketch must start again with it in `native`. */
  refused: number | undefined;
  /** The density that the sketch asked for. */
  #own = 1;
  readonly #numbers = new WeakMap<object, number>();

  /** A sketch that reads its density is `aware` of it, and works out its shaders' resolution from it. */
  constructor(realm: Realm, frame: Size, native: ReadonlySet<number>, aware: boolean) {
    const { prototype: main, Graphics, Image, Framebuffer } = realm.p5;
    const densityFor = (size: Size, webgl: boolean): number =>
      native.has(0) ? this.#own : densityWithin(densityIn(frame, size), size, webgl);
    const isWebgl = (renderer: unknown): boolean => String(renderer).startsWith("webgl");

    wrap(main, "createCanvas", (create, _p, width: number, height: number, ...rest) => {
      this.#own = 1;
      realm.devicePixelRatio = densityFor({ width, height }, isWebgl(rest[0]));
      try {
        return create(width, height, ...rest);
      } finally {
        realm.devicePixelRatio = 1;
      }
    });
    wrap(main, "resizeCanvas", (resize, p, width: number, height: number, ...rest) => {
      p._renderer._pixelDensity = densityFor({ width, height }, isWebgl(p.webglVersion));
      return resize(width, height, ...rest);
    });
    wrap(main, "pixelDensity", (pixelDensity, _p, density?: number) => {
      this.#own = density ?? this.#own;
      return pixelDensity(density);
    });

    let made = 0;
    wrap(main, "createGraphics", (create, { _renderer }, width: number, height: number, ...rest) => {
      const [number, inherited] = [Math.min(++made, LAST_NUMBER), _renderer._pixelDensity];
      // A buffer takes the main canvas's density.
      _renderer._pixelDensity =
        native.has(number) || native.has(0)
          ? this.#own
          : densityWithin(inherited, { width, height }, isWebgl(rest[0]));
      try {
        const graphics = create(width, height, ...rest) as object;
        if (_renderer._pixelDensity !== this.#own) this.#numbers.set(graphics, number);
        return graphics;
      } finally {
        _renderer._pixelDensity = inherited;
      }
    });
    wrap(Graphics.prototype, "pixelDensity", (pixelDensity, graphics, density?: number) => {
      if (density !== undefined) this.#numbers.delete(graphics);
      return pixelDensity(density);
    });

    const guard = (owner: object, name: string, numberOf: (canvas: Instance) => number | undefined): void =>
      wrap(owner, name, (use, canvas, ...given) => {
        const number = numberOf(canvas);
        if (number === undefined || native.has(number)) return use(...given);
        this.refused = number;
        throw new Error("This canvas must be drawn at the sketch's own density.");
      });
    const ifRaised = (canvas: Instance): 0 | undefined =>
      canvas.pixelDensity() === this.#own ? undefined : 0;
    for (const name of ["loadPixels", "set"]) {
      guard(main, name, ifRaised);
      guard(Graphics.prototype, name, (graphics) => this.#numbers.get(graphics));
    }
    guard(Framebuffer.prototype, "loadPixels", (buffer) =>
      buffer.pixelDensity() > 1 ? ifRaised(buffer) : undefined,
    );
    // `get` gives a picture the density of its canvas.
    guard(Image.prototype, "loadPixels", (image) => (image.pixelDensity() > 1 ? ifRaised(image) : undefined));
    if (!aware) this.#keepFragCoord(realm);
  }

  /** Keeps `gl_FragCoord` in the sketch's own pixels, so that a shader draws the same picture, more finely. */
  #keepFragCoord(realm: Realm): void {
    wrap(realm.WebGL2RenderingContext.prototype, "shaderSource", (set, context, shader, code: string) => {
      const { width, style } = context.canvas;
      const scale = (width / parseFloat(style.width) / this.#own || 1).toFixed(4);
      return set(
        shader,
        code.replaceAll(/\bgl_FragCoord\b/g, `(gl_FragCoord / vec4(${scale}, ${scale}, 1., 1.))`),
      );
    });
  }
}
