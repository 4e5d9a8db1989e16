import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { sketches } from "../../../sketches/index.ts";
import { checkSketch } from "../../sketch/check-sketch.ts";
import type { Sketch, Sketches } from "../../sketch/sketch.ts";
import { messageOf } from "../../math/message.ts";
import { PACKAGE_ROOT } from "../server.ts";
import type { Piece, FolderContents } from "./folder.ts";

async function load({ file, bundle, fault }: Piece): Promise<Sketch> {
  if (fault) throw new Error(fault);
  const { RUNTIME } = await import("./modules.ts");
  const library = pathToFileURL(join(PACKAGE_ROOT, "dist", "index.js")).href;
  const code = bundle!.code.replaceAll(`from "${RUNTIME}"`, () => `from ${JSON.stringify(library)}`);
  try {
    const module = await import(/* @vite-ignore */ `data:text/javascript,${encodeURIComponent(code)}`);
    return checkSketch(module.default);
  } catch (cause) {
    if (messageOf(cause).startsWith(`${file}:`)) throw cause;
    throw new Error(`${file}: ${messageOf(cause)}`, { cause });
  }
}

/**
 * The artist's pieces, then the built-in ones, for reading their declarations. This runs the artist's code in Node,
 * so give it only a folder that they named or are in. A piece that fails is left out, and `onFault` hears why.
 */
export async function loadSketches(
  { pieces }: FolderContents,
  onFault: (fault: string, id: string) => void = (fault) => console.error(`somscape: ${fault}`),
): Promise<Sketches> {
  const own: [string, Sketch][] = [];
  for (const piece of pieces) {
    await load(piece).then(
      (sketch) => own.push([piece.id, sketch]),
      (error: Error) => onFault(error.message, piece.id),
    );
  }
  return new Map([...own, ...[...sketches].filter(([id]) => !pieces.some((piece) => piece.id === id))]);
}
