import { defineConfig } from "vitest/config";
import project from "../../vite.config.ts";

// `npm run test:desktop`: real windows on a virtual Linux desktop. docs/architecture.md lists the packages that it needs.
export default defineConfig({
  ...project,
  test: {
    name: "desktop",
    include: ["test/desktop/*.desktop.js"],
    globalSetup: "test/helpers/global-setup.js",
    testTimeout: 400_000,
    hookTimeout: 120_000,
    fileParallelism: false,
  },
});
