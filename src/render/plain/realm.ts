import type P5 from "p5";
import p5Url from "../../../node_modules/p5/lib/p5.min.js?url";
import type { Size } from "../shot.ts";

/** A p5 instance, with the private parts that somscape relies on. */
export interface Instance extends P5 {
  readonly canvas: HTMLCanvasElement;
  readonly _isGlobal: boolean;
  readonly _renderer: Size & { _pixelDensity: number };
}

/** The global object of an iframe that has a p5 of its own. */
export type Realm = Omit<Window & typeof globalThis, "p5"> & {
  readonly p5: typeof P5 & { loadingAnimation: boolean; Graphics: { prototype: object } };
};

/** Replaces a method with one that is handed the original, bound to the same object. */
export function wrap<Given extends unknown[]>(
  owner: object,
  name: string,
  around: (original: (...given: unknown[]) => unknown, self: Instance, ...given: Given) => unknown,
): void {
  const methods = owner as Record<string, unknown>;
  const original = methods[name] as (...given: unknown[]) => unknown;
  methods[name] = function (this: Instance, ...given: Given) {
    return around((...passed) => original.apply(this, passed), this, ...given);
  };
}

/** Sketches name their files against this address, which is never asked of any server. */
export const BASE = new URL("/plain/sketch/", location.href).href;

const HIDDEN = "position: fixed; top: 0; left: 0; border: 0; visibility: hidden; pointer-events: none";

/** A hidden page for one sketch, so that its globals, listeners and patches all go when the page does. */
export class HiddenPage {
  readonly #frame = document.createElement("iframe");
  readonly #contexts = new Set<WebGL2RenderingContext>();

  /** Opens the page at a window size. `prepare` is called before p5 loads. */
  async open({ width, height }: Size, html: string, prepare: (realm: Realm) => void): Promise<Realm> {
    const frame = this.#frame;
    frame.style.cssText = `${HIDDEN}; width: ${width}px; height: ${height}px; max-width: none; max-height: none`;
    frame.inert = true;
    frame.srcdoc = `<!doctype html><base href="${BASE}"><body style="margin: 0; overflow: hidden">`;
    await new Promise((loaded) => {
      frame.onload = loaded;
      document.documentElement.append(frame);
    });
    const realm = frame.contentWindow as Realm;
    wrap(realm.HTMLCanvasElement.prototype, "getContext", (getContext, _canvas, kind: string, ...rest) => {
      const context = getContext(kind, ...rest);
      if (context && kind.includes("webgl")) this.#contexts.add(context as WebGL2RenderingContext);
      return context;
    });
    prepare(realm);
    await new Promise((onload, reject) => {
      const onerror = (): void =>
        reject(new Error("Cannot fetch p5. Check that the server is still running."));
      const src = new URL(p5Url, document.baseURI).href;
      realm.document.head.append(
        Object.assign(realm.document.createElement("script"), { src, onload, onerror }),
      );
    });
    realm.document.body.innerHTML = html;
    return realm;
  }

  /** A browser keeps only some 16 WebGL contexts, so these are given up at once and not left to the collector. */
  close(): void {
    for (const context of this.#contexts) context.getExtension("WEBGL_lose_context")?.loseContext();
    this.#contexts.clear();
    this.#frame.remove();
  }
}
