import { originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";

/** What one of the artist's sketches threw, with its file and line. */
export class SketchFault extends Error {}

/** The innermost place in a stack that is in the artist's own code, given that code's URL and source map. */
export function placeIn(stack: string, url: string, map: string): string | undefined {
  for (const rest of stack.split(url).slice(1)) {
    const [, line, column] = /^:(\d+):(\d+)/.exec(rest) ?? [];
    const found = line && originalPositionFor(new TraceMap(map), { line: +line, column: +column - 1 });
    if (found && found.source && !found.source.includes("node_modules/"))
      return `${found.source}:${found.line}`;
  }
  return undefined;
}
