import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import typegpu from "unplugin-typegpu/vite";
import type { Rolldown } from "vite";
import { defineConfig } from "vitest/config";
import { assemblyScript } from "./src/build/assemblyscript.ts";
import { devStudio } from "./src/build/dev-studio.ts";
import { offlineP5 } from "./src/build/offline-p5.ts";
import { packageFiles } from "./src/build/package-files.ts";
import { pageInputs, pages } from "./src/build/pages.ts";
import { plainSketches } from "./src/build/plain-sketches.ts";
import { sketchRuntime } from "./src/build/sketch-runtime.ts";
import { workerLicenses } from "./src/build/worker-licenses.ts";

const path = (file: string): string => fileURLToPath(new URL(file, import.meta.url));

/** HarfBuzz imports this only when it runs in Node. */
const NODE_ONLY = ["module"];
/** p5 is LGPL: it stays in files of its own, which a user can replace. Its vectors are all that a state needs. */
const P5_CHUNKS = {
  groups: [
    { name: "p5-math", test: /node_modules[\\/]p5[\\/]dist[\\/](math|constants)/ },
    { name: "p5", test: /node_modules[\\/]p5[\\/]dist[\\/]/ },
  ],
};
/** What most pages load is one file, since each request costs more than the little code that a page does not use. */
const SHARED_CHUNKS: Rolldown.CodeSplittingGroup[] = [
  // The status page needs no more than these.
  { name: "basics", test: /src[\\/](math[\\/]numbers|render[\\/]element)\.ts/ },
  { name: "shared", tags: ["$initial"], minShareCount: 5 },
];
/** Tests that need a browser or the built command. */
const BROWSER_TESTS = "test/**/*.browser.test.js";
/** Tests that play whole pieces or sessions, or need a process of their own. `npm run test:quick` leaves them out. */
const SLOW_TESTS = [
  "test/pieces/*.test.js",
  "test/{live/model,som/allocation,sources/moving,toolkit/events,docs/examples}.test.js",
];

export default defineConfig({
  base: "./",
  publicDir: false,
  // For `?inline`.
  assetsInclude: ["**/mozjpeg_dec.wasm"],
  plugins: [
    assemblyScript(),
    typegpu({ include: /src\/som\/gpu\/shaders\// }),
    offlineP5(),
    pages(path(".")),
    plainSketches(path(".")),
    sketchRuntime(path("src/index.ts")),
    devStudio(),
    packageFiles(),
    workerLicenses(["exifr", "image-size", "libheif-js", "pako", "utif2"]),
  ],
  // Found late, inside the picture worker, these would make the development server reload the page.
  optimizeDeps: {
    include: ["typegpu", "exifr", "image-size", "utif2", "libheif-js/libheif-wasm/libheif-bundle.mjs"],
    // It finds its WebAssembly beside its own file.
    exclude: ["harfbuzzjs"],
    rolldownOptions: { plugins: [offlineP5()] },
  },
  worker: {
    format: "es",
    rolldownOptions: {
      external: NODE_ONLY,
      checks: { bundlerTimings: false },
      output: { codeSplitting: P5_CHUNKS },
    },
    plugins: () => [assemblyScript(), plainSketches(path("."))],
  },
  resolve: {
    alias: {
      "somscape/gpu": path("src/som/gpu/index.ts"),
      "somscape/som": path("src/som/index.ts"),
      somscape: path("src/index.ts"),
    },
  },
  // Without this, p5 fetches its own bundle a second time to check it, and prints a false warning.
  define: { IS_MINIFIED: "true" },
  builder: {},
  environments: {
    // The pages.
    client: {
      build: {
        outDir: "dist/studio",
        manifest: "manifest.json",
        modulePreload: { polyfill: false },
        reportCompressedSize: false,
        chunkSizeWarningLimit: 4000,
        license: { fileName: "LICENSES.md" },
        rolldownOptions: {
          input: pageInputs(path(".")),
          external: NODE_ONLY,
          checks: { bundlerTimings: false },
          output: { codeSplitting: { groups: [...P5_CHUNKS.groups, ...SHARED_CHUNKS] } },
        },
      },
    },
    // The library and the command.
    ssr: {
      build: {
        outDir: "dist",
        emptyOutDir: false,
        reportCompressedSize: false,
        rolldownOptions: {
          input: {
            index: path("src/index.ts"),
            som: path("src/som/index.ts"),
            gpu: path("src/som/gpu/index.ts"),
            cli: path("src/cli/main.ts"),
          },
          checks: { bundlerTimings: false },
          output: { chunkFileNames: "chunks/[name].js", codeSplitting: P5_CHUNKS },
        },
      },
    },
    // `somscape/som` for a script tag.
    script: {
      consumer: "client",
      build: {
        outDir: "dist",
        emptyOutDir: false,
        reportCompressedSize: false,
        lib: {
          entry: path("src/som/index.ts"),
          name: "somscape",
          formats: ["iife"],
          fileName: () => "som.min.js",
        },
      },
    },
  },
  test: {
    maxWorkers: availableParallelism(),
    projects: [
      {
        extends: true,
        test: {
          name: "node",
          include: ["test/**/*.test.js"],
          exclude: [BROWSER_TESTS, ...SLOW_TESTS],
          testTimeout: 60_000,
        },
      },
      {
        extends: true,
        test: {
          name: "slow",
          include: SLOW_TESTS,
          exclude: [BROWSER_TESTS],
          testTimeout: 300_000,
        },
      },
      {
        extends: true,
        test: {
          name: "browser",
          include: [BROWSER_TESTS],
          globalSetup: "test/helpers/global-setup.js",
          testTimeout: 300_000,
          hookTimeout: 120_000,
          // A browser with no GPU keeps up to two cores busy, and a second one works while the first waits.
          maxWorkers: Math.max(2, availableParallelism() >> 1),
          sequence: { groupOrder: 1 },
        },
      },
    ],
  },
});
