import type { PlainProgram } from "../../sketch/plain/program.ts";
import { BASE, type Realm, wrap } from "./realm.ts";

type SketchFiles = PlainProgram["files"];

function findFile(files: SketchFiles, address: string): string | undefined {
  const pathOf = (name: string): string => decodeURIComponent(new URL(name, BASE).href.replace(/[?#].*/, ""));
  const wanted = pathOf(address);
  return Object.entries(files).find(([name]) => pathOf(encodeURI(name)) === wanted)?.[1];
}

/** Answers a realm's requests from the sketch's own files. Only another site's addresses reach the network. */
export function serveFiles(realm: Realm, own: SketchFiles): void {
  // p5 asks for translations of its messages beside the page, and failing that from a CDN.
  const files = { [`${navigator.language}.json`]: "data:,{}", ...own };
  wrap(realm, "fetch", (fetch, _realm, request: Request | string, options?: RequestInit) => {
    const url = new URL((request as Request).url ?? request, BASE);
    if (url.origin !== location.origin || url.protocol === "blob:") return fetch(request, options);
    const found = findFile(files, url.href);
    return found ? fetch(found) : realm.Promise.resolve(new realm.Response("", { status: 404 }));
  });
  realm.FontFace = new Proxy(realm.FontFace, {
    construct(Face, [name, from, ...rest]) {
      const found = typeof from === "string" && findFile(files, from.replace(/^url\(["']?|["']?\)$/g, ""));
      return new Face(name, found ? `url(${found})` : from, ...rest);
    },
  });
}

/** Makes p5's loaders repeatable and their failures clear. */
export class Loaders {
  /** While `preload` runs: the loads that it has begun. */
  #preloading: Promise<unknown>[] | undefined;

  /** `track` is given each load, which the next frame must wait for. */
  constructor(realm: Realm, files: SketchFiles, track: (work: Promise<unknown>) => void) {
    const methods = realm.p5.prototype;
    const names = Object.keys(methods).filter((name) => /^load(?!Pixels)[A-Z]/.test(name));
    for (const name of names) {
      wrap(methods, name, (load, _p, ...given) => {
        // It is made now, while the sketch's line is on the stack.
        const failure = new Error();
        const paths = given.filter((each) => typeof each === "string");
        const missing = paths.find((path) => !/^\w+:/.test(path) && !findFile(files, path));
        // Loaders call one another, and only the sketch's own call gets a placeholder.
        const preloading = this.#preloading;
        this.#preloading = undefined;
        const loading = realm.Promise.resolve(load(...given)).catch((cause: Error) => {
          const isMissing = missing !== undefined && (missing === paths[0] || name === "loadShader");
          failure.message = isMissing
            ? `${name} cannot find "${missing}". Put it beside the sketch, and write out its name in the code.`
            : `${name} cannot read "${paths[0]}": ${cause?.message ?? cause}`;
          throw failure;
        });
        this.#preloading = preloading;
        track(loading);
        if (!preloading) return loading.then();
        const placeholder = name === "loadStrings" ? new realm.Array() : new realm.Object();
        preloading.push(loading.then((loaded) => become(placeholder, loaded)));
        return placeholder;
      });
    }
    for (const name of ["createImg", "createVideo", "createAudio"]) {
      const place = (path: unknown): unknown => (typeof path === "string" && findFile(files, path)) || path;
      wrap(methods, name, (create, _p, from: unknown, ...rest) =>
        create(Array.isArray(from) ? from.map(place) : place(from), ...rest),
      );
    }
  }

  /** Runs a p5 1 `preload`, where loaders return objects that are filled in before `setup`. */
  async preload(run: () => void): Promise<void> {
    const loads = (this.#preloading = []);
    try {
      run();
    } finally {
      this.#preloading = undefined;
    }
    await Promise.all(loads);
  }
}

function become(placeholder: object, loaded: unknown): void {
  if (typeof loaded !== "object" || loaded === null) return;
  Object.setPrototypeOf(placeholder, Object.getPrototypeOf(loaded));
  for (const [key, part] of Object.entries(Object.getOwnPropertyDescriptors(loaded)))
    Object.defineProperty(placeholder, key, part.value === loaded ? { ...part, value: placeholder } : part);
}
