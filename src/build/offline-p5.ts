import type { Plugin } from "vite";

const CACHED_TRANSLATION = /const localTranslation = .*;/;

/** Stops p5 from fetching translations of its error messages from a CDN, by telling it that it has them. */
export function offlineP5(): Plugin {
  return {
    name: "offline-p5",
    transform: {
      filter: { id: /node_modules[\\/]p5[\\/]/, code: "/translations/" },
      handler(code) {
        if (!CACHED_TRANSLATION.test(code))
          this.error("p5 loads its translations differently now: update offline-p5.ts.");
        return { code: code.replace(CACHED_TRANSLATION, 'const localTranslation = "{}";'), map: null };
      },
    },
  };
}
