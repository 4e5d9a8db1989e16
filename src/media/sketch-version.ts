import { placeIn, SketchFault } from "../sketch/fault.ts";
import { checkSketch } from "../sketch/check-sketch.ts";
import type { ListedPiece } from "../formats/listing.ts";
import type { Values } from "../sketch/params/param.ts";
import type { Sketch } from "../sketch/sketch.ts";
import { messageOf } from "../math/message.ts";

/** One version of an artist's sketch. */
export interface SketchVersion extends Sketch {
  readonly hash: string;
  readonly file: string;
  /** The address of its module. */
  readonly url: string;
  /** A sentence for each parameter that `step` has read and the sketch does not declare, with its place. */
  readonly undeclared: string[];
}

export const isSketchVersion = (sketch?: Sketch): sketch is SketchVersion =>
  sketch !== undefined && "hash" in sketch;

/** Stands in for a sketch that has never loaded, and says why whenever it is chosen. */
export function standIn(id: string, fault: string): Sketch {
  const refuse = (): never => {
    throw new SketchFault(fault);
  };
  return { title: id, about: fault, params: {}, setup: refuse, step: refuse, draw: refuse };
}

/** Loads a version of a sketch. Whatever it throws, now or later, names its file and line. */
export async function loadSketchVersion(
  file: string,
  version: NonNullable<ListedPiece["version"]>,
): Promise<SketchVersion> {
  const { hash } = version;
  const url = new URL(version.url, document.baseURI).href;
  const map = version.map && (await (await fetch(version.map)).text());
  const describe = (cause: unknown): string =>
    `${(map && cause instanceof Error && placeIn(cause.stack ?? "", url, map)) || file}: ${messageOf(cause)}`;
  const blame = (cause: unknown): never => {
    throw cause instanceof SketchFault ? cause : new SketchFault(describe(cause), { cause });
  };
  const sketch = await import(/* @vite-ignore */ url)
    .then((module) => checkSketch(module.default))
    .catch(blame);
  const guard = ([key, part]: [string, unknown]): [string, unknown] => {
    if (typeof part !== "function") return [key, part];
    const guarded = (...given: unknown[]): unknown => {
      try {
        const result = part.apply(sketch, given);
        return result instanceof Promise ? result.catch(blame) : result;
      } catch (error) {
        return blame(error);
      }
    };
    return [key, guarded];
  };
  const guardAll = <Parts extends object>(parts: Parts): Parts =>
    Object.fromEntries(Object.entries(parts).map(guard)) as Parts;
  const [undeclared, keys] = [[] as string[], new Set<string>()];
  const noteReads: ProxyHandler<Values> = {
    get(values, key) {
      if (typeof key === "string" && !(key in values) && keys.size < keys.add(key).size)
        undeclared.push(describe(new Error(`params.${key} is not declared`)));
      return Reflect.get(values, key);
    },
  };
  const step: Sketch["step"] = (state, context) =>
    sketch.step(state, { ...context, params: new Proxy(context.params, noteReads) });
  return {
    ...guardAll({ ...sketch, step }),
    files: guardAll(sketch.files ?? {}),
    hash,
    file,
    url,
    undeclared,
  };
}
