import type { Plugin } from "vite";

/** Gives `npm run dev` the routes of the studio's server. */
export const devStudio = (): Plugin => ({
  name: "dev-studio",
  apply: (_config, { command, mode }) => command === "serve" && mode !== "test",
  async configureServer(server) {
    // Vite loads these itself, since they reach modules that need its plugins.
    const load = <Module>(path: string) => server.ssrLoadModule(path) as Promise<Module>;
    const { respond } = await load<typeof import("../server/server.ts")>("/src/server/server.ts");
    const { WorkFolder, workRoot } = await load<typeof import("../server/work/work-folder.ts")>(
      "/src/server/work/work-folder.ts",
    );
    const { studioRoutes } = await load<typeof import("../studio/node/routes.ts")>(
      "/src/studio/node/routes.ts",
    );
    const routes = studioRoutes(new WorkFolder(workRoot()));
    server.middlewares.use((request, response, next) => void respond(routes, request, response, next));
  },
});
