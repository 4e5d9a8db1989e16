import { originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import { checkSketch } from "../sketch/check-sketch.ts";
import type { ListedPiece } from "../formats/listing.ts";
import type { Values } from "../sketch/params/param.ts";
import type { Sketch } from "../sketch/sketch.ts";
import { messageOf } from "../math/message.ts";

/** What one of the artist's sketches threw, with its file and line. */
export class SketchFault extends Error {}

/** One version of an artist's sketch. */
export interface SketchVersion extends Sketch {
  readonly hash: string;
  readonly file: string;
  /** A sentence for each parameter that `step` has read and the sketch does not declare, with its place. */
  readonly undeclared: string[];
}

export const isSketchVersion = (sketch?: Sketch): sketch is SketchVersion =>
  sketch !== undefined && "hash" in sketch;

/** The innermost place in a stack that is in the artist's own code. */
function placeIn(stack: string, url: string, map: string): string | undefined {
  for (const rest of stack.split(url).slice(1)) {
    const [, line, column] = /^:(\d+):(\d+)/.exec(rest) ?? [];
    const found = line && originalPositionFor(new TraceMap(map), { line: +line, column: +column - 1 });
    if (found && found.source && !found.source.includes("node_modules/"))
      return `${found.source}:${found.line}`;
  }
  return undefined;
}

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
    throw new SketchFault(describe(cause), { cause });
  };
  const sketch = await import(/* @vite-ignore */ url)
    .then((module) => checkSketch(module.default))
    .catch(blame);
  const guard = ([key, part]: [string, unknown]): [string, unknown] => {
    if (typeof part !== "function") return [key, part];
    const guarded = (...given: unknown[]): unknown => {
      try {
        return part.apply(sketch, given);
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
  return { ...guardAll({ ...sketch, step }), files: guardAll(sketch.files ?? {}), hash, file, undeclared };
}
