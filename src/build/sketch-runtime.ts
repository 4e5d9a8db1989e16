import type { Plugin } from "vite";
import { EMPTY_LISTING, LISTING_FILE } from "../formats/listing.ts";

/**
 * Gives the pages what an artist's sketches need of them: `entry` as `somscape.js`, which shares its code with the
 * pages, and a listing for when no folder is served.
 */
export function sketchRuntime(entry: string): Plugin {
  const source = JSON.stringify(EMPTY_LISTING);
  return {
    name: "sketch-runtime",
    apply: "build",
    applyToEnvironment: ({ name }) => name === "client",
    buildStart() {
      this.emitFile({ type: "chunk", id: entry, fileName: "somscape.js", preserveSignature: "strict" });
      this.emitFile({ type: "asset", fileName: LISTING_FILE, source });
    },
  };
}
